"""What the tests of reading and of writing score sheets share."""

import pytest

import spadeslib as sp


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "scores.csv"

    def check_text(text, rules="standard"):
        path.write_text(text, encoding="utf-8")
        return sp.check_sheet(path, rules)

    return check_text
