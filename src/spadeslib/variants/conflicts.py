"""The combinations of options that make no game."""

from collections.abc import Iterator, Mapping
from typing import Any


def conflicts(options: Mapping[str, Any]) -> Iterator[str]:
    """Each contradiction, with its fix. An option that is left out contradicts nothing."""
    bidding = options.get("bidding", "free")
    mode = options.get("mode", "partnership")
    least = options.get("min_team_bid", 0)
    most = options.get("max_team_bid")

    if bidding != "free" and not options.get("nil", True):
        yield f"{bidding} bidding needs nil; turn nil on, or set bidding to 'free'"
    if bidding == "suicide" and mode != "partnership":
        yield f"suicide bidding needs partners, and {mode} has none; change mode or bidding"
    if least > 0 or most is not None:
        lift = "set min_team_bid to 0 and max_team_bid to none"
        if bidding in ("mirror", "whiz"):
            yield f"{bidding} bids follow the cards, so a team bid cannot be limited; {lift}"
        if mode != "partnership":
            yield f"a team-bid limit needs partners, and {mode} has none; {lift}"
    if mode == "two_handed" and bidding in ("mirror", "whiz"):
        yield f"two_handed has only free bidding, not {bidding}; change mode or bidding"
    if mode == "two_handed" and options.get("first_trick") == "lowest_club":
        yield "in two_handed the lowest club may be out of play; change mode or first_trick"
    if options.get("ten_value") is not None and options.get("ten_for_200"):
        yield "ten_value and ten_for_200 both score a ten; turn ten_for_200 off to use ten_value"
    if most is not None and least > most:
        yield f"min_team_bid {least} is above max_team_bid {most}; lower one or raise the other"
