"""Alternates, and bringing one in. A substitute leaves earlier games as they were played."""

from scoring import Refusal
from tournament.domain.rosters.names import key
from tournament.domain.rosters.values import Listed
from tournament.domain.seats import Answers, Question, seating
from tournament.models import Game, Member, Team
from tournament.published.snapshot import load_snapshot
from tournament.queries.lineups import games_of_team, has_played_earlier, may_have_begun
from tournament.queries.sentences import where
from tournament.queries.teams import entries_in
from tournament.services.change import Change
from tournament.services.players import members
from tournament.services.players.members import MOST_MEMBERS
from tournament.services.teams import teams


def add_alternate(change: Change, team: Team, name: str, waiting: Member | None = None) -> Member:
    """`waiting` is their row, if they came alone."""
    if known := _named(team, name):
        raise Refusal("on_the_team", f"{known} is already on {team}. For a namesake, add an initial.")
    change.log("player", f"{name} is an alternate for {team}.", team=team)
    return _join(team, name, waiting)


def remove_alternate(change: Change, team: Team, number: int) -> None:
    member = _alternate(team, number)
    if has_played_earlier(member):
        raise Refusal("has_played", f"{member} has played for {team}, and so stays on its list.")
    change.log("player", f"{member} is no longer an alternate for {team}.", team=team)
    members.remove(change, member)


def respell_alternate(change: Change, team: Team, number: int, name: str) -> None:
    member = _alternate(team, number)
    if (known := _named(team, name)) and known != member:
        raise Refusal("on_the_team", f"{known} is already on {team}. For a namesake, add an initial.")
    if name != member.name:
        change.log("player", f"The name of {member}, of {team}, is corrected to {name}.", team=team)
        members.rename(member, name)
        members.tell_screens(change, team)


def substitute(
    change: Change,
    team: Team,
    seat: int,
    name: str,
    answers: Answers | None = None,
    *,
    seated_game_begun: bool | None = None,
) -> list[Question]:
    """`name`, an alternate or a newcomer, takes a seat. Nothing is done while there are questions.

    `seated_game_begun` is the director's word on a game that is at its table with nothing entered.
    """
    if change.event.finished_at and not games_of_team(team).filter(status__in=Game.OPEN).exists():
        raise Refusal("event_over", "The event is over, so there is no game left for a substitute.")
    leaving, coming = team.members.filter(seat=seat, seat__gt=0).exclude(name="").first(), _named(team, name)
    if leaving is None:
        raise Refusal("no_such_player", "Choose the player who sits out.")
    if coming and coming.seat:
        raise Refusal("on_the_team", f"{coming} is already playing for {team}.")
    found = seating(Listed(team.name, (name,)), _still_playing(change, team), answers or {})
    if found.questions:
        change.quiet = True
        return found.questions
    waiting = [solo.row for solo in found.partnered]
    coming = coming or _join(team, name, change.event.solos.filter(pk__in=waiting).first())
    teams.remove_solos(change, waiting)
    kept = _keep_lineup(change, team, seated_game_begun)
    leaving.seat, coming.seat, coming.checked_in = Member.BENCH, seat, leaving.checked_in
    Member.objects.bulk_update([leaving, coming], ["seat", "checked_in"])
    when = "from the next game on"
    if at_table := games_of_team(team).filter(status__in=Game.AT_TABLE).first():
        when = f"{'after' if at_table in kept else 'starting with'} the game at {where(at_table)}"
    change.log("substitute", f"{coming} plays for {team} in place of {leaving}, {when}.", team=team)
    return []


def _keep_lineup(change: Change, team: Team, seated_game_begun: bool | None) -> list[Game]:
    """Record the current lineup for the games that are over or begun. Returns those games."""

    def is_theirs(game: Game) -> bool:
        if game.begun or game.status not in (Game.Status.QUEUED, Game.Status.READY):
            return True
        if game.status == Game.Status.READY and seated_game_begun is not None:
            return seated_game_begun
        return may_have_begun(change.event, game, change.now)

    games, seated = list(games_of_team(team)), [one.number for one in team.sat_in(None)]
    kept = list(filter(is_theirs, games))
    for game in games:
        field = "lineup_a" if game.a_id == team.pk else "lineup_b"
        # A game that was thought to have begun at an earlier substitution may turn out not to have.
        setattr(game, field, (getattr(game, field) or seated) if game in kept else None)
        change.save(game, field)
    return kept


def _still_playing(change: Change, team: Team) -> list[Listed]:
    """The entries whose players cannot substitute: solo players, and other teams that are still in."""
    snapshot = load_snapshot(change.event, change.now)

    def is_out(pk: int) -> bool:
        stage = snapshot.last_stage_of(pk)
        return stage is not None and stage.situations[pk].finished

    entries = entries_in(change.event)
    return [entry for entry in entries if entry.is_solo or not (entry.row == team.pk or is_out(entry.row))]


def _join(team: Team, name: str, waiting: Member | None = None) -> Member:
    if team.members.count() >= MOST_MEMBERS:
        raise Refusal("too_many", f"A team takes {MOST_MEMBERS} players at most, alternates included.")
    member = waiting or Member(event=team.event, name=name)
    member.signed_up_from = ""
    members.join(member, team, members.next_number(team), Member.BENCH)
    return member


def _named(team: Team, name: str) -> Member | None:
    return next((member for member in team.members.all() if key(member.name) == key(name)), None)


def _alternate(team: Team, number: int) -> Member:
    member = team.members.filter(number=number, seat=Member.BENCH).first()
    if member is None:
        raise Refusal("no_such_player", f"That player is no longer an alternate for {team}.")
    return member
