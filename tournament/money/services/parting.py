"""Dividing a team's money between its two players, before they part."""

from tournament.domain.words import dollars
from tournament.models import Team
from tournament.money.models import Kind
from tournament.money.queries.fees import paid_by
from tournament.money.services import accounts
from tournament.services.change import Change


def share_out(change: Change, team: Team) -> None:
    """What it paid as a team goes to its players, so that they have paid as nearly alike as can be.

    Each line keeps its time and method, so no total changes. A price of its own is halved.
    """
    if (joint := team.account) is None:
        return
    people = team.sat_in(None)
    first, last = accounts.account_of(change, people[0]), accounts.account_of(change, people[-1])
    shared, firsts, lasts = (paid_by(each, Kind.FEE) for each in (joint, first, last))
    to_first = _toward((shared + lasts - firsts) // 2, shared)
    for line in joint.lines.standing(Kind.FEE):
        part = _toward(to_first, line.cents)
        to_first -= part
        shares = [(first, part), (last, line.cents - part)]
        for account, cents in [share for share in shares if share[1]] or shares:
            line.account, line.cents = account, cents
            line.save()
            line.pk = None
    if shared:
        together = f"The {dollars(shared)} that {team} paid together"
        accounts.log(change, team, f"{together} is now its players' own.")
    if (price := joint.own_fee_cents) is not None:
        halves = zip(people, (price // 2, price - price // 2), strict=False)
        accounts.set_own_fees(change, [*halves, (team, None)])


def _toward(wanted: int, limit: int) -> int:
    """The nearest to `wanted` between 0 and `limit`, which is below 0 for a refund."""
    return sorted((0, wanted, limit))[1]
