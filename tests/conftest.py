"""Hypothesis draws the same examples in every run, unless asked to explore."""

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.differing_executors],
)
settings.register_profile(
    "explore", settings.get_profile("seeded"), derandomize=False, max_examples=2000
)
settings.load_profile("seeded")
