"""Sheets and reports as tables for notebooks."""

from xml.etree import ElementTree

import pytest

import spadeslib as sp

pytestmark = pytest.mark.usefixtures("compiled_engine")


def test_sheets_and_reports_are_html_tables():
    summary = sp.simulate("short", "heuristic", games=2, seed=1)
    reports = (sp.validate("mirror", games=2), sp.compare("short", "mirror", games=2))
    for value in (summary.game(0).sheet, summary, *reports):
        cells = [cell.text for cell in ElementTree.fromstring(value._repr_html_()).iter("td")]
        assert cells
        assert all(cell in str(value) for cell in cells if cell)
