"""Random sequences of every way in and out of an event, on a server and a laptop that takes its files.

After each step everyone has one seat, and the ledger has what was paid. The test knows each person by their
surname, whatever their rows and first names become, and a namesake by their email address as well.
"""

import re
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from scoring import Refusal
from tests.harness.events import Night
from tests.harness.money import is_paid
from tests.harness.people import night_of
from tests.harness.roster_variants import read
from tournament.domain.rosters.values import Listed
from tournament.domain.seats import SOMEONE_ELSE, label
from tournament.domain.sign_ups.plan import Plan
from tournament.domain.sign_ups.values import StepKind
from tournament.infra import erasures, sqlite_files
from tournament.models import Member
from tournament.money.queries.ledger import ledger_of
from tournament.money.services import fees, payments
from tournament.queries.sign_ups import sign_ups_here
from tournament.queries.teams import as_listed, drawn_teams, team_list_of
from tournament.services.event.events import delete_event
from tournament.services.host import backups
from tournament.services.host.restore import pointed_at, restore
from tournament.services.lock import writing
from tournament.services.players import erasing, identity, members, substitutes
from tournament.services.teams import entering, merge_sign_ups, partners, teams, waiting_list
from tournament.services.teams.check_in import pair_solos, set_checked_in
from tournament.transfer.export_file import export_file
from tournament.transfer.loading.event import check_export, load_event
from tournament.transfer.loading.sign_ups import sign_ups_in

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads a backup's bytes."),
]
SURNAMES = [f"Q{a * 3}{b * 3}" for a in "bcdfghjklm" for b in "aeiouwxyz"]
REFUSALS = {
    "event_full",
    "has_a_seat",
    "cannot_split",
    "cannot_swap",
    "not_a_pair",
    "team_drawn",
    "too_late",
    "given_back",
}
"""Those that a full event, its waiting list, the draw and a refund can bring."""
NAMESAKE = "the.other"


@dataclass
class Side:
    """What must be true of one copy."""

    id: int
    people: set = field(default_factory=set)
    cents: int = 0
    """What was entered on this computer."""
    returned: int = 0
    """How much of that was given back or undone."""
    again: dict = field(default_factory=dict)
    """The step at which each was last taken off and entered again."""


@dataclass
class Laptop(Side):
    filed: set = field(default_factory=set)
    """Everyone who was in the last file."""
    filed_at: int = 0
    filed_cents: int = 0
    left_out_cents: int = 0
    """Paid on both computers, as the previews said."""
    given_back_cents: int = 0
    """Given back or undone on the server, as the previews said. This director never fixes that."""


def who(one):
    return one.name.split()[-1] + "*" * (NAMESAKE in one.contact)


def surnames(names):
    return {name.split()[-1] for name in names}


def cents_said(steps, words):
    amounts = re.findall(rf"\$([\d.]+) {words}", str([step.warnings for step in steps]))
    return sum(round(100 * float(each)) for each in amounts)


class Story:
    def __init__(self, seed, director, folder):
        self.rng, self.director, self.steps = Random(seed), director, []
        self.unused, self.database = self.rng.sample(SURNAMES, len(SURNAMES)), folder / "server.sqlite3"
        sqlite_files.copy(Path(connection.settings_dict["NAME"]), self.database)
        self.server, self.laptop, self.side, self.night = Side(0), Laptop(0), None, None
        limit = {"team_cap": self.rng.choice([None, 4]), "waiting_list": True}
        for side in (self.server, self.laptop):
            with self.at(side):
                night = Night(director, teams=0, sign_up_open=True, hide_sign_ups=True, **limit)
                night.do(fees.set_fee, 2000)
                side.id = night.id
        self.backup, self.erased, self.shared_names, self.benched = None, set(), set(), set()

    @contextmanager
    def at(self, side):
        before = self.side, self.night
        self.side, self.night = side, Night.__new__(Night)
        self.night.id, self.night.now, self.night.rng = side.id, None, self.rng
        with pointed_at(self.database) if side is self.server else nullcontext():
            yield
        self.side, self.night = before

    def step(self):
        either = [self.type_in, self.sign_up, self.roster, self.pair, self.swap, self.split, self.new_partner]
        either += [self.respell, self.leave, self.come_again, self.namesake, self.pay, self.pay, self.pay]
        either += [self.give_back, self.undo_payment]
        here = [self.substitute, self.erase, self.bring, self.bring, self.enter_separately] * 2
        here += [self.merge, self.back_up, self.restore, self.load, self.load_the_servers, self.draw]
        move = self.rng.choice([*either * 2, self.sign_up, self.give_place, *here])
        there = move not in here and self.rng.random() < 2 / 3
        self.steps.append(f"{move.__name__} {'there' if there else 'here'}")
        with self.at(self.server if there else self.laptop):
            try:
                move()
            except Refusal as refusal:
                assert refusal.code in REFUSALS
            except _NobodyFits:
                self.steps.pop()
            self.check()

    def pick(self, rows, number=None):
        rows = list(rows)
        if len(rows) < (number or 1):
            raise _NobodyFits
        chosen = self.rng.sample(rows, number or 1)
        self.steps[-1] += f" {list(map(str, chosen))}"
        return chosen if number else chosen[0]

    def people(self, **wanted):
        return self.night.event.members.filter(erased=False, **wanted).exclude(name="").order_by("name", "pk")

    def without_namesakes(self, people):
        """For what is typed by name alone."""
        return [one for one in people if self.shared_names.isdisjoint(self.with_partners(one))]

    def with_partners(self, one):
        return {who(each) for each in (one.team.people if one.team else [one]) if each.name}

    def newcomer(self):
        self.steps[-1] += f" +{self.unused[-1]}"
        return f"Pat {self.unused.pop()}"

    def team_name(self):
        return f"Crew {len(self.steps)}x"

    def entry(self):
        """One or two people, of whom the second may be waiting already, and the answer that says so."""
        first, kind = self.newcomer(), self.rng.choice(["solo", "team", "team", "with a solo"])
        if kind == "solo":
            return Listed("", (first,)), {}
        solo = self.pick(self.without_namesakes(self.people(team=None))) if kind == "with a solo" else None
        listed = Listed(self.team_name(), (first, solo.name if solo else self.newcomer()))
        return listed, {2: f"solo-{solo.pk}"} if solo else {}

    def type_in(self):
        listed, answers = self.entry()
        self.night.do(entering.type_in, listed, answers, checked_in=False)
        self.side.people |= surnames(listed.players)

    def sign_up(self, listed=None):
        listed, answers = (listed, {}) if listed else self.entry()
        self.night.do(entering.sign_up, listed, answers, f"phone {len(self.steps)}")
        self.side.people |= surnames(listed.players)

    def roster(self):
        """Some who are here, and a new team that has paid a deposit."""
        old = [as_listed(team) for team in self.night.event.teams.all()[:2]]
        new = Listed(self.team_name(), (self.newcomer(), self.newcomer()))
        rows = [f"{each.name},{','.join(each.players)}," for each in old if len(each.players) == 2]
        text = "\n".join(["Team,Player 1,Player 2,Paid", *rows, f"{new.name},{','.join(new.players)},$7"])
        self.night.do(entering.import_roster, read(text), checked_in=False)
        self.side.people |= surnames(new.players)
        self.side.cents += 700

    def namesake(self):
        one = self.pick(
            each for each in self.without_namesakes(self.people()) if who(each) not in self.erased
        )
        partner, contact = self.newcomer(), f"{NAMESAKE}{len(self.steps)}@example.org"
        listed = Listed(self.team_name(), (one.name, partner), contact=contact, contacts=(contact, ""))
        self.night.do(entering.type_in, listed, {1: SOMEONE_ELSE}, checked_in=False)
        self.side.people |= {f"{who(one)}*", *surnames([partner])}
        self.shared_names |= {who(one), f"{who(one)}*"}

    def enter_separately(self):
        """The same player signs up there and is typed in here."""
        listed = Listed("", (self.newcomer(),))
        with self.at(self.server):
            self.sign_up(listed)
        self.server.again[listed.players[0].split()[-1]] = len(self.steps)
        self.sign_up(listed)

    def two(self, people):
        """Namesakes are never partners."""
        one, other = self.pick(people, 2)
        if all(self.shared_names & self.with_partners(each) for each in (one, other)):
            raise _NobodyFits
        return [one.pk, other.pk]

    def pair(self):
        self.night.do(pair_solos, self.two(self.people(team=None)), checked_in=False)

    def swap(self):
        self.night.do(partners.swap, *self.two(self.people()))

    def split(self):
        self.night.do(partners.split, self.pick(self.night.event.teams.all()))

    def draw(self):
        placed = list(self.night.event.teams.filter(on_hold=False))
        if len(placed) < 2 or self.night.event.games.exists():
            raise _NobodyFits
        self.night.do(set_checked_in, placed, True)
        self.night.draw()

    def substitute(self):
        """Whoever sits out stays as an alternate."""
        one = self.pick(each for each in self.people(seat__gt=0) if who(each) not in self.again_there())
        name = self.newcomer()
        self.night.do(substitutes.substitute, one.team, one.seat, name)
        self.side.people |= surnames([name])

    def new_partner(self):
        one, name = self.pick(self.may_leave(self.people(seat__gt=0))), self.newcomer()
        players = tuple(name if each == one.name else each for each in one.team.players)
        answers = dict.fromkeys((3, 4), SOMEONE_ELSE)
        self.edit(one.team, one.team.name, players, answers)
        self.side.people ^= {who(one), *surnames([name])}

    def respell(self):
        one = self.pick(self.without_namesakes(self.people(seat__gt=0)))
        players = tuple(f"Patsy {who(one)}" if each == one.name else each for each in one.team.players)
        answers = dict.fromkeys((3, 4), label(as_listed(one.team)))
        self.edit(one.team, self.team_name(), players, answers)

    def edit(self, team, name, players, answers):
        self.night.do(entering.edit, team, Listed(name, players, paid=is_paid(team)), answers)

    def may_leave(self, people):
        drawn = set(drawn_teams(self.night.event))
        return [one for one in people if one.team not in drawn]

    def again_there(self):
        return {name for name, at in self.server.again.items() if at > self.laptop.filed_at}

    def leave(self, people=None):
        one = self.pick(self.may_leave(self.people() if people is None else people))
        leaving = self.with_partners(one)
        self.night.do(teams.remove, [one.team]) if one.team else self.night.do(teams.remove_solos, [one.pk])
        self.side.people -= leaving
        return one

    def come_again(self):
        """Taken off, and signed up again alone or with someone new, under the name that both copies have."""
        people = self.without_namesakes(self.people(former_names=[]))
        one = self.leave([each for each in people if who(each) not in self.benched])
        alone = self.rng.random() < 0.5
        self.sign_up(
            Listed("", (one.name,)) if alone else Listed(self.team_name(), (one.name, self.newcomer()))
        )
        self.side.again[who(one)] = len(self.steps)

    def give_place(self):
        waiting = team_list_of(self.night.event, timezone.now()).waiting
        self.night.do(waiting_list.give_place, self.pick(each.key for each in waiting))

    def pay(self):
        one, cents = self.pick(self.people()), self.rng.choice([300, 1000])
        balance = next(
            each for each in ledger_of(self.night.event).balances if each.holder == (one.team or one)
        )
        if balance.price - balance.fee.paid < cents:
            raise _NobodyFits
        self.night.do(payments.collect, balance, cents, seat=self.rng.choice([0, one.seat]))
        self.side.cents += cents

    def give_back(self):
        """To anyone who has paid, playing or removed."""
        paid = {each.name: each for each in ledger_of(self.night.event).balances if each.paid > 0}
        balance = paid[self.pick(paid)]
        cents = self.rng.choice([balance.paid, min(100, balance.paid)])
        self.night.do(payments.give_back, balance, cents)
        self.side.cents -= cents
        self.side.returned += cents

    def undo_payment(self):
        line = self.pick(self.night.event.ledger.filter(struck=False, cents__gt=0))
        self.night.do(payments.strike, line.pk)
        self.side.cents -= line.cents
        self.side.returned += line.cents

    def servers_file(self):
        with self.at(self.server):
            return export_file(self.night.event, contacts=True)

    def plan(self, content, event):
        """With the answers of a director who knows everyone."""
        file, here = sign_ups_in(check_export(content), event, "director"), sign_ups_here(event)
        seats = {who(one): label(entry.listed) for entry in here.entries for one in entry.people}
        theirs = (one for entry in file.entries for one in entry.people)
        return Plan(file, here, {one.id.hex: seats.get(who(one), SOMEONE_ELSE) for one in theirs})

    def bring(self):
        server, laptop, content, again_there = (
            self.server,
            self.laptop,
            self.servers_file(),
            self.again_there(),
        )
        gone, removing = laptop.filed - server.people, self.rng.random() < 0.5

        def bring_in(change):
            plan = self.plan(content, change.event)
            chosen = [
                step for step in plan.steps if step.advised or (removing and step.kind == StepKind.REMOVE)
            ]
            self.steps += [f"  {each.kind} {each.title} {each.doings} {each.warnings}" for each in plan.steps]
            merge_sign_ups.bring_in(change, plan, {step.id for step in chosen}, raise_limit=removing)
            return plan.steps, [step for step in chosen if step.kind != StepKind.NOTE]

        def leaving(steps):
            theirs = (
                (step.about.everyone if step.about.team in step.leaving else step.leaving) for step in steps
            )
            return {who(one) for each in theirs for one in each if re.fullmatch(r"Pat\w* \w+", one.name)}

        steps, chosen = self.night.do(bring_in)
        assert (gone & laptop.people) - self.benched - set(laptop.again) - self.erased <= leaving(steps)
        assert leaving(steps) - self.benched <= gone | again_there - server.people
        arriving = server.people - (laptop.filed - again_there)
        laptop.people = (laptop.people | arriving) - leaving(chosen)
        laptop.again = {name: at for name, at in laptop.again.items() if name not in server.people}
        laptop.filed, laptop.filed_at, laptop.filed_cents = set(server.people), len(self.steps), server.cents
        left_out = cents_said(steps, "is left out")
        laptop.left_out_cents += left_out
        laptop.given_back_cents += cents_said(steps, "was given back")
        assert laptop.cents or laptop.returned or laptop.given_back_cents or not left_out
        assert laptop.given_back_cents <= server.returned
        again = self.plan(content, self.night.event).steps
        assert {step.kind for step in again} <= {StepKind.NOTE, StepKind.LEFT_OUT}
        assert not cents_said(again, "was given back")

    def merge(self):
        one = self.pick(self.without_namesakes(self.people(seat__gt=0)))
        earlier = night_of(self.director, "Last Week", ("Aces", one.name, "Al Um"))
        identity.merge(self.director, [[one.player, earlier.event.members.get(name=one.name).player]])

    def erase(self):
        """On the laptop alone, at times after being removed. A namesake whom the laptop has stays."""
        unsure = {name for name in self.shared_names if f"{name}*" not in self.laptop.people}
        one = self.pick(each for each in self.people() if who(each) not in unsure)
        surname = who(one)
        has_one_name = not one.former_names and not members.other_nights(one).exists()
        if has_one_name and surname not in self.shared_names and self.rng.random() < 0.4:
            erasing.erase_name(self.director, self.leave([one]).name)
        while (
            one := Member.objects.filter(name__endswith=surname).exclude(contact__contains=NAMESAKE).first()
        ):
            erasing.erase(self.director, one.player, also=[f"Pat {surname}", f"Patsy {surname}"])
        self.erased.add(surname)

    def back_up(self):
        self.backup = self.check_a_backup(), deepcopy(self.laptop)

    def check_a_backup(self):
        backup = backups.take(backups.Reason.ASKED)
        written = backup.path.read_bytes() + (erasures.path().read_bytes() if self.erased else b"")
        assert [name for name in self.erased - self.shared_names if name.encode() in written] == []
        return backup

    def restore(self):
        if self.backup:
            restore(self.backup[0], "director")
            vars(self.laptop).update(deepcopy(vars(self.backup[1])))
            self.night.id = self.laptop.id

    def load(self):
        content = export_file(self.night.event, contacts=True)
        self.night.do(delete_event)
        self.night.id = self.laptop.id = load_event(self.director, content).event.pk

    def load_the_servers(self):
        event = load_event(self.director, self.servers_file()).event
        names = {who(one) for one in event.members.filter(erased=False).exclude(name="")}
        assert self.server.people - self.erased - self.shared_names <= names
        assert not names & self.erased - self.shared_names
        self.check_a_backup()
        with writing(event, "director") as change:
            delete_event(change)

    def check(self):
        side, event = self.side, self.night.event
        shown = team_list_of(event, timezone.now())
        rows = [*(line.team for line in shown.lines), *(each.member for each in shown.solos)]
        rows += [each.row for each in shown.waiting]
        people = [one for row in rows for one in getattr(row, "people", [row]) if one.name and not one.erased]
        assert all([one.seat for one in team.seated] == [1, 2] for team in event.teams.with_members())
        if side is self.server:
            assert (sorted(map(who, people)), ledger_of(event).in_hand) == (sorted(side.people), side.cents)
            return
        assert sorted(map(who, people)) == sorted(side.people - self.erased)
        brought = side.filed_cents - side.left_out_cents + side.given_back_cents
        assert ledger_of(event).in_hand == side.cents + brought
        self.benched = {who(one) for one in people if one.team and not one.seat}

    def check_what_is_public(self):
        event = self.night.event
        hidden = event.members.filter(seat__gt=0).exclude(signed_up_from="", team__on_hold=False)
        private = {who(one) for one in hidden if one.name and not one.erased}
        private |= self.erased if self.side is self.laptop else set()
        pages = ["", "standings/", "results/", "projector/", *(f"team/{t.pk}/" for t in event.teams.all())]
        text = " ".join(Client().get(f"/e/{event.slug}/{page}", follow=True).text for page in pages)
        assert [name for name in private - self.shared_names if name in text] == []


class _NobodyFits(Exception):
    pass


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.full) for n in range(3, 40))]
)
def test_everyone_has_one_seat_and_the_ledger_has_what_was_paid(seed, director, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    story = Story(seed, director, tmp_path)
    try:
        for _ in range(55):
            story.step()
        with story.at(story.server):
            story.check_what_is_public()
        with story.at(story.laptop):
            story.bring()
            story.check()
            story.back_up()
            story.check_what_is_public()
    finally:
        print(*story.steps, sep="\n")
