"""How a file's money differs from what earlier files brought."""

from collections.abc import Sequence
from uuid import UUID

from tournament.domain.sign_ups.links import Links
from tournament.domain.sign_ups.values import Copy, Party, Place, SignUp


class Payments:
    def __init__(self, links: Links, here: Copy) -> None:
        self._links, self._here = links, here
        self._remembers_all = Copy.NOT_PLAYING in links.seen
        """Not after a backup, or a file that an earlier release brought in."""
        self._last_file = {x.entry: x.paid_cents for x in links.seen.values() if x.place != Place.OUT}
        playing = [party for entry in links.entries for party in entry.parties]
        self._payers = [*playing, *links.file.not_playing]
        self._counted = {x.id: self._before(entry, x) for entry in links.entries for x in entry.parties}
        self._counted |= {party.id: self._before_leaving(party) for party in links.file.not_playing}
        self._follow_what_was_handed_on({party.id: party.cents for party in playing})

    def new(self, party: Party) -> int:
        return max(0, party.cents - self._counted[party.id])

    def refunded(self, party: Party) -> int:
        """What has gone back to them since the last file, of money that was counted."""
        since = sum(each.cents for each in party.receipts if each.at > self._links.last_file)
        return max(0, min(-since, self._counted[party.id] - party.cents))

    def lost_by(self, entry: SignUp) -> int:
        """Refunded or undone. Where its players have changed, an undone payment looks like one that moved."""
        known = [self._links.seen[each.id] for each in entry.parties if each.id in self._links.seen]
        less = sum(seen.paid_cents for seen in known) + sum(map(self.new, entry.parties)) - entry.cents
        unchanged = {seen.names for seen in known} == {entry.names}
        return max(less * unchanged, sum(map(self.refunded, entry.parties)))

    def lost_by_nobody(self) -> int:
        """The rest of what has gone since the last file: undone, where the payer has moved or left."""
        kept = sum(party.cents - self.new(party) for party in self._payers)
        told = [*map(self.lost_by, self._links.entries), *map(self.refunded, self._links.file.not_playing)]
        return max(0, sum(self._last_file.values()) - kept - sum(told)) * self._remembers_all

    def may_have_lost(self) -> list[str]:
        """The names of those whom `lost_by_nobody` may be about."""
        links = self._links
        short = [x for x in links.entries if self._shortfall(x) > self.lost_by(x)]
        return [*(x.title for x in short), *(x.name for x in links.file.removed if not x.receipts)]

    def never_came(self, payers: Sequence[Party]) -> bool:
        """Whether they paid there, and the ledger here has none of it."""
        times = {each.at for party in payers for each in party.receipts if each.cents > 0}
        return bool(times) and times.isdisjoint(self._here.paid_at)

    def _shortfall(self, entry: SignUp) -> int:
        return sum(max(0, self._counted[each.id] - each.cents) for each in entry.parties)

    def _before(self, entry: SignUp, party: Party) -> int:
        seen, mine = self._links.seen, self._links.mine.get(party.id)
        known = [seen[each.id] for each in entry.parties if each.id in seen]
        if known and not self._remembers_all and not any(each.stands_for for each in known):
            # Release 1.1.0 remembered what was paid by an entry that it had left out.
            return 0
        if party.id in seen:
            return seen[party.id].paid_cents
        # With the same id and no earlier file, they came in a backup, with what they had paid by then.
        return mine.cents if mine and mine.id == party.id else 0

    def _before_leaving(self, party: Party) -> int:
        """Where nothing remembers them, a backup or an earlier release's file has brought what is older."""
        older = (x for x in party.receipts if x.at in self._here.paid_at or x.at <= self._links.last_file)
        return 0 if self._remembers_all else sum(each.cents for each in older)

    def _follow_what_was_handed_on(self, has: dict[UUID, int]) -> None:
        """Money that is older than the last file, and was not theirs in it, has been counted as another's.

        That happens when a team is split or someone is removed. Payments that are in the ledger here go
        first, since any other may be one that the director left out.
        """
        spare = sum(max(0, cents - has.get(payer, 0)) for payer, cents in self._last_file.items())
        arrived = self._here.paid_at
        for party in sorted(self._payers, key=lambda each: arrived.isdisjoint(x.at for x in each.receipts)):
            older = sum(each.cents for each in party.receipts if each.at <= self._links.last_file)
            moved = max(0, min(older - self._counted[party.id], spare))
            self._counted[party.id] += moved
            spare -= moved
