"""How many examples a generated test gets."""

from hypothesis import settings  # noqa: TID251


def examples(count, **others):
    """Settings for so many examples in the everyday run, and as many more as a profile asks."""
    return settings(max_examples=count * settings().max_examples // 100, **others)
