"""Form-guard readers for teams: what each form's page showed. See `web/guards`."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet

from tournament import hooks
from tournament.domain.words import count, listed
from tournament.models import Event, Game, Team
from tournament.queries.games import games_of
from tournament.queries.sentences import where
from tournament.queries.teams import drawn_teams, sign_ups_in
from tournament.web.guards.form_state import Fact, FormContext, Posted, Value, digest, fields_of, latest
from tournament.web.teams.forms.teams import EditTeamForm, PersonForm


def unfinished_games(event: Event, team_id: int) -> QuerySet[Game]:
    return games_of(event).filter(Q(a=team_id) | Q(b=team_id), status__in=Game.OPEN, ended_by="")


def to_clear(event: Event, *, everyone: bool) -> QuerySet[Team]:
    undrawn = event.teams.filter(waiting_since=None).exclude(pk__in=drawn_teams(event))
    return undrawn if everyone else undrawn.checked_in(False)


def team_fields(at: FormContext) -> Iterator[Value]:
    for team in at.event.teams.filter(pk=at.arguments["team_id"]):
        form = EditTeamForm(None, team)
        yield from fields_of(form, *(name for name in form.fields if name != "method"))


def team_marks(at: FormContext) -> Iterator[Fact]:
    for team in at.event.teams.filter(pk=at.arguments["team_id"]):
        here = "Checked in" if team.checked_in else "Not checked in"
        charge = hooks.fees.charges(at.event).of(team)
        yield Fact("This team", here + ", paid" * charge.paid + ", not paid" * bool(charge.owed_cents))


def partners(at: FormContext) -> Iterator[Fact]:
    for team in at.event.teams.filter(pk=at.arguments["team_id"]):
        yield Fact("Its players", listed(team.players) or "Nobody is named")


def forfeits(at: FormContext) -> Iterator[Fact]:
    for team in at.event.teams.filter(pk=at.arguments["team_id"]):
        games = unfinished_games(at.event, team.pk)
        named = [f"{game} at {where(game)}" if game.table else str(game) for game in games]
        yield Fact("The games that they would forfeit", listed(named) or "None")


def clearing(at: FormContext) -> Iterator[Fact]:
    for label, everyone in (("The teams that are not here", False), ("The teams", True)):
        if at.drawing or at.pressed("which", "all") == everyone:
            ids = list(to_clear(at.event, everyone=everyone).values_list("pk", flat=True))
            yield Fact(label, count(len(ids), "team"), digest(ids))


def signed_up(at: FormContext) -> Iterator[Fact]:
    """The sign-ups. Removing one sender's skips this, or an ongoing flood could never be removed."""
    if at.drawing or not (at.pressed("do", "remove") and at.request.POST.get("sender")):
        ids = [list(rows.values_list("pk", flat=True)) for rows in sign_ups_in(at.event)]
        yield Fact("The sign-ups that are not checked in", count(sum(map(len, ids)), "sign-up"), digest(ids))


def person_fields(at: FormContext) -> Iterator[Value]:
    for solo in at.event.solos.filter(pk=at.arguments["solo_id"]):
        yield from fields_of(PersonForm(initial=vars(solo)))


def cap(at: FormContext) -> Iterator[Fact]:
    yield Fact(
        "The team limit",
        str(at.event.team_cap or "No limit") + ", with a waiting list" * at.event.waiting_list,
    )


def seeds(at: FormContext) -> Iterator[Value]:
    """All seeds as one value, so that two directors' orders are never mixed."""
    teams = {f"seed_{team.pk}": team for team in at.event.teams.filter(waiting_since=None)}

    def order(posted: Posted) -> list[str]:
        return [f"{teams[name]}: seed {seed[0]}" for name, seed in posted.items() if seed and name in teams]

    yield Value("seeds", "The seeds", {name: [str(team.seed)] for name, team in teams.items()}, order)


def seeding(at: FormContext) -> Iterator[Fact]:
    yield latest("The last change to the seeds", at.event.log.filter(kind="seeds"), at.event)
