"""What is odd about the teams on a roster, by row, and which of them an event does not have yet."""

from dataclasses import replace

from scoring import Refusal
from tournament.domain.rosters.names import key, name_after
from tournament.domain.rosters.values import MAX_NAME, MAX_TEAMS, Listed, Roster


def checked(listed: list[Listed]) -> Roster:
    """The teams in seed order, each once and with two players at most."""
    teams: dict[str, Listed] = {}
    solos: dict[str, Listed] = {}
    warnings = []
    with_players = any(team.players for team in listed)
    with_names = any(team.name for team in listed)
    for team in listed:
        _check_lengths(team)
        if not team.name and len(team.players) == 1:
            solos.setdefault(key(team.players[0]), team)
            warnings.append(f"Row {team.row}: {team.players[0]} has no team, and will wait for a partner.")
            continue
        name = team.name or name_after(team.players[:2])
        identity = key(team.name) or " & ".join(sorted(map(key, team.players[:2])))
        if earlier := teams.get(identity):
            teams[identity] = _once(earlier, replace(team, name=name))
            warnings.append(
                f"Row {team.row} is a duplicate of row {earlier.row} ({earlier.name}), and counts once."
            )
            continue
        teams[identity] = replace(team, name=name, players=team.players[:2])
        if with_names and not team.name:
            warnings.append(f"Row {team.row} has no team name, so the team is called {name}.")
        if with_players and (warning := _size_warning(team, name)):
            warnings.append(warning)
    if len(teams) + len(solos) / 2 > MAX_TEAMS:
        raise Refusal(
            "too_many_teams",
            f"The list has {len(teams) + len(solos) // 2:,} teams, and the limit is {MAX_TEAMS:,}.",
        )
    if not teams and not solos:
        raise Refusal("no_teams", "There are no teams in the list.")
    _check_names_differ(list(teams.values()))
    warnings += _shared_players([*teams.values(), *solos.values()]) + _shared_seeds(list(teams.values()))
    in_order = sorted(teams.values(), key=lambda team: (team.seed is None, team.seed))
    return Roster(in_order, list(solos.values()), warnings)


def only_new(roster: Roster, entered: list[Listed], waiting: list[str]) -> Roster:
    """The roster without the teams and solo players that an event has. Those are never changed."""
    by_name = {key(team.name): team for team in entered}
    by_pair = {_people(team): team for team in entered if len(team.players) == 2}
    by_player = {key(player): team for team in entered for player in team.players}
    teams, warnings = [], []
    for team in roster.teams:
        if known := by_name.get(key(team.name)):
            if not _people(team) <= _people(known):
                players = " & ".join(known.players) or "no players named"
                warnings.append(
                    f"Row {team.row}: {known.name} is already entered, with {players}. It stays as it is."
                )
        elif (known := by_pair.get(_people(team))) and not _is_listed(known, roster):
            warnings.append(
                f"Row {team.row}: the players of {team.name} are already entered as {known.name}."
            )
        else:
            teams.append(team)
            warnings += [
                f"Row {team.row}: {player} of {team.name} is also in {by_player[key(player)].name}."
                for player in team.players
                if key(player) in by_player
            ]
    known_players = by_player.keys() | set(map(key, waiting))
    solos = [solo for solo in roster.solos if key(solo.players[0]) not in known_players]
    return Roster(teams, solos, roster.warnings + warnings)


def _is_listed(team: Listed, roster: Roster) -> bool:
    return any(team.name == listed.name for listed in roster.teams)


def _people(team: Listed) -> frozenset[str]:
    return frozenset(map(key, team.players))


def _check_lengths(team: Listed) -> None:
    for name in (team.name, *team.players):
        if len(name) > MAX_NAME:
            raise Refusal(
                "name_too_long",
                f"Row {team.row}: “{name[:30]}…” is too long. A name has {MAX_NAME} characters at most.",
            )


def _once(earlier: Listed, later: Listed) -> Listed:
    """One team from two rows, as when both partners fill in the form, or one fills it in again."""
    later = replace(later, players=later.players[:2])
    if not (_people(later) <= _people(earlier) or _people(earlier) <= _people(later)):
        raise _same_name(earlier, later)
    return replace(
        earlier,
        players=max(earlier.players, later.players, key=len),
        seed=earlier.seed or later.seed,
        contact=earlier.contact or later.contact,
        paid=earlier.paid or later.paid,
    )


def _check_names_differ(teams: list[Listed]) -> None:
    """A name made from the players' can be one that another team chose."""
    seen: dict[str, Listed] = {}
    for team in teams:
        if (earlier := seen.setdefault(key(team.name), team)) is not team:
            raise _same_name(earlier, team)


def _same_name(earlier: Listed, later: Listed) -> Refusal:
    return Refusal(
        "ambiguous",
        f"Row {later.row} has a duplicate name: {later.name} is also in row {earlier.row}, with different "
        "players. Rename one team, or leave one row out.",
    )


def _size_warning(team: Listed, name: str) -> str:
    count = len(team.players)
    if count > 2:
        return (
            f"Row {team.row}: {name} has {count} players, and a team is two. "
            f"Left out: {', '.join(team.players[2:])}."
        )
    if count == 2:
        same = len(_people(team)) == 1
        return f"Row {team.row}: both players of {name} are called {team.players[0]}." if same else ""
    return f"Row {team.row}: {name} has {'only one player' if count else 'no players'}."


def _shared_players(teams: list[Listed]) -> list[str]:
    seen: dict[str, Listed] = {}
    return [
        f"Row {team.row}: {player} is on two teams, here and in row {other.row} ({other.name})."
        for team in teams
        for player in team.players
        if (other := seen.setdefault(key(player), team)) is not team
    ]


def _shared_seeds(teams: list[Listed]) -> list[str]:
    seen: dict[int, Listed] = {}
    return [
        f"Row {team.row}: seed {team.seed} is also in row {other.row}, which goes first."
        for team in teams
        if team.seed and (other := seen.setdefault(team.seed, team)) is not team
    ]
