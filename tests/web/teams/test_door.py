"""The door: one person at a time, walk-ups, regulars, and changing partners."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from tests.harness import money
from tests.harness.events import Night
from tests.harness.people import FOUR, night_of, player_of, set_members, team_of
from tournament.domain.namesakes import told_apart
from tournament.models import Event, Member
from tournament.money.models import LedgerLine
from tournament.money.services import accounts
from tournament.queries.stages import draft_of
from tournament.services.draw import draws


@pytest.fixture
def tonight(director):
    return night_of(director, "Tonight", *FOUR)


def person(spades, name):
    return spades.event.members.get(name=name)


def paid(spades, *names):
    return [accounts.charges(spades.event).of(person(spades, name)).paid_cents for name in names]


def door(desk, spades):
    return desk.get(reverse("teams", args=[spades.slug]))


def suggested(desk, spades, typed):
    page = desk.get(reverse("suggest_players", args=[spades.slug]), {"name": typed})
    return [one.player for one in page.context["regulars"]]


def swap(post, spades, leaving, coming):
    one, other = person(spades, leaving), person(spades, coming)
    return post(spades, "swap_partners", one.team_id, leaving=one.pk, coming=other.pk)


def test_those_who_need_something_come_first(tonight, desk):
    money.charge(tonight, "40")
    money.tap(tonight, *tonight.event.teams.exclude(name="Queens"))
    set_members(tonight.event.teams.filter(name="Kings"), checked_in=False)
    tonight.event.members.create(name="Zed")
    page = door(desk, tonight).text
    places = [page.index(f'data-find="{name}') for name in ("Zed", "Queens", "Kings", "Aces", "Jacks")]
    assert places == sorted(places)


def test_a_team_is_checked_in_once_both_of_its_players_are(tonight, post):
    set_members(tonight.event.teams.filter(name="Aces"), checked_in=False)
    tonight.do(draws.draft)
    post(tonight, "team_marks", mark=f"in person {person(tonight, 'Bob Ray').pk}")
    assert draft_of(tonight.event) and not team_of(tonight, "Aces").checked_in
    post(tonight, "team_marks", mark=f"in person {person(tonight, 'Ann Lee').pk}")
    assert team_of(tonight, "Aces").checked_in and not draft_of(tonight.event)
    tonight.draw()
    out = f"out person {person(tonight, 'Ann Lee').pk}"
    assertContains(post(tonight, "team_marks", mark=out), "cannot be checked out")


def test_the_partner_who_paid_is_the_one_named(tonight, post):
    money.charge(tonight, "40")
    page = post(tonight, "team_marks", mark=f"paid person {person(tonight, 'Bob Ray').pk}")
    assertContains(page, "Bob Ray has </span>paid")
    assertContains(page, "Ann Lee pays </span>$20")
    assertContains(page, "Aces pay $20")


def test_a_night_with_no_fee_has_a_paid_mark_and_shows_no_amount(tonight, desk):
    aces = team_of(tonight, "Aces")
    assertContains(door(desk, tonight), f'value="paid {aces.pk}"')
    money.tap(tonight, aces)
    assertContains(door(desk, tonight), f'value="unpaid {aces.pk}"')
    assertNotContains(door(desk, tonight), "$")


def test_a_walk_up_is_here_and_paid_in_one_step(tonight, post):
    money.charge(tonight, "40")
    assertContains(post(tonight, "teams", player_1="Zed", checked_in="on", paid_by="Cash"), "Paid $20")
    assert person(tonight, "Zed").checked_in
    post(tonight, "teams", player_1="Uma", player_2="Vic", paid_by="Cash")
    post(tonight, "teams", player_1="Wes", player_2="Xia")
    assert list(tonight.event.ledger.values_list("cents", flat=True)) == [2000, 4000]


def test_a_chosen_regular_keeps_their_id(tonight, director, desk, post):
    later, ann = Night(director, teams=0, name="Later"), player_of(tonight, "Ann Lee")
    assert suggested(desk, later, "an") == suggested(desk, later, "LEE") == [ann]
    bob = player_of(tonight, "Bob Ray")
    post(later, "teams", player_1="Rob Roy", regular_1=bob, player_2="Ann Lee", regular_2=ann)
    assert player_of(later, "Ann Lee") == ann and player_of(later, "Rob Roy") != bob
    assert suggested(desk, later, "an") == []
    again = post(later, "teams", player_1="Ann Lee", regular_1=ann, same_1="new")
    assertContains(again, "That Ann Lee is already in this event")
    assert not later.event.solos.exists()
    edited = {"name": "Us", "player_1": "Bob Ray", "regular_1": bob, "player_2": "Ann Lee", "regular_2": "x"}
    post(later, "edit_team", later.event.teams.get().pk, **edited)
    assert (player_of(later, "Bob Ray"), player_of(later, "Ann Lee")) == (bob, ann)


def test_only_a_few_of_the_directors_own_players_are_offered(
    tonight, director, desk, post, django_user_model
):
    type(director).objects.filter(pk=director.pk).update(is_superuser=False)
    theirs = night_of(django_user_model.objects.create_user("other"), "Theirs", ("T", "Zoe Ash", "Zak Ash"))
    later, zoe = Night(director, teams=0, name="Later"), player_of(theirs, "Zoe Ash")
    Member.objects.filter(name="Ann Lee").update(erased=True)
    Member.objects.bulk_create(Member(event=tonight.event, name=f"Pat {n}") for n in range(9))
    assert [len(suggested(desk, later, typed)) for typed in ("zo", "ann", "", "%%", "pat")] == [0, 0, 0, 0, 6]
    post(later, "teams", player_1="Zoe Ash", regular_1=zoe)
    assert player_of(later, "Zoe Ash") != zoe


def test_money_contacts_and_check_in_follow_a_swap(tonight, post):
    money.charge(tonight, "40")
    money.tap(tonight, team_of(tonight, "Aces"))
    tonight.event.teams.filter(name="Aces").update(shared_contact="555-0100")
    tonight.event.teams.filter(name="Kings").update(name="Cy Fox & Di Orr")
    tonight.event.members.filter(name="Ann Lee").update(contact="555-0199")
    tonight.event.members.filter(name="Di Orr").update(checked_in=False)
    swap(post, tonight, "Bob Ray", "Di Orr")
    aces, other = team_of(tonight, "Aces"), team_of(tonight, "Cy Fox & Bob Ray")
    assert (aces.players, aces.contact, aces.checked_in) == (["Ann Lee", "Di Orr"], "555-0199", False)
    assert (other.contact, other.checked_in) == ("555-0100", True)
    assert (money.sole_payer(aces), money.sole_payer(other)) == ("Ann Lee", "Bob Ray")
    assert money.totals(tonight)[:3] == (40, 120, 0)


def test_a_swap_with_a_waiting_player(tonight, post):
    tonight.event.members.create(name="Zed")
    swap(post, tonight, "Ann Lee", "Zed")
    assert team_of(tonight, "Aces").players == ["Zed", "Bob Ray"]
    assert [one.name for one in tonight.event.solos] == ["Ann Lee"]


@pytest.mark.parametrize(
    ("anns", "together", "each"),
    [
        (0, [4000], [2000, 2000]),
        (2000, [2000], [2000, 2000]),
        (0, [1001, 500], [750, 751]),
        (0, [5000, -1000], [2000, 2000]),
        (3000, [500], [3000, 500]),
        (3000, [-1000], [2000, 0]),
    ],
)
def test_a_split_shares_out_what_the_team_paid(tonight, post, anns, together, each):
    money.charge(tonight, "40")
    aces = team_of(tonight, "Aces")
    payments = [*[(person(tonight, "Ann Lee"), anns)] * bool(anns), *((aces, cents) for cents in together)]
    for payment in payments:
        tonight.do(accounts.record, [payment], LedgerLine.Kind.FEE)
    post(tonight, "split_team", aces.pk)
    assert [one.name for one in tonight.event.solos] == ["Ann Lee", "Bob Ray"]
    assert paid(tonight, "Ann Lee", "Bob Ray") == each
    assert money.books(tonight).ledger.in_hand == sum(each)
    assert not tonight.event.accounts.exclude(removed_name="").exists()


def test_a_teams_own_price_is_halved(tonight, post):
    money.charge(tonight, "40")
    tonight.do(accounts.set_own_fees, [(team_of(tonight, "Aces"), 0)])
    swap(post, tonight, "Ann Lee", "Cy Fox")
    fees = [
        accounts.charges(tonight.event).of(team_of(tonight, name)).fee_cents for name in ("Aces", "Kings")
    ]
    assert fees == [2000, 2000]


def test_partners_are_fixed_by_the_draw(tonight, post):
    assertContains(swap(post, tonight, "Ann Lee", "Bob Ray"), "who are not partners")
    tonight.draw()
    assertContains(swap(post, tonight, "Ann Lee", "Cy Fox"), "have not been drawn")
    assertContains(post(tonight, "split_team", team_of(tonight, "Aces").pk), "cannot be split")
    assert team_of(tonight, "Aces").players == ["Ann Lee", "Bob Ray"]


def test_namesakes_are_told_apart(tonight, desk):
    people = [("Al", "with Bo"), ("AL", "with Cy"), ("Di", "with Ed"), ("Jo", "with Mo"), ("Jo", "with Mo")]
    assert told_apart(people) == ["Al (with Bo)", "AL (with Cy)", "Di", "Jo (1)", "Jo (2)"]
    for _ in range(2):
        tonight.event.members.create(name="Mike")
    for page in (door(desk, tonight), desk.get(f"/desk/{tonight.slug}/teams/{team_of(tonight, 'Aces').pk}/")):
        assertContains(page, "Mike (signed up 2nd)")
    tonight.event.members.create(name="Ann Lee")
    assertContains(door(desk, tonight), "Ann Lee (with Bob Ray)")


@pytest.mark.parametrize(("days_away", "here"), [(0, True), (30, False)])
def test_teams_that_are_entered_before_the_day_are_not_checked_in(tonight, desk, days_away, here):
    today = timezone.now().astimezone(tonight.event.zone).date()
    Event.objects.update(date=today + timedelta(days=days_away))
    assert door(desk, tonight).context["form"]["checked_in"].value() is here
    pasted = desk.post(reverse("roster", args=[tonight.slug]), {"pasted": "Owls - Ola & Pat"})
    assert pasted.context["checked_in"] is here
