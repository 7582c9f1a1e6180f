"""The steps that would bring a file in.

Each fact about a person or a team is compared three ways: with the last file, this file and the desk. A fact
that only the file has changed is taken, and whatever the desk has changed stays.
"""

from collections.abc import Iterator, Sequence
from uuid import uuid5

from tournament.domain.identity import overlap
from tournament.domain.rosters.merging import joined_contacts, people
from tournament.domain.rosters.names import free_name, key
from tournament.domain.seats import Answers, Entered, described
from tournament.domain.sign_ups.links import Links
from tournament.domain.sign_ups.payments import Payments
from tournament.domain.sign_ups.values import Copy, Party, Place, SignUp, Step, StepKind, Update, checksum
from tournament.domain.words import dollars, listed

PAID_TWICE = "Paid both there and here. Check that they did not pay twice."


class Plan(Links):
    def __init__(self, file: Copy, here: Copy, answers: Answers) -> None:
        super().__init__(file, here, answers)
        self._by_ledger = bool(file.team_fee and here.team_fee)
        self._names = {key(x.title): x for x in here.entries if x.team and not self.has_gone(x.team)}
        self._money = Payments(self, here)
        self.steps = list(map(self._step, self.entries))
        self.steps += filter(None, map(self._removal, here.entries))
        self.steps += self._payments_without_a_seat() if self._by_ledger else []

    def _step(self, entry: SignUp) -> Step:
        last, homes = self.seen.get(entry.id), self.homes(entry)
        step = Step(StepKind.CHANGE, entry.id, entry, self.mine.get(entry.id, entry.head).name)
        is_back = last and (last.place == Place.OUT or last.place == Place.HELD != entry.place)
        changed = bool(last is None or is_back or last.names != entry.names)
        missing = [one for one in entry.people if one.id not in homes]
        new = [one for one in missing if not self._was_removed(one)]
        if changed and (homes or new or not (missing or self._was_removed(entry.head))):
            self._seat(step, new, [each for each in entry.parties if self._was_removed(each)])
        elif not homes or any(one.id in self.seen for one in new):
            self._seat(step, missing, [])
            step.kind, step.advised = StepKind.LEFT_OUT, False
        for party in entry.parties:
            step.updates.append(update := Update(party, returning=self._was_removed(party)))
            if mine := self.mine.get(party.id):
                self._details(step, update, mine, changed=changed)
        self._payments(step) if self._by_ledger else self._marks(step)
        home = homes.get(entry.id)
        newly_placed = entry.place == Place.IN and not (last and last.place == Place.IN)
        if newly_placed and home and home.place in (Place.WAITING, Place.HELD):
            step.gives_place, step.places = True, 2 if home.team else 1
            step.doings.append("Gets a place.")
        if step.kind == StepKind.CHANGE and not step.doings:
            step.kind = StepKind.NOTE
        step.doings, step.warnings = list(dict.fromkeys(step.doings)), list(dict.fromkeys(step.warnings))
        return step

    def _was_removed(self, party: Party) -> bool:
        """An earlier file brought them, and the desk has taken them off."""
        seen = self.seen.get(party.id)
        return bool(seen and seen.stands_for and seen.place != Place.OUT and party.id not in self.mine)

    def _seat(self, step: Step, arriving: list[Party], removed: list[Party]) -> None:
        """Seat the people as the file has them, unless that would undo the desk's work."""
        entry, homes = step.about, self.homes(step.about)
        mine, step.arriving = homes.get(entry.id), arriving
        if mine and mine.names == entry.names and mine.place != Place.OUT and not arriving:
            return
        if entry.place == Place.HELD:
            step.advised = entry.cents > 0
            step.warnings.append("On hold there, as one of many sign-ups from one address.")
        step.places = len(arriving) * (entry.place != Place.WAITING)
        whys = [self._why_it_stays(home, entry if home is mine else None) for home in homes.values()]
        if why := next(filter(None, whys), f"the desk here has removed {removed[0].name}" if removed else ""):
            there = f"as {described(entry.listed)}" if entry.team else "alone"
            step.warnings.append(f"Signed up {there} there, but {why}.")
            step.doings += [f"{one.name} waits for a partner." for one in arriving]
            return
        step.seats = True
        if mine is None:
            step.kind = StepKind.ADD
        for one in entry.people:
            if (home := homes.get(one.id)) and home.team and not (entry.team and home is mine):
                step.doings.append(f"{one.name} leaves {home.title}.")
            elif home and entry.team and not home.team:
                step.doings.append(f"{one.name} stops waiting for a partner.")
        if entry.team:
            step.places += (len(mine.people) if mine else 2) - len(entry.people) if step.places else 0
            step.doings += [f"Becomes {described(entry.listed)}."] * bool(mine)
            if (other := self._names.setdefault(key(entry.title), entry)) not in (entry, mine):
                self._names[key(name := free_name(entry.title, self._names))] = entry
                said = f"There is already a team called {described(other.listed)}, so this one is {name}."
                step.warnings.append(said)

    def _why_it_stays(self, home: SignUp, theirs: SignUp | None) -> str:
        """Empty if a file may change this entry here. `theirs` is the same entry in the file."""
        if home.drawn or home.place == Place.OUT:
            return f"{home.title} have {'withdrawn' if home.place == Place.OUT else 'been drawn'} here"
        fills_a_seat = theirs and home.id not in self.was and people(home.listed) < people(theirs.listed)
        if home.team is None or self.is_untouched(home) or fills_a_seat:
            return ""
        return f"{described(home.listed)} stay as the desk here has them"

    def _details(self, step: Step, update: Update, mine: Party, *, changed: bool) -> None:
        party, last = update.theirs, self.last(update.theirs)
        corrected = party.name != mine.name and overlap((mine.name,), party.former_names)
        if changed and corrected and party is not step.about.team and not self.home[mine.id].drawn:
            update.facts["name"] = party.name
            step.doings.append(f"{mine.name} becomes {party.name}.")
        was = last.contact if last else ""
        if party.contact and checksum(party.contact) != was and (mine.contact or not was) and not mine.erased:
            contact = joined_contacts([mine.contact * (checksum(mine.contact) != was), party.contact])
            if contact != mine.contact:
                update.facts["contact"] = contact
                step.doings.append(f"Contact: {contact}.")
        if party.agreed_at and not mine.agreed_at:
            update.facts.update(agreed_at=party.agreed_at, agreed_terms=party.agreed_terms)
            step.doings.append("Agreed to the terms.")
        # A no here stands, whatever the file says.
        if party.may_write not in (None, mine.may_write) and mine.may_write is not False:
            update.facts["may_write"] = party.may_write
            step.doings.append(f"{mine.name} wants {'' if party.may_write else 'no '}invitations.")

    def _payments(self, step: Step) -> None:
        entry = step.about
        here = [self.mine[each.id] for each in entry.parties if each.id in self.mine]
        for update in step.updates:
            party, mine = update.theirs, self.mine.get(update.theirs.id)
            if party.own_fee is not None and not (mine and (mine.paid or mine.own_fee is not None)):
                update.own_fee = party.own_fee
                step.doings += [f"The entry fee of {party.name} is {dollars(party.own_fee)}."] * bool(mine)
            update.cents = self._money.new(party)
        # Only what the desk here took can be the same money, entered in both places.
        taken_here = sum(x.cents for each in here for x in each.receipts if x.at not in self.file.paid_at)
        new = sum(update.cents for update in step.updates)
        over = new + sum(each.cents for each in here) - max(entry.fee_cents, entry.cents)
        if (twice := min(over, taken_here, new)) > 0:
            step.warnings.append(f"{dollars(twice)} is left out. {PAID_TWICE}")
            for update in reversed(step.updates):
                update.cents, twice = max(0, update.cents - twice), max(0, twice - update.cents)
        if (cents := sum(update.cents for update in step.updates)) and step.kind == StepKind.CHANGE:
            step.doings.append(f"Paid {dollars(cents)}.")
        if back := self._money.lost_by(entry):
            step.warnings.append(self._given_back(back, entry.parties))

    def _payments_without_a_seat(self) -> Iterator[Step]:
        """The ledger takes what was paid there by anyone who has since left, here or there."""
        for step in [step for step in self.steps if step.kind == StepKind.LEFT_OUT]:
            was_here = any(map(self._was_removed, step.about.parties))
            for update in (each for each in step.updates if each.cents and was_here):
                yield _payment(update.theirs, update.cents)
                update.cents = 0
        for party in self.file.not_playing:
            if cents := self._money.new(party):
                yield _payment(party, cents)
            elif back := self._money.refunded(party):
                yield self._refund(party, back)
        if back := self._money.lost_by_nobody():
            whose = " or ".join(self._money.may_have_lost()) or "Someone who has left"
            yield self._refund(Party(Copy.NOT_PLAYING, whose), back)

    def _refund(self, party: Party, cents: int) -> Step:
        step = _about_money(StepKind.NOTE, party)
        step.warnings.append(self._given_back(cents, [party]))
        return step

    def _given_back(self, cents: int, payers: Sequence[Party]) -> str:
        advice = (
            "If that was a second payment, left out here, all is well."
            if self._money.never_came(payers)
            else "Record that under Money."
        )
        return f"{dollars(cents)} was given back or undone there. {advice}"

    def _marks(self, step: Step) -> None:
        for update in step.updates:
            party, mine, last = update.theirs, self.mine.get(update.theirs.id), self.last(update.theirs)
            if last and last.paid and (mine or step.kind == StepKind.CHANGE):
                if mine and mine.paid and not party.paid and last.names == step.about.names:
                    step.warnings.append("No longer marked as paid there. The mark here stays.")
            elif party.paid and mine and mine.paid:
                step.warnings += [PAID_TWICE] * bool(last)
            elif party.paid:
                update.marked = True
                said = "Paid." if party is step.about.head else f"{party.name} has paid."
                step.doings += [said] * (step.kind == StepKind.CHANGE)

    def _removal(self, mine: SignUp) -> Step | None:
        gone = [one for one in mine.people if self.has_gone(one)]
        staying = [one.name for one in mine.people if one not in gone]
        if not staying and mine.id in self.free and (gone or self.has_gone(mine.head)):
            gone = [mine.head]
        if not gone or mine.place == Place.OUT:
            return None
        step = Step(StepKind.REMOVE, uuid5(mine.id, "gone"), mine, listed([each.name for each in gone]))
        step.leaving, last = gone, self.was.get(mine.id)
        step.places = -(2 if mine.team in gone else len(gone)) * (mine.place == Place.IN)
        if mine.drawn:
            step.kind = StepKind.NOTE
            step.warnings.append("Taken off there, but drawn here. If they are not coming, withdraw them.")
        elif mine.team and not self.is_untouched(mine):
            step.warnings.append(f"The desk here has them on {mine.title}.")
            step.doings += [f"{name} would have no partner." for name in staying]
        elif mine.checked_in:
            step.warnings.append("They are checked in here.")
        elif any(each.paid or each.cents for each in (mine.parties if mine.head in gone else gone)):
            step.warnings.append("They have paid.")
        elif last and (mine.place, last.place) == (Place.IN, Place.WAITING):
            step.warnings.append("The desk here has given them a place.")
        step.advised = not step.warnings
        return step


def _about_money(kind: StepKind, party: Party) -> Step:
    return Step(kind, uuid5(party.id, "paid"), SignUp(Entered(party.name), party, ()), party.name)


def _payment(party: Party, cents: int) -> Step:
    step = _about_money(StepKind.PAYMENT, party)
    step.updates, step.doings = [Update(party, cents)], [f"Paid {dollars(cents)}."]
    return step
