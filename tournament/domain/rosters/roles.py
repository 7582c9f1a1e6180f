"""Works out each column's role, from its heading if the cells agree with it."""

from itertools import cycle, pairwise

from tournament.domain.rosters import names, payments
from tournament.domain.rosters.columns import Column, having, players_in
from tournament.domain.rosters.lines import names_players
from tournament.domain.rosters.values import NAME_ROLES, Role


def by_headings(columns: list[Column]) -> list[Column]:
    """Give each column its role, and return those to ask about."""
    for column in columns:
        column.role = _claim(column)
    for before, column in pairwise(columns):
        unmatched = len(having(Role.LAST, columns)) > len(having(Role.FIRST, columns))
        is_surname = column.role is Role.LAST and not column.heading.last_resort
        if unmatched and is_surname and before.role is Role.PLAYER:
            before.role = Role.FIRST  # "Name, Surname"
    named, teams = players_in(columns), having(Role.TEAM, columns)
    players = _choose_players(named)
    teams = [one for one in teams if _merits(one) == max(map(_merits, teams))]
    asked = [player for player in players if player.heading.vague]
    if teams and not teams[0].in_twos:
        players = [player for player in players if not player.heading.last_resort]
    whole = len(players) > 1 or any(player.mostly(names.is_pair) for player in players)
    # A plain "Name" is the team's if other columns give both players. Alone, it may be either.
    for name in (one for one in having(Role.PLAYER, columns) if one.heading.bare):
        if players == [name] and not (whole or teams or any(one.heading.player for one in named)):
            asked = [name]
            if name.team_like > 0.4 or name.one_word or having(Role.SEED, columns):
                players, teams = [], [name]
        elif whole and not any(map(name.repeats, players)) and all(t.mostly(names.is_number) for t in teams):
            teams = [name] if name.filled else teams
    kept = [*players, *(player.surname for player in players)]
    for column in columns:
        if column.role in NAME_ROLES and column not in kept:
            column.role = Role.TEAM if column in teams else Role.OTHER
        elif column.role is Role.PRICE and not having(Role.PAID, columns):
            column.role, asked = Role.OTHER, [*asked, column]
    return asked + _fill_gaps(having(Role.OTHER, columns), players, teams, whole)


def _claim(column: Column) -> Role:
    role, sure, title = column.heading.role, column.heading.sure, column.title.casefold()
    if role in (None, Role.PLAYER) and column.mostly(names.is_contact):
        return Role.CONTACT
    if role is None or role is Role.OTHER:
        says_paid = "paid" in map(names.key, column.filled)
        status = says_paid and ("status" in title or column.mostly(payments.payment_in))
        return Role.PAID if status else Role.OTHER
    if role is Role.PAID and "paid" not in title and column.mostly(payments.METHOD.fullmatch):
        return Role.OTHER  # "Payment: Venmo" is how they mean to pay.
    if (role is Role.PRICE or (role is Role.SEED and not sure)) and not column.mostly(names.is_number):
        return Role.OTHER
    if role in NAME_ROLES and not (sure and (role is Role.TEAM or not column.filled)):
        same_throughout = not sure and len(set(column.filled)) == 1 < len(column.filled) - (role is Role.TEAM)
        return role if column.has_words and not same_throughout else Role.OTHER
    return role


def _merits(team: Column) -> tuple[bool, ...]:
    """Sort key for choosing among "Team #", "Team name" and "Team motto"."""
    return bool(team.filled), team.has_words, team.heading.sure, "name" in team.title.casefold()


def _doubts(player: Column) -> tuple[bool, ...]:
    """Sort key: the plainest heading first, and late for a buyer, whose name is on several rows."""
    heading, rows = player.heading, range(len(player.cells))
    buyer = len(set(map(player.name, rows))) * 3 <= len(rows) * 2
    plain = not heading.player, not player.mostly(names.is_pair), buyer, not heading.sure, heading.bare
    return heading.last_resort, heading.vague, *plain


def _choose_players(named: list[Column]) -> list[Column]:
    """Pick the players' columns. A second needs "partner" or a number in its heading, or the first's."""
    both_numbered = {1, 2} <= {player.heading.player for player in named}
    ranked = sorted((one for one in named if one.filled or (one.surname and one.surname.filled)), key=_doubts)
    chosen = ranked[:1]
    for player in (one for one in ranked[1:] if not one.heading.last_resort):
        heading, first = player.heading, chosen[0]
        plainly = (heading.sure and heading.player) or player.title in (one.title for one in chosen)
        numbered = heading.player or (first.heading.player and not both_numbered)
        room = len(chosen) == 1 and not first.mostly(names.is_pair)
        if plainly or (room and numbered and not heading.vague):
            chosen.append(player)
    return chosen


def _fill_gaps(unused: list[Column], players: list[Column], teams: list[Column], whole: bool) -> list[Column]:
    """Where the headings give no team or too few players, ask about the columns that might.

    One is used meanwhile only if its cells alone show that it holds teams or pairs, so never as a partner.
    """
    spare = [
        column
        for column in unused
        if column.heading.role in (None, Role.PLAYER, Role.FIRST) and not column.heading.last_resort
        if column.varied and not any(map(column.repeats, players))
    ]
    if players and teams:
        return [] if whole or teams[0].in_twos else spare
    if whole:
        return [one for one in spare if one.heading.role is None and one.could_be_names]
    in_twos = [one for one in spare if one.in_twos and one.team_like > 0.5]
    found = in_twos if players else [one for one in spare if one.mostly(names.is_pair)]
    if len(found) != 1:
        return spare
    found[0].role = Role.TEAM if players else Role.PLAYER
    return found


def by_cells(columns: list[Column]) -> list[Column]:
    """Give roles to columns with no headings, and return those to ask about."""
    for column in columns:
        column.role = Role.CONTACT if column.mostly(names.is_contact) else Role.OTHER
    found = [column for column in columns if column.could_be_names]
    found = [column for column in found if column.mostly(names_players)][:1] or found
    team = _team_among(found)
    rest = [column for column in found if column is not team]
    apart = len(rest) == 4 or (len(rest) == 2 and team and team.in_twos)
    apart = apart and all(column.one_word for column in rest)
    if not apart and len(rest) + any(column.mostly(names.names_several) for column in rest) > 2:
        return found
    for column, part in zip(rest, cycle([Role.FIRST, Role.LAST])):
        column.role = part if apart else Role.PLAYER
    if team:
        team.role = Role.TEAM
    return [] if rest else found


def _team_among(columns: list[Column]) -> Column | None:
    singles = [one for one in columns if one.mostly(names_players) or not one.mostly(names.names_several)]
    if len(columns) <= 2 and len(singles) <= 1:
        return next(iter(singles), None)
    if len(columns) <= 3 and (repeated := [column for column in columns if column.in_twos]):
        # Partners often share a last name, so a column of single words is the last choice.
        return min(repeated, key=lambda column: column.one_word)
    # One Jones proves nothing: a column has to read far more like teams than the others.
    odd, *others = sorted(columns, key=lambda column: -column.team_like)
    if len(odd.filled) > 2 and odd.team_like >= others[0].team_like + 0.5 and len(columns) != 4:
        return odd
    return columns[0] if len(columns) % 2 else None
