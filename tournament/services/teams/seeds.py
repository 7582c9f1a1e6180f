"""The order of the seeds, which is fixed once the first draw is published."""

from collections.abc import Mapping

from scoring import Refusal
from tournament.models import Team
from tournament.queries.teams import play_has_begun
from tournament.services.change import Change
from tournament.services.draw import draws


def shuffle(change: Change) -> None:
    teams = _unlocked_teams(change)
    change.rng.shuffle(teams)
    _number(change, teams, "The seeds are drawn at random.")


def place(change: Change, wanted: Mapping[int, int]) -> None:
    """Give these teams, by id, these seeds. The others keep their order and fill the gaps."""
    teams = _unlocked_teams(change)
    order = [team for team in teams if team.pk not in wanted]
    position = -1
    for team in sorted((team for team in teams if team.pk in wanted), key=lambda team: wanted[team.pk]):
        position = max(wanted[team.pk] - 1, position + 1)
        order.insert(position, team)
    _number(change, order, "" if order == teams else "The seeds are set by hand.")


def _unlocked_teams(change: Change) -> list[Team]:
    if play_has_begun(change.event):
        raise Refusal("seeds_fixed", "Play has begun, so the seeds are fixed.")
    return list(change.event.teams.filter(waiting_since=None))


def _number(change: Change, order: list[Team], sentence: str) -> None:
    """With no `sentence`, the order is as it was, and only gaps are closed."""
    moved = {seed: team for seed, team in enumerate(order, 1) if team.seed != seed}
    before = {team.name: team.seed for team in moved.values()}
    for seed, team in moved.items():
        team.seed = seed
    Team.objects.bulk_update(moved.values(), ["seed"], batch_size=200)
    if sentence:
        change.log("seeds", sentence, before=before, after={team.name: seed for seed, team in moved.items()})
        draws.field_changed(change)
