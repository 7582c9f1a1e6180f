"""Random sequences of every way in and out of an event, on a server and a laptop that takes its files.

After each step everyone has one seat, and the ledger has what was paid. Each person has a surname of their
own, by which the test knows them whatever their rows and first names become.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from scoring import Refusal
from tests.harness.events import Night
from tests.harness.people import night_of
from tests.harness.roster_variants import read
from tournament.domain.rosters.values import Listed
from tournament.domain.seats import SOMEONE_ELSE, label
from tournament.domain.sign_ups.plan import Plan
from tournament.domain.sign_ups.values import StepKind
from tournament.models import Event, Member
from tournament.money.queries.ledger import ledger_of
from tournament.money.services import fees, payments
from tournament.queries.sign_ups import sign_ups_here
from tournament.queries.teams import as_listed, team_list_of
from tournament.services.host import backups
from tournament.services.host.restore import restore
from tournament.services.players import erasing, identity, substitutes
from tournament.services.teams import entering, merge_sign_ups, partners, teams, waiting_list
from tournament.services.teams.check_in import pair_solos
from tournament.transfer.export_file import export_file
from tournament.transfer.loading.event import check_export, load_event
from tournament.transfer.loading.sign_ups import sign_ups_in

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads a backup's bytes."),
]
SURNAMES = [f"Q{a * 3}{b * 3}" for a in "bcdfghjklm" for b in "aeiouwxyz"]
FULL = {"event_full", "has_a_seat", "cannot_split", "cannot_swap", "not_a_pair"}
"""The refusals that a full event and its waiting list can bring."""


@dataclass
class Side:
    """What must be true of one copy."""

    id: int
    people: set = field(default_factory=set)
    cents: int = 0


@dataclass
class Facts:
    server: Side
    laptop: Side
    filed: set = field(default_factory=set)
    """Everyone who was in the last file."""
    again_there: set = field(default_factory=set)
    again_here: set = field(default_factory=set)
    """Those who have been taken off and entered again since then."""
    unfiled_cents: int = 0
    unfiled_payers: set = field(default_factory=set)
    payers: set = field(default_factory=set)


def who(name):
    return name.split()[-1]


class Story:
    def __init__(self, seed, director):
        self.rng, self.director, self.steps = Random(seed), director, []
        self.unused = self.rng.sample(SURNAMES, len(SURNAMES))
        limit = {"team_cap": self.rng.choice([None, 4]), "waiting_list": True}
        nights = [Night(director, teams=0, sign_up_open=True, hide_sign_ups=True, **limit) for _ in "ab"]
        for night in nights:
            night.do(fees.set_fee, 2000)
        self.facts, self.backup, self.erased = Facts(*(Side(night.id) for night in nights)), None, set()

    def step(self):
        moves = [self.type_in, self.sign_up, self.roster, self.pair, self.swap, self.split, self.substitute]
        moves += [self.new_partner, self.respell, self.leave, self.come_again, self.pay, self.bring]
        rare = [self.give_place, self.merge, self.erase, self.back_up, self.restore, self.load]
        move = self.rng.choice([*moves * 2, self.sign_up, self.bring, self.bring, self.pay, *rare])
        self.side = self.rng.choice([self.facts.server, self.facts.server, self.facts.laptop])
        self.night = self.night_of(self.side)
        self.steps.append(f"{move.__name__} {'there' if self.side is self.facts.server else 'here'}")
        try:
            move()
        except Refusal as refusal:
            assert refusal.code in FULL
        except _NobodyFits:
            self.steps.pop()

    def night_of(self, side):
        night = Night.__new__(Night)
        night.id, night.now, night.rng = side.id, None, self.rng
        return night

    def pick(self, rows, number=None):
        rows = list(rows)
        if len(rows) < (number or 1):
            raise _NobodyFits
        chosen = self.rng.sample(rows, number or 1)
        self.steps[-1] += f" {list(map(str, chosen))}"
        return chosen if number else chosen[0]

    def people(self, **wanted):
        return self.night.event.members.filter(erased=False, **wanted).exclude(name="").order_by("name")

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
        solo = self.pick(self.people(team=None)) if kind == "with a solo" else None
        listed = Listed(self.team_name(), (first, solo.name if solo else self.newcomer()))
        return listed, {2: f"solo-{solo.pk}"} if solo else {}

    def type_in(self):
        listed, answers = self.entry()
        self.night.do(entering.type_in, listed, answers, checked_in=False)
        self.side.people |= set(map(who, listed.players))

    def sign_up(self, listed=None):
        listed, answers = (listed, {}) if listed else self.entry()
        self.night.do(entering.sign_up, listed, answers, f"phone {len(self.steps)}")
        self.side.people |= set(map(who, listed.players))

    def roster(self):
        """Some who are here, and a new team that has paid a deposit."""
        old = [as_listed(team) for team in self.night.event.teams.all()[:2]]
        new = Listed(self.team_name(), (self.newcomer(), self.newcomer()))
        rows = [f"{each.name},{','.join(each.players)}," for each in old if len(each.players) == 2]
        text = "\n".join(["Team,Player 1,Player 2,Paid", *rows, f"{new.name},{','.join(new.players)},$7"])
        self.night.do(entering.import_roster, read(text), checked_in=False)
        self.side.people |= set(map(who, new.players))
        self.paid(700, new.players)

    def pair(self):
        self.night.do(pair_solos, [one.pk for one in self.pick(self.people(team=None), 2)], checked_in=False)

    def swap(self):
        self.night.do(partners.swap, *(one.pk for one in self.pick(self.people(), 2)))

    def split(self):
        self.night.do(partners.split, self.pick(self.night.event.teams.all()))

    def substitute(self):
        """At the desk, where whoever sits out stays as an alternate."""
        self.side, self.night = self.facts.laptop, self.night_of(self.facts.laptop)
        one = self.pick(
            each for each in self.people(seat__gt=0) if who(each.name) not in self.facts.again_there
        )
        name = self.newcomer()
        self.night.do(substitutes.substitute, one.team, one.seat, name)
        self.side.people.add(who(name))

    def new_partner(self):
        one, name = self.pick(self.may_leave(self.people(seat__gt=0))), self.newcomer()
        players = tuple(name if each == one.name else each for each in one.team.players)
        self.night.do(
            entering.edit, one.team, Listed(one.team.name, players), dict.fromkeys((3, 4), SOMEONE_ELSE)
        )
        self.side.people ^= {who(one.name), who(name)}

    def respell(self):
        one = self.pick(self.people(seat__gt=0))
        players = tuple(f"Patsy {who(each)}" if each == one.name else each for each in one.team.players)
        answers = dict.fromkeys((3, 4), label(as_listed(one.team)))
        self.night.do(entering.edit, one.team, Listed(self.team_name(), players), answers)

    def may_leave(self, people):
        """A file has no word of what was paid by someone who has gone, so that must be brought in first."""
        return [one for one in people if self.facts.unfiled_payers.isdisjoint(self.with_partners(one))]

    def with_partners(self, one):
        return {who(each.name) for each in (one.team.people if one.team else [one]) if each.name}

    def benched(self):
        alternates = Member.objects.filter(event=self.facts.laptop.id, seat=0).exclude(team=None)
        return {who(one.name) for one in alternates}

    def leave(self, but=()):
        one = self.pick(each for each in self.may_leave(self.people()) if who(each.name) not in but)
        self.side.people -= self.with_partners(one)
        self.night.do(teams.remove, [one.team]) if one.team else self.night.do(teams.remove_solos, [one.pk])
        return one.name

    def come_again(self):
        """Taken off, and signed up again alone or with someone new. An alternate would have two rows."""
        name = self.leave(but=self.benched())
        alone = self.rng.random() < 0.5
        self.sign_up(Listed("", (name,)) if alone else Listed(self.team_name(), (name, self.newcomer())))
        (self.facts.again_there if self.side is self.facts.server else self.facts.again_here).add(who(name))

    def give_place(self):
        waiting = team_list_of(self.night.event, timezone.now()).waiting
        self.night.do(waiting_list.give_place, self.pick(each.key for each in waiting))

    def pay(self):
        """Nobody pays twice, and nobody pays there who has been removed here."""
        barred = self.facts.payers | (self.facts.filed - self.facts.laptop.people)
        one = self.pick(each for each in self.people() if barred.isdisjoint(self.with_partners(each)))
        holder, cents = one.team or one, self.rng.choice([300, 1000])
        balance = next((each for each in ledger_of(self.night.event).balances if each.holder == holder), None)
        if balance is None or balance.fee.paid:
            raise _NobodyFits
        self.night.do(payments.collect, balance, cents, seat=self.rng.choice([0, one.seat]))
        self.paid(cents, self.with_partners(one))

    def paid(self, cents, names):
        self.side.cents += cents
        self.facts.payers |= set(map(who, names))
        if self.side is self.facts.server:
            self.facts.unfiled_cents += cents
            self.facts.unfiled_payers |= set(map(who, names))

    def bring(self):
        facts, laptop = self.facts, self.night_of(self.facts.laptop)
        content = export_file(self.night_of(facts.server).event, contacts=True)
        gone, removing = facts.filed - facts.server.people, self.rng.random() < 0.5

        def bring_in(change):
            plan = Plan(
                sign_ups_in(check_export(content), laptop.event, "director"), sign_ups_here(change.event), {}
            )
            chosen = [
                step for step in plan.steps if step.advised or (removing and step.kind == StepKind.REMOVE)
            ]
            merge_sign_ups.bring_in(change, plan, {step.id for step in chosen}, raise_limit=removing)
            self.steps += [f"  {each.kind} {each.title} {each.doings} {each.warnings}" for each in plan.steps]
            return plan.steps, chosen

        benched = self.benched()
        steps, chosen = laptop.do(bring_in)

        def leaving(steps):
            theirs = (
                (step.about.everyone if step.about.team in step.leaving else step.leaving) for step in steps
            )
            return {who(one.name) for each in theirs for one in each} & set(SURNAMES)

        assert (gone & facts.laptop.people) - benched - facts.again_here - self.erased <= leaving(steps)
        assert leaving(steps) - benched <= gone | facts.again_there - facts.server.people
        arriving = facts.server.people - (facts.filed - facts.again_there)
        facts.laptop.people = (facts.laptop.people | arriving) - leaving(chosen)
        facts.again_here, facts.again_there = facts.again_here - facts.server.people, set()
        facts.laptop.cents += facts.unfiled_cents
        facts.filed, facts.unfiled_cents, facts.unfiled_payers = set(facts.server.people), 0, set()
        again = Plan(
            sign_ups_in(check_export(content), laptop.event, "director"), sign_ups_here(laptop.event), {}
        ).steps
        assert {step.kind for step in again} <= {StepKind.NOTE, StepKind.LEFT_OUT}

    def merge(self):
        one = self.pick(self.people(seat__gt=0))
        earlier = night_of(self.director, "Last Week", ("Aces", one.name, "Al Um"))
        identity.merge(self.director, [[one.player, earlier.event.members.get(name=one.name).player]])

    def erase(self):
        surname = who(self.pick(self.may_leave(self.people())).name)
        while one := Member.objects.filter(name__endswith=surname).first():
            erasing.erase(self.director, one.player, also=[f"Pat {surname}", f"Patsy {surname}"])
        self.erased.add(surname)

    def back_up(self):
        self.backup = backups.take(backups.Reason.ASKED), deepcopy(self.facts)
        written = self.backup[0].path.read_bytes()
        assert [name for name in self.erased if name.encode() in written] == []

    def restore(self):
        if self.backup:
            restore(self.backup[0], "director")
            self.facts = deepcopy(self.backup[1])

    def load(self):
        content = export_file(self.night_of(self.facts.laptop).event, contacts=True)
        self.facts.laptop.id = load_event(self.director, content).event.pk

    def check(self):
        for side in (self.facts.server, self.facts.laptop):
            event = Event.objects.get(pk=side.id)
            shown = team_list_of(event, timezone.now())
            rows = [*(line.team for line in shown.lines), *(each.member for each in shown.solos)]
            rows += [each.row for each in shown.waiting]
            people = [
                one for row in rows for one in getattr(row, "people", [row]) if one.name and not one.erased
            ]
            assert sorted(who(one.name) for one in people) == sorted(side.people - self.erased)
            assert all([one.seat for one in team.seated] == [1, 2] for team in event.teams.with_members())
            assert ledger_of(event).in_hand == side.cents

    def check_what_is_public(self):
        for event in Event.objects.filter(pk__in=[self.facts.server.id, self.facts.laptop.id]):
            hidden = event.members.filter(seat__gt=0).exclude(signed_up_from="", team__on_hold=False)
            private = self.erased | {who(one.name) for one in hidden if one.name and not one.erased}
            pages = [
                "",
                "standings/",
                "results/",
                "projector/",
                *(f"team/{t.pk}/" for t in event.teams.all()),
            ]
            text = " ".join(Client().get(f"/e/{event.slug}/{page}", follow=True).text for page in pages)
            assert [name for name in private if name in text] == []


class _NobodyFits(Exception):
    pass


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.full) for n in range(3, 24))]
)
def test_everyone_has_one_seat_and_the_ledger_has_what_was_paid(seed, director, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    story = Story(seed, director)
    try:
        for _ in range(45):
            story.step()
            story.check()
        story.back_up()
        story.check_what_is_public()
    finally:
        print(*story.steps, sep="\n")
