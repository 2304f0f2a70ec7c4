"""``spadeslib validate``."""

import spadeslib as sp

from . import parameters as p
from .output import print_report, progress_bar


def validate(
    name: p.RulesArgument = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    bots: p.Bots = "heuristic",
    games: p.Games = 150,
    seed: p.Seed = 0,
    workers: p.Workers = 1,
    engine: p.Engine = "auto",
    as_json: p.AsJson = False,
) -> None:
    """Check a variant for flaws. A warning gives exit status 1."""
    chosen = p.resolve_rules(p.rules_name(name, rules), settings)
    with progress_bar("Validating"):
        report = sp.validate(
            chosen, bots=p.bot_names(bots), games=games, seed=seed, workers=workers, engine=engine
        )
    print_report(report, as_json, ok=report.ok)
