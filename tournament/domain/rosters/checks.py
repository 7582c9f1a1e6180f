"""The teams on a roster, each once and with each person in one seat, and what is odd about them."""

from dataclasses import replace

from scoring import Refusal
from tournament.domain.rosters.merging import counted_once, people, teamed_up, ways, with_solo
from tournament.domain.rosters.names import key, name_after
from tournament.domain.rosters.values import MAX_NAME, MAX_TEAMS, Listed, Roster
from tournament.domain.words import dollars

MAX_PLAYERS = 12
"""For one team. Those past two are dropped with a warning, and more than this is refused."""


def checked(listed: list[Listed]) -> Roster:
    """Validate and merge the rows into a roster: teams in seed order, with two players at most."""
    for entry in listed:
        if long := next((name for name in (entry.name, *entry.players) if len(name) > MAX_NAME), ""):
            limit = f"A name has {MAX_NAME} characters at most."
            raise Refusal("name_too_long", f"Row {entry.row}: “{long[:30]}…” is too long. {limit}")
    warnings: list[str] = []
    teams = _each_team_once([entry for entry in listed if not entry.is_solo], warnings)
    solos = _each_solo_once([entry for entry in listed if entry.is_solo], teams, warnings)
    if len(teams) + len(solos) / 2 > MAX_TEAMS:
        size = len(teams) + len(solos) // 2
        raise Refusal("too_many_teams", f"The list has {size:,} teams, and the limit is {MAX_TEAMS:,}.")
    if not teams and not solos:
        raise Refusal("no_teams", "There are no teams in the list.")
    first_with: dict[str | int, Listed] = {}
    for team in teams:
        for player in team.players:
            if (other := first_with.setdefault(key(player), team)) is not team:
                where = f"here and in row {other.row} ({other.name})"
                warnings.append(f"Row {team.row}: {player} is on two teams, {where}.")
        if team.seed and (other := first_with.setdefault(team.seed, team)) is not team:
            warnings.append(f"Row {team.row}: seed {team.seed} is also in row {other.row}, which goes first.")
    return Roster(sorted(teams, key=lambda team: (team.seed is None, team.seed)), solos, warnings)


def _each_team_once(listed: list[Listed], warnings: list[str]) -> list[Listed]:
    """Merge rows with the same name or pair of players, as when both partners fill in the form."""
    teams: dict[int, Listed] = {}
    first_rows: dict[str | frozenset[str], int] = {}
    for row in listed:
        name = row.name or name_after(row.players[:2])
        first = first_rows.setdefault(people(row), row.row) if len(people(row)) == 2 else row.row
        first = first if first in teams else first_rows.setdefault(key(name), row.row)
        first_rows[people(row)] = first
        if first_rows.setdefault(key(name), first) != first:
            row = replace(row, name="")  # It repeats one team's players under another's name.
        teams[first] = _merge_row(teams[first], row, warnings) if first in teams else replace(row, name=name)
        if len(teams[first].players) > MAX_PLAYERS:
            raise Refusal("ambiguous", f"Row {row.row}: over {MAX_PLAYERS} players are in {name}.")
    with_players, with_names = any(row.players for row in listed), any(row.name for row in listed)
    for team in teams.values():
        if with_names and team.name == name_after(team.players[:2]):
            warnings.append(f"Row {team.row} has no team name, so the team is called {team.name}.")
        if with_players and (oddity := _odd_size(team.players, team.name)):
            warnings.append(f"Row {team.row}: {oddity}.")
    return [replace(team, players=team.players[:2]) for team in teams.values()]


def _merge_row(team: Listed, row: Listed, warnings: list[str]) -> Listed:
    """Merge a further row into a team: it either adds a player, or repeats the team."""
    if len(row.players) == 1 and not people(row) <= people(team):
        if team.seed and row.seed and team.seed != row.seed:
            raise Refusal("ambiguous", f"Rows {team.row} and {row.row} give {team.name} different seeds.")
        return teamed_up(team, row)
    if people(row) and people(team) and not people(row) & people(team):
        raise Refusal(
            "ambiguous",
            f"Row {row.row} has a duplicate name: {team.name} is also in row {team.row}, with different "
            "players. Rename one team, or leave one row out.",
        )
    players = max(team.players, row.players, key=len)
    # Partners often spell each other's names in their own way.
    others = "".join(f" Left out: {name}." for name in row.players if key(name) not in map(key, players))
    others += f" Only {dollars(max(team.cents, row.cents))} is counted." * bool(team.cents and row.cents)
    warnings.append(f"Row {row.row} is a duplicate of row {team.row} ({team.name}), and counts once.{others}")
    name = row.name if team.name == name_after(team.players) and row.name else team.name
    return replace(counted_once(team, row), name=name, players=players)


def _odd_size(players: tuple[str, ...], name: str) -> str:
    if len(players) > 2:
        return f"{name} has {len(players)} players, and a team is two. Left out: {', '.join(players[2:])}"
    if len(players) < 2:
        return f"{name} has {'only one player' if players else 'no players'}"
    return f"both players of {name} are called {players[0]}" if key(players[0]) == key(players[1]) else ""


def _each_solo_once(listed: list[Listed], teams: list[Listed], warnings: list[str]) -> list[Listed]:
    """Merge repeated solo players. Namesakes stay apart unless a contact or a full name on a team matches."""
    places = {name: place for place, team in enumerate(teams) for name in people(team)}
    namesakes: dict[str, list[Listed]] = {}
    for solo in listed:
        name, others = solo.players[0], namesakes.setdefault(key(solo.players[0]), [])
        team, about = teams[places[key(name)]] if key(name) in places else None, f"Row {solo.row}: {name}"
        if team and (" " in name or ways(solo.contact) & ways(team.contact)):
            teams[places[key(name)]] = with_solo(team, solo)
            warnings.append(f"{about} plays for {team.name} (row {team.row}), and counts once.")
        elif same := next((one for one in others[:20] if ways(solo.contact) & ways(one.contact)), None):
            others[others.index(same)] = counted_once(same, solo)
            warnings.append(f"Row {solo.row} is a duplicate of row {same.row} ({name}), and counts once.")
        else:
            twin = team or next(iter(others), None)
            also = f" If row {twin.row} is the same {name}, leave one row out." if twin else ""
            if teams or twin:
                warnings.append(f"{about} has no team, and will wait for a partner.{also}")
            others.append(solo)
    return sorted((solo for others in namesakes.values() for solo in others), key=lambda solo: solo.row)
