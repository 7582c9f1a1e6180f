"""Sign-ups are taken on a server, and brought by a file into the same event on the hall's laptop."""

import json
import re
from collections import Counter
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.harness.events import Night
from tests.harness.money import is_paid
from tests.harness.servers import ROOT
from tests.harness.tabs import Tab
from tournament.domain.rosters.values import Listed
from tournament.domain.sign_ups.values import Copy as File
from tournament.money.queries.fees import paid_by
from tournament.money.queries.ledger import ledger_of
from tournament.money.services import fees, payments
from tournament.queries.teams import as_listed
from tournament.queries.waiting_list import waiting_list as waiting_in
from tournament.services.players import erasing
from tournament.services.teams import attendance, check_in, entering, partners, teams, waiting_list
from tournament.transfer.export_file import export_file
from tournament.transfer.loading.event import load_event
from tournament.web.teams.views.sign_up_file import ANSWERED, MOVED

TERMS = "No table talk."
ACES = ("Aces", "Abe Cole", "Bea Cole")
KINGS = ("Kings", "Cal Diaz", "Dot Diaz")
QUEENS = ("Queens", "Eli Ford", "Fay Ford")
JACKS = ("Jacks", "Gus Ito", "Hana Ito")


class Copy(Night):
    """One computer's copy of the event."""

    def sign_up(self, name, *players, contact="", sender=None):
        self.do(entering.sign_up, Listed(name, players, contact=contact), {}, sender or players[0], TERMS)

    def type_in(self, name, *players, **details):
        self.do(entering.type_in, Listed(name, players, **details), {}, checked_in=False)

    def team(self, name):
        return self.event.teams.get(name=name)

    def solo(self, name):
        return self.event.solos.get(name=name)

    def edit(self, name, /, **changes):
        self.do(teams.edit, self.team(name), replace(as_listed(self.team(name)), **changes))

    def remove(self, name):
        self.do(teams.remove, [self.team(name)])

    def collect(self, name, cents):
        with self.writing() as change:
            payments.collect(change, payments.find(change, f"team-{self.team(name).pk}"), cents)

    def give_back(self, name, cents):
        balance = next(each for each in ledger_of(self.event).balances if each.name == name)
        self.do(payments.give_back, balance, cents)

    def file(self, contacts=True):
        return export_file(self.event, contacts=contacts)

    def moved(self, user, contacts=True):
        return Copy.of(load_event(user, self.file(contacts)).event, 0, now=None)

    @property
    def names(self):
        placed = {"waiting_since": None}
        return [row.name for row in (*self.event.teams.filter(**placed), *self.event.solos.filter(**placed))]

    @property
    def line(self):
        return [each.row.name for each in waiting_in(self.event)]

    @property
    def takings(self):
        return sum(line.cents for line in self.event.ledger.filter(struck=False))


@pytest.fixture
def server(director):
    return Copy(director, teams=0, sign_up_open=True, terms=TERMS, waiting_list=True)


@pytest.fixture
def laptop(director):
    return Copy(director, teams=0)


@pytest.fixture
def preview(desk):
    def preview(content, into, name="sign-ups.json"):
        upload = SimpleUploadedFile(name, content.file() if isinstance(content, Copy) else content)
        return Tab(desk, desk.post(f"/desk/{into.slug}/teams/roster/", {"file": upload}))

    return preview


@pytest.fixture
def bring(preview):
    """Preview, accept what is advised, and return the preview's words. Doing it again must find nothing."""

    def bring(source, into, **typed):
        page = preview(source, into)
        assert "Brought in: " in page.press(("Bring in", "Done"), typed).text
        before = export_file(into.event, contacts=True)
        again = preview(source, into)
        assert "Nothing new to bring in" in again.text and "Worth a look" not in again.text
        again.press("Done")
        after = export_file(into.event, contacts=True)
        for part in ("teams", "solo_players", "ledger"):
            assert json.loads(after)[part] == json.loads(before)[part]
        return page.text

    return bring


def test_everything_about_a_sign_up_arrives_and_the_preview_changes_nothing(server, laptop, preview, bring):
    server.do(check_in.set_cap, 2)
    server.sign_up(*ACES, contact="abe@example.com")
    server.sign_up(*KINGS)
    server.sign_up(*QUEENS)
    server.sign_up("", "Zoë O'Neal", contact="555-0100")
    server.sign_up(*JACKS)
    server.do(check_in.set_paid, server.team("Aces"), True)
    server.do(check_in.set_checked_in, [server.team("Kings")], True)
    server.event.members.create(team=server.team("Aces"), number=3, seat=0, name="Al Ternate")

    revision = laptop.event.revision
    assert "5 new sign-ups" in preview(server, laptop).text
    assert laptop.event.revision == revision
    bring(server, laptop)
    assert (laptop.names, laptop.line) == (["Aces", "Kings"], ["Queens", "Zoë O'Neal", "Jacks"])
    aces, theirs = laptop.team("Aces"), server.team("Aces")
    assert (aces.players, aces.contact, is_paid(aces)) == (list(ACES[1:]), "abe@example.com", True)
    assert (aces.agreed_at, aces.agreed_terms) == (theirs.agreed_at, TERMS)
    assert list(aces.members.values_list("name", "player")) == list(
        theirs.members.values_list("name", "player")
    )
    assert laptop.solo("Zoë O'Neal").contact == "555-0100"
    assert not laptop.event.teams.checked_in()
    assert "example.com" not in " ".join(laptop.event.log.values_list("sentence", flat=True))


@pytest.mark.parametrize("way", ["brought", "loaded", "loaded without contacts", "sent", "moved on"])
def test_a_later_file_adds_what_is_new_and_leaves_the_desks_changes(way, server, laptop, bring, director):
    first = laptop if way == "sent" else server
    for team in (ACES, KINGS, QUEENS):
        first.type_in(*team, contact=f"{team[0]}@example.com", paid=team is QUEENS)
    for solo in ("Yul", "Zora"):
        first.type_in("", solo)
    if way == "sent":
        server = laptop.moved(director)
    elif way.startswith("loaded"):
        laptop = server.moved(director, contacts=way == "loaded")
    else:
        bring(server, laptop)

    laptop.edit("Aces", name="Ace High", players=("Abe Cole", "Cy Banks"))
    laptop.remove("Kings")
    laptop.do(check_in.set_paid, laptop.team("Queens"), False)
    laptop.do(check_in.pair_solos_by_lot, checked_in=True)
    laptop.type_in("Walk-Ins", "Ike Ito", "June Ito")
    if way == "moved on":
        laptop = laptop.moved(director)
    before = laptop.names
    server.type_in(*JACKS)

    shown = bring(server, laptop)
    assert "1 new sign-up" in shown and "taken off" not in shown
    assert "Removed or left out here They stay out, unless you check them. Kings" in shown
    assert laptop.names == [*before, "Jacks"]
    assert (laptop.team("Ace High").players[1], is_paid(laptop.team("Queens"))) == ("Cy Banks", False)
    assert laptop.team("Queens").contact == "Queens@example.com"


def test_what_changed_only_there_is_taken(server, laptop, bring):
    server.do(check_in.set_cap, 3)
    for team in (ACES, KINGS, QUEENS, JACKS):
        server.sign_up(*team, contact="555-0100" if team is ACES else "")
    laptop.do(check_in.set_cap, 3)
    bring(server, laptop)
    server.edit("Aces", name="Ace High", contact="555-0199")
    server.do(check_in.set_paid, server.team("Queens"), True)
    server.remove("Kings")
    server.do(waiting_list.give_place, f"team-{server.team('Jacks').pk}")

    assert "3 changed and 1 taken off" in bring(server, laptop)
    assert (laptop.names, laptop.line, laptop.event.team_cap) == (["Ace High", "Queens", "Jacks"], [], 3)
    assert (laptop.team("Ace High").contact, is_paid(laptop.team("Queens"))) == ("555-0199", True)


def test_where_both_have_changed_the_desk_wins_and_is_told(server, laptop, bring):
    for team in (ACES, KINGS, QUEENS):
        server.sign_up(*team, contact="555-0100")
    bring(server, laptop)
    for copy, name, contact in ((server, "Theirs", "555-0111"), (laptop, "Ours", "555-0122")):
        copy.edit("Aces", name=name, contact=contact)
        copy.do(check_in.set_paid, copy.team("Queens"), True)
    server.remove("Kings")
    laptop.do(check_in.set_checked_in, [laptop.team("Kings")], True)

    shown = bring(server, laptop)
    for told in ("as Theirs (Abe Cole & Bea Cole) there, but Ours", "checked in here", "did not pay twice"):
        assert told in shown
    assert laptop.names == ["Ours", "Kings", "Queens"]
    assert laptop.team("Ours").contact == "555-0122, 555-0111"


def test_once_play_has_begun_no_drawn_team_is_touched(server, laptop, bring):
    server.sign_up(*ACES)
    server.sign_up(*KINGS)
    bring(server, laptop)
    laptop.do(check_in.set_checked_in, list(laptop.event.teams.all()), True)
    (game,) = laptop.draw()
    server.edit("Aces", players=("Abe Cole", "Cy Banks"))
    server.do(attendance.withdraw, server.team("Kings"))
    server.sign_up(*QUEENS)

    shown = bring(server, laptop)
    assert "have been drawn" in shown and "withdraw them" in shown
    assert (laptop.names, laptop.team("Aces").players[1]) == (["Aces", "Kings", "Queens"], "Bea Cole")
    assert laptop.game(game).status == game.status


def test_names_that_clash(server, laptop, bring):
    laptop.type_in("aces", "Someone Else", "And Another")
    laptop.type_in("The Diazes", "dot diaz", "Cal Diaz")
    laptop.type_in("Queens")
    laptop.type_in("Other Team", "Gus Ito", "Mike")
    for team in (ACES, KINGS, QUEENS, JACKS, ("Tens", "Mike", "Lu")):
        server.sign_up(*team, contact=f"{team[0]}@example.com")

    shown = bring(server, laptop)
    assert "already a team called aces (Someone Else & And Another), so this one is Aces 2" in shown
    assert "there, but The Diazes (dot diaz & Cal Diaz) stay as the desk here has them" in shown
    assert "Is this the same Gus Ito?" in shown and "Is this the same Mike?" in shown
    assert laptop.names == ["aces", "The Diazes", "Queens", "Other Team", "Aces 2", "Tens", "Hana Ito"]
    assert laptop.team("Queens").players == list(QUEENS[1:])
    diazes = laptop.team("The Diazes")
    assert (diazes.contact, diazes.agreed_terms) == ("Kings@example.com", TERMS)
    laptop.remove("The Diazes")
    bring(server, laptop)
    assert "Kings" not in laptop.names


def lineups(copy):
    event = copy.event
    return sorted([*(team.players for team in event.teams.all()), *([solo.name] for solo in event.solos)])


def test_a_namesake_can_be_said_to_be_someone_else(server, laptop, preview):
    laptop.type_in("Other Team", "Gus Ito", "Mike")
    server.sign_up(*JACKS)
    gus = server.event.members.get(name="Gus Ito").uuid.hex
    again = preview(server, laptop).press("Bring in", {f"same_{gus}": "new"})
    assert ANSWERED in again.text
    again.press("Bring in")
    assert lineups(laptop) == [["Gus Ito", "Hana Ito"], ["Gus Ito", "Mike"]]
    assert "Is this the same" not in preview(server, laptop).text


@pytest.mark.parametrize("way", ["brought", "loaded", "remembered by 1.1.0"])
def test_partners_who_change_there_each_keep_one_seat(way, server, laptop, bring, director):
    for team in (ACES, KINGS, QUEENS, JACKS):
        server.sign_up(*team)
    server.sign_up("", "Yul Ames")
    if way == "loaded":
        laptop = server.moved(director)
    else:
        bring(server, laptop)
    if way == "remembered by 1.1.0":
        seated = laptop.event.members.exclude(team=None).values("uuid")
        laptop.event.seen_sign_ups.filter(entry__in=seated).delete()
    server.remove("Aces")
    server.sign_up("", "Abe Cole")
    server.remove("Kings")
    server.sign_up("Kings", "Cal Diaz", "Ike Nash")
    yul = f"solo-{server.solo('Yul Ames').pk}"
    server.do(entering.edit, server.team("Queens"), Listed("Queens", ("Eli Ford", "Yul Ames")), {2: yul})
    server.sign_up("Tens", "Fay Ford", "Dot Diaz")
    server.edit("Jacks", players=("Gus Ito", "Lu Park"))

    bring(server, laptop)
    assert lineups(laptop) == lineups(server)


@pytest.mark.parametrize("checked", [False, True])
def test_a_dropout_whom_the_desk_has_paired_is_reported(checked, server, laptop, preview):
    for solo in ("Yul", "Zora"):
        server.sign_up("", solo)
    preview(server, laptop).press("Bring in")
    laptop.do(check_in.pair_solos, [laptop.solo(name).pk for name in ("Yul", "Zora")], checked_in=False)
    server.do(teams.remove_solos, [server.solo("Yul").pk])
    page = preview(server, laptop)
    assert "1 taken off" in page.text and "The desk here has them on Yul & Zora" in page.text
    (box,) = (each for form in page.forms for each in form.controls if each.name == "step")
    page.press("Bring in", {"step": box.options} if checked else {})
    assert lineups(laptop) == ([["Zora"]] if checked else [["Yul", "Zora"]])


def test_what_is_unchecked_stays_out_until_it_is_asked_for(server, laptop, bring):
    server.sign_up(*ACES)
    bring(server, laptop, step=[])
    bring(server, laptop)
    assert laptop.names == []
    bring(server, laptop, step=[server.team("Aces").uuid])
    assert laptop.names == ["Aces"]


def test_a_flood_on_hold_stays_out_until_it_is_accepted_there(server, laptop, bring):
    server.sign_up(*ACES)
    server.event.teams.update(on_hold=True)
    assert "On hold there" in bring(server, laptop)
    assert laptop.names == []
    server.event.teams.update(on_hold=False)
    bring(server, laptop)
    assert laptop.names == ["Aces"]


@pytest.mark.parametrize(
    ("answer", "cap", "names", "line"),
    [
        ("raise", 3, ["Walk-Ins", "Aces", "Kings"], ["Queens"]),
        ("wait", 2, ["Walk-Ins", "Aces"], ["Kings", "Queens"]),
    ],
)
def test_past_the_limit_nobody_is_lost(answer, cap, names, line, server, laptop, bring):
    for copy in (server, laptop):
        copy.do(check_in.set_cap, 2)
    laptop.type_in("Walk-Ins", "Ike Ito", "June Ito")
    for team in (ACES, KINGS, QUEENS):
        server.sign_up(*team)
    assert "1 more than the limit of 2 teams" in bring(server, laptop, past_the_limit=answer)
    assert (laptop.event.team_cap, laptop.names, laptop.line) == (cap, names, line)


@pytest.fixture
def fee(server, laptop):
    for copy in (server, laptop):
        copy.do(fees.set_fee, 2000)


def test_each_payment_is_counted_once_and_to_the_cent(fee, server, laptop, bring):
    for team in (ACES, KINGS, QUEENS, JACKS):
        server.sign_up(*team)
    with server.writing() as change:
        payments.set_own_fee(change, payments.find(change, f"team-{server.team('Aces').pk}"), 1500)
    server.collect("Aces", 1500)
    server.collect("Kings", 750)
    bring(server, laptop)
    assert (laptop.takings, is_paid(laptop.team("Aces")), is_paid(laptop.team("Kings"))) == (
        2250,
        True,
        False,
    )

    server.collect("Kings", 1250)
    for copy in (server, laptop):
        copy.collect("Queens", 1000)
        copy.collect("Jacks", 2000)
    assert bring(server, laptop).count("did not pay twice") == 1
    assert [paid_by(team.account, "fee") for team in laptop.event.teams.all()] == [1500, 2000, 2000, 2000]
    assert all(is_paid(team) for team in laptop.event.teams.all())

    laptop.remove("Kings")
    bring(server, laptop, step=[server.team("Kings").uuid])
    assert (laptop.takings, is_paid(laptop.team("Kings"))) == (7500, True)

    server.give_back("Jacks", 2000)
    assert "If that was a second payment, left out here, all is well" in bring(server, laptop)


@pytest.mark.parametrize("way", ["brought", "loaded", "remembered by 1.2.0"])
def test_a_payment_arrives_once_though_its_payer_has_left(way, fee, server, laptop, bring, director):
    for team in (ACES, KINGS, QUEENS, JACKS, ("Tens", "Ike Nash", "Lu Park")):
        server.sign_up(*team)
    server.collect("Aces", 100)
    server.collect("Tens", 3)
    server.remove("Tens")
    if way == "loaded":
        laptop = server.moved(director)
    else:
        bring(server, laptop)
    if way == "remembered by 1.2.0":
        laptop.event.seen_sign_ups.filter(entry=File.NOT_PLAYING).delete()
    server.sign_up("Nines", "Mo Reed", "Ned Reed")
    for name, cents in (("Aces", 200), ("Kings", 400), ("Queens", 800), ("Nines", 1600)):
        server.collect(name, cents)
    server.remove("Aces")
    server.remove("Nines")
    server.do(attendance.withdraw, server.team("Kings"))
    laptop.remove("Queens")

    assert "Paid, and not playing" in bring(server, laptop)
    paid = Counter()
    for balance in ledger_of(laptop.event).balances:
        paid[balance.name] += balance.paid
    assert +paid == {"Tens": 3, "Aces": 300, "Kings": 400, "Queens": 800, "Nines": 1600}


@pytest.mark.parametrize("undone", [False, True])
@pytest.mark.parametrize("removed", ["never, but renamed", "before the last file", "since"])
def test_money_that_went_back_there_is_reported_once(removed, undone, fee, server, laptop, bring):
    server.sign_up(*ACES)
    server.collect("Aces", 2000)
    bring(server, laptop)
    if removed == "never, but renamed":
        server.edit("Aces", players=("Abe Cole", "Beatrice Cole"))
    else:
        server.remove("Aces")
    if removed == "before the last file":
        bring(server, laptop, step=[])
    server.do(payments.strike, server.event.ledger.get().pk) if undone else server.give_back("Aces", 2000)
    shown = bring(server, laptop)
    assert re.search(r"Aces( Abe Cole .*)? \$20 was given back or undone there", shown)
    assert shown.count("was given back") == 1
    assert laptop.takings == 2000


def test_a_sign_up_that_was_left_out_does_not_take_a_removed_teams_payment(fee, server, laptop, preview):
    for team in (ACES, KINGS):
        server.sign_up(*team)
        server.collect(team[0], 2000)
    server.remove("Kings")
    page = preview(server, laptop)
    _, payment = re.findall(r'name="step" value="(.+?)"', page.response.text)
    page.press("Bring in", step=[payment])
    assert laptop.takings == 2000
    assert "Paid, and not playing" not in preview(server, laptop).text


def test_a_teams_payment_counts_once_where_the_team_cannot_be_seated(fee, server, laptop, bring):
    for name in ("Yul", "Zora", "Abe"):
        server.sign_up("", name)
    bring(server, laptop)
    laptop.do(check_in.pair_solos, [laptop.solo(name).pk for name in ("Yul", "Abe")], checked_in=False)
    server.do(check_in.pair_solos, [server.solo(name).pk for name in ("Yul", "Zora")], checked_in=False)
    server.collect("Yul & Zora", 1000)
    server.sign_up(*ACES)
    bring(server, laptop, step=[server.team("Yul & Zora").uuid])
    server.do(partners.split, server.team("Yul & Zora"))
    bring(server, laptop)
    assert laptop.takings == 1000


def test_an_unchecked_payment_is_offered_again_and_one_taken_up_is_not(fee, server, laptop, preview, bring):
    server.sign_up(*ACES)
    server.collect("Aces", 2000)
    server.remove("Aces")
    preview(server, laptop).press("Bring in", step=[])
    assert laptop.takings == 0
    bring(server, laptop)
    server.type_in(*ACES, paid=True)
    bring(server, laptop)
    assert (laptop.names, laptop.takings, server.takings) == (["Aces"], 2000, 2000)


@pytest.mark.parametrize("charged", [0, 2000])
@pytest.mark.parametrize("paired", ["there", "here", "both"])
def test_solo_players_who_become_a_team_keep_one_seat_and_what_they_paid(
    paired, charged, server, laptop, bring
):
    for copy in (server, laptop):
        copy.do(fees.set_fee, charged)
    server.sign_up("", "Yul", contact="555-0100")
    server.sign_up("", "Zora")
    server.do(check_in.set_paid, server.solo("Yul"), True)
    bring(server, laptop)
    server.do(check_in.set_paid, server.solo("Zora"), True)
    for copy in {"there": [server], "here": [laptop], "both": [server, laptop]}[paired]:
        copy.do(check_in.pair_solos_by_lot, checked_in=False)

    assert "twice" not in bring(server, laptop)
    (team,) = laptop.event.teams.all()
    assert (sorted(team.players), is_paid(team), team.contact) == (["Yul", "Zora"], True, "555-0100")
    assert (laptop.event.solos.count(), laptop.takings) == (0, charged)


@pytest.mark.parametrize(("there", "here", "takings"), [(2000, 0, 0), (0, 2500, 2500), (2000, 2500, 2000)])
def test_fees_that_differ_are_named(there, here, takings, server, laptop, bring):
    server.do(fees.set_fee, there)
    laptop.do(fees.set_fee, here)
    server.type_in(*ACES, paid=True)
    assert ("The entry fee" in bring(server, laptop)) == bool(there)
    assert (laptop.takings, is_paid(laptop.team("Aces"))) == (takings, not (there and here))


def test_an_older_file_is_refused(server, laptop, preview, bring):
    server.sign_up(*ACES)
    older = server.file()
    server.sign_up(*KINGS)
    bring(server, laptop)
    assert "This one is older" in preview(older, laptop).text


def test_a_second_tab_adds_nothing_twice_and_a_moved_page_keeps_its_choices(server, laptop, preview):
    for team in (ACES, KINGS, QUEENS):
        server.sign_up(*team)
    first, second = preview(server, laptop), preview(server, laptop)
    laptop.type_in(*QUEENS)
    again = first.press("Bring in", step=[server.team("Aces").uuid])
    assert MOVED in again.text and laptop.names == ["Queens"]
    again.press("Bring in")
    assert "sent twice" in again.press("Bring in").text
    assert MOVED in second.press("Bring in").text
    assert laptop.names == ["Queens", "Aces"]


def test_a_preview_from_before_an_erasure_brings_nothing_in(server, laptop, preview, director):
    server.sign_up("", "Yul Ames")
    page = preview(server, laptop)
    erasing.erase_name(director, "Yul Ames")
    assert "That preview is out of date" in page.press("Bring in").text
    assert laptop.names == []


def test_an_export_of_the_first_release_is_read(laptop, bring):
    content = (ROOT / "tests/upgrade/1.0.0/export.json").read_bytes()
    bring(content, laptop)
    given = [team["name"] for team in json.loads(content)["teams"] if not team["withdrawn"]]
    assert sorted(team.name for team in laptop.event.teams.all()) == sorted(given) != []


def test_the_file_is_known_whatever_it_is_called_and_its_gaps_are_named(server, director, preview):
    server.sign_up("<b>Aces</b>", "Abe", "Bea")
    other = Copy(director, teams=0, name="Another Night")
    page = preview(server.file(contacts=False).decode().encode("utf-16"), other, "sign-ups.txt")
    assert "The file is of Winter Spades Night, and this event is Another Night" in page.text
    assert "no contact details" in page.text
    assert "<b>Aces" not in page.response.text
    assert "This is not JSON" in preview(server.file()[:-9], other).text


def test_nothing_is_brought_into_an_event_that_is_over(server, director, preview):
    server.sign_up(*ACES)
    over = Copy(director, "seeded", teams=2)
    over.finish()
    assert "The event is over" in preview(server, over).press("Bring in").text
    assert len(over.names) == 2


def test_an_answer_about_invitations_arrives_and_a_no_here_stands(server, laptop, bring):
    for (name, *players), answer in ((ACES, True), (KINGS, None), (QUEENS, False)):
        server.do(entering.sign_up, Listed(name, tuple(players)), {}, name, TERMS, answer)
    bring(server, laptop)
    server.event.members.filter(name="Abe Cole").update(may_write=False)
    server.event.members.filter(name__in=["Cal Diaz", "Eli Ford"]).update(may_write=True)
    assert "Abe Cole wants no invitations" in bring(server, laptop)
    asked = laptop.event.members.exclude(may_write=None).values_list("name", "may_write")
    assert dict(asked) == {"Abe Cole": False, "Cal Diaz": True, "Eli Ford": False}
