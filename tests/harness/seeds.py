import pytest


def seeded(names, seeds, *, usual):
    """Each name with each of so many seeds. Only the `usual` names' first seed runs without --full."""
    assert set(usual) <= set(names)
    return [
        pytest.param(name, seed, marks=() if name in usual and not seed else pytest.mark.full)
        for name in names
        for seed in range(seeds)
    ]
