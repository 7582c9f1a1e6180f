"""Which person or team here each of a file's is: by the id that it has there or, failing that, by name."""

from dataclasses import replace
from datetime import UTC, datetime
from uuid import UUID

from scoring import Refusal
from tournament.domain.identity import Someone, Verdict, has_full_name, is_likely, who_is_this
from tournament.domain.rosters.names import key
from tournament.domain.seats import Answers, Namesakes, Question, Seat, described, label, people_of
from tournament.domain.sign_ups.values import Copy, Party, Place, Seen, SignUp

NEVER = datetime.min.replace(tzinfo=UTC)


class Links:
    def __init__(self, file: Copy, here: Copy, answers: Answers) -> None:
        if any(seen.source == file.source and seen.as_of > file.as_of for seen in here.seen):
            raise Refusal("old_file", "A later file of these sign-ups is already in. This one is older.")
        self.file, self.entries = file, [entry for entry in file.entries if entry.place != Place.OUT]
        self.home = {party.id: entry for entry in here.entries for party in entry.everyone}
        """The entry here that has each person or team."""
        self.seen = _last_seen(file, here)
        self.was = {seen.stands_for: seen for seen in self.seen.values() if seen.place != Place.OUT}
        """What the last file said, by the id here."""
        self.last_file = max((seen.as_of for seen in self.seen.values()), default=NEVER)
        self.mine: dict[UUID, Party] = {}
        """The person or team here, by the id in the file."""
        self.free = {party.id: party for entry in here.entries for party in entry.everyone}
        """Those here who are not in the file."""
        self.questions: list[Question] = []
        for entry in self.entries:
            for party in entry.parties:
                self._by_id(entry, party)
        self._by_name(here, answers)
        names = {key(each.title): each for each in here.entries if each.team and each.place != Place.OUT}
        for entry in self.entries:
            if entry.team and entry.id not in self.mine:
                self._by_players(entry, names.get(key(entry.title)))

    def last(self, party: Party) -> Seen | None:
        """What the last file said of them, under this id or another."""
        mine = self.mine.get(party.id)
        return self.seen.get(party.id) or (self.was.get(mine.id) if mine else None)

    def homes(self, entry: SignUp) -> dict[UUID, SignUp]:
        return {each.id: self.home[self.mine[each.id].id] for each in entry.parties if each.id in self.mine}

    def is_untouched(self, home: SignUp) -> bool:
        """Whether an entry here has the name and the players that the last file gave it."""
        return home.id in self.was and self.was[home.id].names == home.names

    def has_gone(self, mine: Party) -> bool:
        return mine.id in self.free and (mine.id in self.was or self.is_untouched(self.home[mine.id]))

    def _by_id(self, entry: SignUp, party: Party) -> None:
        seen = self.seen.get(party.id)
        if (mine := self.free.get(seen.stands_for if seen and seen.stands_for else party.id)) is None:
            return
        now = Someone((party.name, *party.former_names))
        verdict = who_is_this(now, Someone((mine.name,)), typed_over=True)
        if party is not entry.team and verdict != Verdict.SAME and self.is_untouched(self.home[mine.id]):
            # A file from 1.1.0 has an id for each seat, whoever has been typed into it.
            self.seen.pop(party.id, None)
        else:
            self.mine[party.id] = self.free.pop(mine.id)

    def _by_name(self, here: Copy, answers: Answers) -> None:
        namesakes = Namesakes(entry.listed for entry in here.entries)
        seated = {
            (label(each.listed), at): one for each in here.entries for at, one in enumerate(each.people)
        }
        namesakes.taken.update(seat for seat, one in seated.items() if one.id not in self.free)

        def likely(one: Someone, seat: Seat) -> bool:
            # One who has gone from the file as another comes has most likely signed up again.
            return self.has_gone(seated[seat.id]) or has_full_name(one) or is_likely(one, seat.who)

        for entry in self.entries:
            for party, one in zip(entry.people, people_of(entry.listed), strict=True):
                if party.id not in self.mine:
                    about = described(entry.listed) if entry.team else "a solo player"
                    same, question = namesakes.match(party.id.hex, one, answers, likely)
                    self.questions += [replace(question, about=about)] if question else []
                    if same:
                        self.mine[party.id] = self.free.pop(seated[same.id].id)

    def _by_players(self, entry: SignUp, named: SignUp | None) -> None:
        """A team here that has both of its players, or its name and one of them, or its name and nobody."""
        homes = list(self.homes(entry).values())
        named = homes[0] if len(homes) == 2 and homes[0] is homes[1] else named
        if named and named.id in self.free and (named in homes or not (entry.people and named.people)):
            self.mine[entry.id] = self.free.pop(named.id)


def _last_seen(file: Copy, here: Copy) -> dict[UUID, Seen]:
    """What both sides last agreed on, by the id in the file."""
    # Copies that were made by a backup share their ids, and remember nothing.
    withdrawn = (each for each in file.entries if each.place == Place.OUT)
    said = (file.said_of(each, each.head, each.id) for each in withdrawn)
    found = {seen.entry: seen._replace(as_of=NEVER, place=Place.IN, paid_cents=0) for seen in said}
    # For one that began here and went there in an export, it is the other copy that remembers.
    ours = {here.source, *(seen.source for seen in here.seen)} - {file.source}
    for seen in file.seen:
        if seen.source in ours and seen.stands_for:
            found[seen.stands_for] = seen._replace(entry=seen.stands_for, stands_for=seen.entry)
    return found | {seen.entry: seen for seen in here.seen if seen.source == file.source}
