"""Checking the facts in an error's message, and not the sentence that holds them."""

import re
from contextlib import contextmanager

import pytest

CARD = r"(?:[2-9TJQKA][SHDC]|[BL]J)\b"
ITEM = rf"(?:{CARD}|-?\d|(?:nil|double nil|zero|blind \d+|look|call a misdeal)\b)"
# What, on each side of a fact, would make it part of a longer word, number, bid, range or list.
BEFORE = r"[\w-]$"
BEFORE_AN_ITEM = rf"(?:\d[.,]|(?:double|blind|\d to| or|, or bid|[\dSHDCJ],|{CARD}) )$"
AFTER = rf"\w|[.,]\d|(?<=[SHDCJ]) {CARD}|(?:,| to|,? or|, or bid) {ITEM}"


def states(message, fact):
    """Whether the fact is there whole: "3" is not in "13", nor "2H" in "2H or AS"."""
    before = f"{BEFORE}|{BEFORE_AN_ITEM}" if re.match(ITEM, fact) else BEFORE
    found = re.finditer(rf"{re.escape(fact)}(?!{AFTER})", message)
    return any(not re.search(before, message[: each.start()]) for each in found)


def assert_states(message, *facts):
    missing = [fact for fact in facts if not states(message, fact)]
    assert not missing, f"{message!r} does not state {missing}"


def numbers_and_cards(text):
    return set(re.findall(rf"\b{CARD}|-?\b\d+\b", text))


@contextmanager
def raises(kind, *facts, reason=None, where=None, only=False):
    """Expect an error of this class and ``reason``, at ``where``, that states each fact.

    With ``only``, its message may have no number or card but those in the facts.
    """
    with pytest.raises(kind) as caught:
        yield caught
    message = str(caught.value)
    if reason is not None:
        assert caught.value.reason == reason, f"the reason is {caught.value.reason!r}"
    if where is not None:
        assert caught.value.where == where, f"the place is {caught.value.where!r}"
        assert where in message, f"{message!r} does not give the place"
        message = message.replace(where, "", 1)
    assert_states(message, *facts)
    if only:
        others = numbers_and_cards(message) - numbers_and_cards(" ".join(facts))
        assert not others, f"{message!r} also has {others}"
