"""Form-guard readers for the desk: what each form's page showed. See `web/guards`."""

from collections.abc import Iterator

from django.db.models import Q

from scoring import SIDES, Hand
from tournament.domain.words import count
from tournament.models import Screen
from tournament.queries.attendance import spare_bye
from tournament.queries.devices import dealing_at, locked_bids, waiting_fouls
from tournament.queries.games import load_sheet
from tournament.queries.sentences import describe, describe_bids, describe_fouls, outcome
from tournament.queries.stages import draft_of
from tournament.web.guards.form_state import Fact, FormContext, Value, checkbox, latest, named, one_field


def room_clock(at: FormContext) -> Iterator[Fact]:
    """The clock's last change. Start, pause and resume skip this, since repeating them is harmless."""
    if not at.pressed("do", "start", "pause", "resume"):
        yield latest("The last change to the clock", at.event.log.filter(kind="clock", game=None), at.event)


def table_clock(at: FormContext) -> Iterator[Fact]:
    if not at.pressed("do", "start", "pause", "resume"):
        lines = at.event.log.filter(Q(game=None) | Q(game=at.game), kind="clock")
        yield latest("The last change to this table's clock", lines, at.event)


def draft(at: FormContext) -> Iterator[Fact]:
    """The draft's last change. A replaced draft needs no check: its id is refused."""
    draw = draft_of(at.event)
    if draw and (at.drawing or at.pressed("draw", str(draw.pk))):
        yield latest("The last change to the draft", at.event.log.filter(kind="draft"), at.event)


def rulings(at: FormContext) -> Iterator[Fact]:
    yield latest("The last ruling on the standings", at.event.log.filter(kind="ruling"), at.event)


def buy_back(at: FormContext) -> Iterator[Fact]:
    """The last buy-back answer, so that taking one back cannot undo a newer one. Answering needs no check."""
    if not (at.pressed("answer", "yes", "no") or at.pressed("method")):
        yield latest("The last answer about a buy-back", at.event.log.filter(kind="buy-back"), at.event)


def call(at: FormContext) -> Iterator[Fact]:
    lines = at.game.log.filter(kind__in=("disputed", "judge-called", "ruled"))
    yield latest("The last dispute, call or ruling", lines, at.event)
    if at.game.disputed:
        yield Fact("The disputed sheet", outcome(at.game))


def bids(at: FormContext) -> Iterator[Fact]:
    text = describe_bids(at.game, locked_bids(at.game))
    yield Fact("The locked bids", f"Hand {at.game.hands + 1}: {text}" if text else "None")


def seat(at: FormContext) -> Iterator[Fact]:
    yield Fact("This game's table", str(at.game.table or "None yet"))


def bye(at: FormContext) -> Iterator[Fact]:
    spare = spare_bye(at.game)
    yield Fact("The team with the bye", str(spare.team) if spare else "None")


def score_sheet(at: FormContext) -> Iterator[Fact]:
    """The parts of a sheet that this form depends on. A form about one line checks that itself."""
    game, what = at.game, at.arguments["what"]
    if what in ("penalty", "bonus", "forfeit", "result"):
        rulings = [entry for entry in load_sheet(game).entries if not isinstance(entry, Hand)]
        yield Fact("Rulings on this sheet", ". ".join(describe(game, entry) for entry in rulings) or "None")
    if what == "clear-fouls":
        yield Fact("Fouls on hands to come", describe_fouls(game, waiting_fouls(game)) or "None")
    if what == "foul":
        hands = (entry for entry in load_sheet(game).entries if isinstance(entry, Hand))
        entered = sum(hand[side].foul_books for hand in hands for side in SIDES)
        yield Fact("Fouls ruled", describe_fouls(game, dealing_at(game).fouls) or "None")
        yield Fact("Books lost to fouls on the sheet", str(entered))
    if what in ("forfeit", "result"):
        yield Fact("Play at this table", "Under way" if game.hands or game.bids else "Nothing entered")
    if what in ("time", "carry-in"):
        yield Fact("The sheet", f"{count(game.hands, 'hand')}: {outcome(game)}")
    if what in ("time", "carry-in", "hand"):
        yield from bids(at)


def table_limit(at: FormContext) -> Iterator[Fact]:
    yield Fact("Tables in the hall", str(at.event.table_limit or "As many as are needed"))


def tables(at: FormContext) -> Iterator[Value]:
    teams = named({"": "Anyone"} | {str(pk): name for pk, name in at.event.teams.values_list("pk", "name")})
    for table in at.event.tables.all():
        which, kept_for = f"table {table.number}", str(table.kept_for_id or "")
        yield one_field(f"name-{table.pk}", f"Name of {which}", [table.name])
        yield one_field(f"kept-{table.pk}", f"Who {which} is reserved for", [kept_for], teams)
        yield checkbox(f"in-use-{table.pk}", f"Whether {which} is in use", table.in_use)


def table_codes(at: FormContext) -> Iterator[Fact]:
    for table in at.event.tables.all():
        if at.drawing or at.pressed("replace", str(table.pk)):
            yield Fact(f"The code of table {table.number}", table.code)


def announcement(at: FormContext) -> Iterator[Fact]:
    yield Fact("The announcement", at.event.announcement or "None")


def screens(at: FormContext) -> Iterator[Fact]:
    for number, screen in ({1: Screen(number=1)} | {s.number: s for s in at.event.screens.all()}).items():
        if at.arguments.get("number", number) == number:
            yield Fact(str(screen), f"{screen.get_view_display()}, in the {screen.theme} theme")
