from django.db.models import Q

from scoring import SIDES, Refusal
from tournament.domain.stages.values import ByeKind
from tournament.models import Bye, Draw, Game, Team
from tournament.queries.games import games_of
from tournament.services.change import Change
from tournament.services.draw import draws, seating

Place = tuple[Game | Bye, str]
"""A row, and the name of its field that holds the team."""


def swap(change: Change, draw_id: int, first: Team, second: Team) -> None:
    """Swap two teams in a draft. If one has the bye, the bye moves."""
    draw = draws.current_draft(change, draw_id)
    (row_1, field_1), (row_2, field_2) = _place(change, draw, first), _place(change, draw, second)
    if row_1 == row_2:
        raise Refusal(
            "same_game", f"{first} and {second} already play each other. Pick teams from two games."
        )
    entrants = draw.stage.entrants.filter(team__in=[first, second])
    brackets = {row.bracket for row in (row_1, row_2) if isinstance(row, Game)}
    if row_1.round_id != row_2.round_id or len(brackets) > 1 or len({e.pool for e in entrants}) > 1:
        raise Refusal("not_swappable", f"{first} and {second} are in different rounds or pools.")
    source_1, source_2 = getattr(row_1, f"{field_1}_from", ""), getattr(row_2, f"{field_2}_from", "")
    for row, field, team, source in ((row_1, field_1, second, source_2), (row_2, field_2, first, source_1)):
        setattr(row, field, team)
        if isinstance(row, Game):
            setattr(row, f"{field}_from", source)
            row.note = _note(draw, row)
        row.save()
    if change.event.tables.filter(kept_for__in=[first, second]).exists():
        seating.reseat_draft(change)
    change.log("draft", f"{first} and {second} change places in the draft.")


def set_table(change: Change, draw_id: int, game_id: int, table_id: int) -> None:
    """Give a game another table. A game that loses its table gets the one that was given up."""
    drafted = games_of(change.event).filter(draw=draws.current_draft(change, draw_id))
    game = drafted.filter(pk=game_id).first()
    if game is None or game.table_id == table_id:
        return
    free = {table.pk: table for table in seating.free_tables(change.event, once_confirmed=True)}
    if table_id not in free:
        raise Refusal("table_taken", "That table is not free.")
    drafted.filter(table=table_id).update(table=game.table)
    change.update(game, table=free[table_id])
    change.log("draft", f"{game} move to {game.table} in the draft.")


def draw_again(change: Change, draw_id: int) -> None:
    draws.current_draft(change, draw_id)
    draws.discard(change, "Drawn again.")
    draws.draft(change)


def _place(change: Change, draw: Draw, team: Team) -> Place:
    for side in SIDES:
        if game := games_of(change.event).filter(draw=draw, number=1, **{side: team}).first():
            return game, side
    if bye := draw.byes.filter(team=team).exclude(kind=ByeKind.WALKOVER).first():
        return bye, "team"
    raise Refusal("not_swappable", f"{team} have no place in this draft that can be changed.")


def _note(draw: Draw, game: Game) -> str:
    pair = Q(a=game.a, b=game.b) | Q(a=game.b, b=game.a)
    if not draw.stage.games.filter(pair, status__in=Game.LIVE).exists():
        return "Changed by the director."
    if not draw.stage.traits.rematches:
        raise Refusal(
            "rematch", f"{game.a} and {game.b} have already met, and {draw.stage} has no rematches."
        )
    return "Changed by the director. These teams have met before."
