"""Who partners whom in a score sheet, and which side a heading names. All text is case-folded."""

import re
from collections.abc import Iterator

US_AND_THEM = {"us": 0, "we": 0, "our": 0, "them": 1, "they": 1, "their": 1}
_COMPASS = {word: word[0] for word in ("north", "south", "east", "west", *"nsew")}
_TEAM = re.compile(rf"\b(?:(?:team|side|pair)[ _]?[^\W_]|t\d|{'|'.join(US_AND_THEM)})(?![^\W_])")
_WORD = re.compile(rf"{_TEAM.pattern}|[^\W\d_]+|\d+")


def find_seatings(
    players: list[str], labels: list[str], words: dict[str, set[str]], remarks: list[str]
) -> tuple[list[list[str]], bool]:
    """The seatings that totals may confirm, and whether the file leaves the first in no doubt.

    It goes by the teams' ``labels``, or else the ``remarks``, or else shared ``words``.
    """
    named = [names_in(label, players) for label in labels]
    pairs = [pair for pair in named if len(pair) == 2 and not set.intersection(*named)][:1]
    pairs += [set(players) - pair for pair in pairs]
    lines = "\n".join(remarks).split("\n")
    signs = (_pairs_in(texts, players, n) for texts, n in [(lines, 4), (remarks, 4), (lines, 2)])
    for more in *signs, words.values():
        # One pair alone may be a couple who are opponents. With the other, the file says who plays.
        pairs += () if any(set(players) - pair in pairs for pair in pairs) else more
    said = [pair for pair in pairs if set(players) - pair in pairs]
    ours = [pair if players[0] in pair else set(players) - pair for pair in said or pairs]
    partners = [player for player in players[1:] if {players[0], player} in ours]
    tried = dict.fromkeys([*partners, players[2], *(() if said else players[1:])])
    rivals = {partner: [each for each in players[1:] if each != partner] for partner in tried}
    seatings = [[players[0], left, partner, right] for partner, (left, right) in rivals.items()]
    return seatings, len(partners) == 1 if said else partners in ([], [players[2]])


def _pairs_in(texts: list[str], players: list[str], count: int) -> Iterator[set[str]]:
    """The pairs in texts that name two players, or four with a mark between the middle two."""
    known = {name.split()[0]: name for name in players} | {name: name for name in players}
    for parts in map(re.compile(f"({any_of(list(known))})").split, texts):
        names, gaps = [known[name] for name in parts[1::2]], parts[2:7:2]
        if count == 2 == len(set(names)):
            yield set(names)
        # A bare line's end is no mark, as names in a square may be paired across or down.
        elif count == 4 == len(set(names[:4])) and gaps[1] not in (gaps[0], gaps[2], "\n"):
            yield from (set(names[:2]), set(names[2:4]))


def shared_words(players: list[str], tags: list[str]) -> dict[str, set[str]]:
    """Each word that the tags of just two players have, such as ``red``, with those players."""
    words = {player: _WORD.findall(tag) for player, tag in zip(players, tags, strict=True)}
    points = {player: "".join(_COMPASS.get(w, "") for w in words[player]) for player in players}
    if sorted(points.values()) == sorted("nsew"):
        return {word: {p for p in players if points[p] in word} for word in ("ns", "ew")}
    holders = {w: {p for p in players if w in words[p]} for each in words.values() for w in each}
    shared = {word: pair for word, pair in holders.items() if len(pair) == 2}
    # In "T1 P1", only the first word is a team's.
    return {word: pair for word, pair in shared.items() if _TEAM.fullmatch(word)} or shared


def side_named(label: str, sides: dict[str, int]) -> int | None:
    """The one side that the label names, if there is one. ``We`` and ``Us`` are the same."""
    named = {sides[name] for name in names_in(label, list(sides))}
    if not named and label in US_AND_THEM:
        named = {sides[name] for name in sides if US_AND_THEM.get(name) == US_AND_THEM[label]}
    return named.pop() if len(named) == 1 else None


def sides_of(labels: list[str], sides: dict[str, int]) -> list[int]:
    """A side for each label: the one that it names or, failing that, the next in order."""
    named = [side_named(label, sides) for label in labels]
    free = (side for side in range(len(labels)) if side not in named)
    found = [next(free) if side is None else side for side in named]
    return found if len(set(found)) == len(labels) else list(range(len(labels)))


def names_in(label: str, names: list[str]) -> set[str]:
    """Those of the names that the label has."""
    return set(re.findall(any_of(names), label)) if names else set()


def any_of(names: list[str]) -> str:
    """A pattern for any of the names, as whole words."""
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return rf"(?<![^\W_])(?<!\w['’])(?:{longest_first})(?![^\W_])"
