"""What each column holds. A heading makes a claim, and the cells have to bear it out."""

from itertools import combinations, groupby, pairwise

from tournament.domain.rosters import names
from tournament.domain.rosters.columns import Column, Player, having, players_in
from tournament.domain.rosters.lines import names_players
from tournament.domain.rosters.values import NAME_ROLES, Role


def by_headings(columns: list[Column]) -> list[Column]:
    """Give each column its role, and return those that someone should look at."""
    for column in columns:
        column.role = _claim(column)
    for before, column in pairwise(columns):
        unmatched = len(having(Role.LAST, columns)) > len(having(Role.FIRST, columns))
        if unmatched and (before.role, column.role) == (Role.PLAYER, Role.LAST):
            before.role = Role.FIRST  # "Name, Surname"
    teams = having(Role.TEAM, columns)
    asks_for_partner = any(player.first.heading.player for player in players_in(columns))
    named = _without_bystanders(players_in(columns))
    players, unclear = _choose_players(named, teams)
    # A plain "Name" is the team's if other columns give both players, or if it stands alone.
    for name in (one for one in named if one.first.heading.bare and one.first.role is Role.PLAYER):
        alone = players == [name] and not (teams or asks_for_partner) and not name.first.mostly(names.is_pair)
        if alone or (name not in players and all(team.mostly(names.is_number) for team in teams)):
            players, teams = [] if alone else players, [name.first]
            name.first.role, unclear = Role.TEAM, teams if alone else unclear
    best = max(map(_merit_as_team, teams), default=None)
    kept = [team for team in teams if _merit_as_team(team) == best] + [
        c for one in players for c in one.columns
    ]
    for column in columns:
        column.role = Role.OTHER if column.role in NAME_ROLES and column not in kept else column.role
    return unclear + _fill_gaps(columns)


def _claim(column: Column) -> Role:
    role, sure = column.heading.role, column.heading.sure
    if role in (None, Role.PLAYER) and column.mostly(names.is_contact):
        return Role.CONTACT
    if role in (None, Role.OTHER):
        return Role.PAID if column.mostly(lambda cell: names.key(cell) in ("paid", "unpaid")) else Role.OTHER
    if role is Role.SEED and not (sure or column.mostly(names.is_number)):
        return Role.OTHER
    if role in NAME_ROLES and not (sure and (role is Role.TEAM or not column.filled)):
        same_throughout = not sure and len(set(column.filled)) == 1 < len(column.filled) - (role is Role.TEAM)
        return role if column.has_words and not same_throughout else Role.OTHER
    return role or Role.OTHER


def _merit_as_team(column: Column) -> tuple[bool, ...]:
    """Which of "Team #", "Team name" and "Team motto" to keep."""
    return bool(column.filled), column.has_words, column.heading.sure, "name" in column.title.casefold()


def _standing(player: Player) -> int:
    """How plainly the heading names a player, from 0 to 4. Lower is plainer."""
    heading = player.first.heading
    return int(heading.bare) if heading.sure else 2 if heading.player else 3 + heading.vague


def _without_bystanders(players: list[Player]) -> list[Player]:
    """Drop whoever paid or filled in the form: their name repeats a player's, or is on each of their rows."""
    players = [player for player in players if any(column.filled for column in player.columns)]
    if {1, 2} <= {player.first.heading.player for player in players}:
        return [player for player in players if player.first.heading.player or player.first.heading.bare]
    players.sort(key=lambda one: (-len(one.everyone), _standing(one), -len(one.columns)))
    for one, other in combinations(players[:8], 2):
        both = [mine & its for mine, its in zip(one.people, other.people, strict=True) if mine and its]
        repeats = sum(map(bool, both)) * 2 >= len(both) > 1 or len(other.everyone) * 2 <= len(both) > 3
        if repeats and one in players and other in players and not other.first.heading.player:
            players.remove(other)
    return sorted(players, key=lambda one: one.first.index)


def _choose_players(named: list[Player], teams: list[Column]) -> tuple[list[Player], list[Column]]:
    """The plainest headings first, until a team is complete, and the columns that leave room for doubt."""
    chosen: list[Player] = []
    unclear = []
    for standing, alike in groupby(sorted(named, key=_standing), _standing):
        group, lacking = list(alike), _lacking(chosen, teams if standing > 2 else [])
        if lacking and standing > 2 and (standing == 4 or len(group) > lacking):
            unclear += [player.first for player in group]
        chosen += group if lacking and standing <= 2 else group[:lacking]
    return chosen, unclear


def _lacking(players: list[Player], teams: list[Column]) -> int:
    """How many more players' columns a team needs."""
    if len(players) == 1 and (players[0].first.mostly(names.is_pair) or any(team.in_twos for team in teams)):
        return 0
    return max(0, 2 - len(players))


def _fill_gaps(columns: list[Column]) -> list[Column]:
    """Where the headings give no team or too few players, look to the columns whose headings are unknown."""
    spare = [one for one in having(Role.OTHER, columns) if one.heading.role is None and one.could_be_names]
    teams, players = having(Role.TEAM, columns), players_in(columns)
    in_twos = [column for column in spare if column.in_twos]
    if not teams and len(players) == len(in_twos) == 1:
        in_twos[0].role = Role.TEAM
        return in_twos
    wanted = ([] if teams else [Role.TEAM]) + [Role.PLAYER] * _lacking(players, teams)
    if len(spare) == len(wanted) or (len(spare) < len(wanted) and teams):
        for column, role in zip(spare, wanted, strict=False):
            column.role = role
    return spare if wanted else []


def by_cells(columns: list[Column]) -> list[Column]:
    """Give roles to columns with no headings. Returns those that hold names: none, if there is no telling."""
    for column in columns:
        column.role = Role.CONTACT if column.mostly(names.is_contact) else Role.OTHER
    found = [column for column in columns if column.could_be_names]
    found = [column for column in found if column.whole_lines][:1] or found
    team = _team_among(found) if found else None
    rest = [column for column in found if column is not team]
    two_names = len(rest) == 4 or (len(rest) == 2 and team is not None and _has_a_row_each(team))
    if two_names and all(column.one_word for column in rest):
        roles = [Role.FIRST, Role.LAST] * 2
    elif len(rest) < 2 or (len(rest) == 2 and not any(one.mostly(names.names_several) for one in rest)):
        roles = [Role.PLAYER] * 2
    else:
        return []
    for column in found:
        column.role = Role.TEAM if column is team else roles.pop(0)
    return found


def _team_among(columns: list[Column]) -> Column | None:
    first, last = columns[0], columns[-1]
    if len(columns) == 1:
        return None if first.mostly(names.names_several) and not first.mostly(names_players) else first
    if len(columns) > 3:
        return None if len(columns) == 4 else first if all(one.one_word for one in columns[1:]) else last
    if len(columns) == 2 and any(column.mostly(names.names_several) for column in columns):
        return first if last.mostly(names.names_several) else last
    if repeated := [column for column in columns if _has_a_row_each(column)]:
        # Partners often share a last name, so a column of single words is the last choice.
        team = min(repeated, key=lambda column: column.one_word)
        if len(columns) == 2 or all(column.one_word for column in columns if column is not team):
            return team
    # One Jones proves nothing: a column has to read far more like teams than the others.
    odd, *others = columns if len(columns) == 2 else columns[::-1]
    if len(odd.filled) > 2 and odd.team_like >= max(column.team_like for column in others) + 0.5:
        return odd
    return first if len(columns) == 3 else None


def _has_a_row_each(team: Column) -> bool:
    return team.in_twos or len(team.filled) * 2 == len(team.cells) > 3
