"""What a player's page keeps to itself, and erasure."""

import json
from pathlib import Path
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection
from django.urls import get_resolver, reverse
from django.utils import timezone

from scoring import Refusal
from tests.harness.busy_event import as_file, saved
from tests.harness.people import FOUR, game_of, night_of, player_of, team_of
from tests.harness.room_scenes import snapshot_of
from tests.harness.routes import address, walk
from tests.harness.seasons import season_with, totals
from tests.harness.tabs import open_tab
from tournament import hooks
from tournament.domain.rosters.values import Listed
from tournament.models import Entrant, Event, Member
from tournament.seasons.models import Season
from tournament.services.draw import rulings
from tournament.services.event import screens
from tournament.services.host import backups
from tournament.services.players import erasing, identity, stored_text, substitutes
from tournament.services.teams import attendance, check_in, entering, sign_ups, teams
from tournament.transfer.loading.event import load_event
from tournament.web.live.topics import OneTeam

NAME, PHONE = "Zoë Quillfeather", "555-867-5309"
TRACES = ("zoë", r"zo\u00eb", "feather", PHONE, "ziggy")


def traces_in(text):
    return [trace for trace in TRACES if trace in text.lower()]


def in_the_database():
    found = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            found += [(table, row) for row in cursor.fetchall() if traces_in(" ".join(map(str, row)))]
    return found


def test_the_public_sees_only_listed_nights_that_were_played(desk, client, director):
    nights = [
        night_of(director, name, *FOUR) for name in ("Open Night", "Secret Night", "Next Week", "Casual")
    ]
    identity.merge(director, [[player_of(each, "Ann Lee") for each in nights]])
    for each in (nights[0], nights[1], nights[3]):
        each.draw()
        each.finish_round()
        each.event.teams.update(shared_contact=PHONE)
    Event.objects.filter(pk=nights[1].id).update(unlisted=True)
    Event.objects.filter(pk=nights[3].id).update(casual=True)
    ann = player_of(nights[0], "Ann Lee")
    words = ("Open Night", "Secret Night", "Next Week", "Casual", PHONE, "Nights played 1", "Nights played 2")

    def told(viewer, route, player=ann):
        return [word for word in words if word in open_tab(viewer, route, None, player).text]

    assert told(client, "public_player") == told(desk, "public_player") == ["Open Night", "Nights played 1"]
    assert told(desk, "player") == ["Open Night", "Secret Night", "Next Week", PHONE, "Nights played 2"]
    unknown, unlisted = (
        client.get(reverse("public_player", args=[each]))
        for each in (uuid4(), player_of(nights[1], "Bob Ray"))
    )
    pages = [
        (each.status_code, each.text.replace(each.request["PATH_INFO"], "")) for each in (unlisted, unknown)
    ]
    assert pages[0] == pages[1]


@pytest.fixture
def everywhere(desk, director):
    """Four events, with her name in every place that can hold one."""
    if connection.vendor == "sqlite":
        # Debian's SQLite wipes what is overwritten. Others do not.
        connection.cursor().execute("PRAGMA secure_delete=OFF")
    first = night_of(director, "Week 1", ("Zoë & Bob", "Zoë Quilfeather", "Bob Ray"), *FOUR[1:])
    team = team_of(first, "Zoë & Bob")
    first.do(
        teams.edit, team, Listed("Quillfeather / Ray", (NAME, "Bob Ray"), contact=f"{PHONE}, bob@example.org")
    )
    first.draw()
    game = game_of(first, team.name)
    first.finish_round()
    first.do(substitutes.substitute, team_of(first, team.name), 1, "Sue Sub")
    first.do(screens.announce, f"{NAME.upper()}, your car's lights are on. Ziggy!")
    first.do(rulings.give_wins, team, 1, f"{NAME} bought a round")
    first.do(attendance.withdraw, team_of(first, "Jacks"), f"They drove {NAME} home. Call {PHONE}")
    first.event.operations.create(
        key=str(uuid4()), at=timezone.now(), by="Table 1", outcome="kept", open=True,
        reason=f"{team} moved on.",
        text=json.dumps({"id": str(uuid4()), "kind": "judge", "teams": {"a": team.name, "b": "Kings"}}),
    )  # fmt: skip
    with first.writing() as change:
        change.log("settings", "Changed.", before={"note": [NAME]}, after=f"for {team}")
    first.event.games.filter(pk=game.pk).update(note=f"{team} have met them.", void_because=f"{NAME} asked")
    Entrant.objects.filter(team=team).update(ruled_because=f"{NAME} cut the higher card")
    first.event.tables.filter(number=1).update(name=NAME)
    Event.objects.filter(pk=first.id).update(description=f"Cake by {NAME}.")
    first.event.accounts.create(removed_name=NAME)
    first.event.ledger.create(at=timezone.now(), who="director", kind="other", cents=500, note=f"From {NAME}")

    second = night_of(director, "Week 2", (f"{NAME} & Cy Fox", NAME, "Cy Fox"), FOUR[2], format="seeded")
    second.finish()
    identity.merge(director, [[player_of(first, NAME), player_of(second, NAME)]])
    third = night_of(director, "Week 3", ("Gone", NAME, "Di Orr"), ("Typed Over", NAME, "Ed Kim"))
    third.do(
        teams.edit, team_of(third, "Typed Over"), Listed("Typed Over", ("Al Um", "Ed Kim"), contact=PHONE)
    )
    third.do(teams.remove, [team_of(third, "Gone")])
    fourth = night_of(director, "Week 4")
    fourth.do(teams.add_solos, [Listed("", (NAME,), contact=PHONE)])
    season = Season.objects.create(slug="fall", name="Fall", owner=director)
    for each in (first, second):
        season.nights.create(event=each.event)
    known = {"game_id": game.pk, "team_id": team.pk, "player": player_of(first, NAME)}
    return [first, second, third, fourth], known


def pages(desk, nights, known):
    routes = [route for route, _ in walk(get_resolver().url_patterns)]
    paths = {address(route, {**known, "slug": each.slug}) for route in routes for each in nights[:2]}
    paths |= {f"/desk/{each.slug}/{page}/" for each in nights for page in ("teams", "log")}
    paths |= {f"/desk/{nights[0].slug}/downloads/{sheet}.csv" for sheet in ("standings", "games", "hands")}
    paths |= {
        address(route, {"slug": "fall", "season_slug": "fall"}) for route in routes if "season" in route
    }
    paths.add("/s/fall/")
    answers = {path: desk.get(path) for path in sorted(paths)}
    return [path for path, answer in answers.items() if traces_in(answer.getvalue().decode(errors="replace"))]


@pytest.mark.django_db(transaction=True)
def test_erasing_leaves_the_name_in_no_table_and_on_no_page(desk, director, everywhere, settings, tmp_path):
    """Outside a transaction, so that every cache is in use, and has been filled."""
    settings.DATA_DIR = tmp_path
    nights, known = everywhere

    def results():
        games = [
            list(each.event.games.values_list("a", "b", "score_a", "score_b", "winner")) for each in nights
        ]
        return games, [(row.team, row.place, row.wins) for row in nights[0].standings()]

    before, revisions = results(), [each.event.revision for each in nights]
    naming_her = pages(desk, nights, known)
    assert len(naming_her) > 30
    assert {"/s/fall/", f"/p/{known['player']}/"} <= set(naming_her)
    assert len({table for table, _ in in_the_database()}) >= 11

    page = open_tab(desk, "erase_player", None, known["player"]).press("Erase for good", also="Ziggy")
    assert "Backups, exports and printouts that were made before now still have the name." in page.text
    assert in_the_database() == []
    assert pages(desk, nights, known) == []
    assert results() == before
    assert [each.event.revision for each in nights] == [revision + 1 for revision in revisions]
    assert [each.event.log.last().kind for each in nights] == ["erased"] * 4
    assert team_of(nights[0], "Erased player 1 / Ray").members.get(number=2).name == "Bob Ray"
    if connection.vendor == "sqlite":
        assert b"feather" not in Path(backups.take(backups.Reason.ASKED).path).read_bytes()
    loaded = load_event(director, as_file(saved(nights[0]))).event
    assert Member.objects.get(team__event=loaded, erased=True).player == known["player"]


def test_every_column_of_text_is_scrubbed_or_known_to_hold_no_players_name():
    scrubbed = {
        (model.__name__, name)
        for model, _, columns in stored_text.COLUMNS + hooks.text_columns
        for name in columns
    }
    others = {
        # `erasing` writes these itself.
        "Member": "name former_names apart_from contact signed_up_from agreed_terms",
        "Team": "name shared_contact",
        # The page says that the first five stay.
        "Event": "name slug venue payment_link terms format time_zone bidding_order moved_to",
        "Game": "bracket series depth a_from b_from rules start bids winner ended_by forfeited went_on"
        " lineup_a lineup_b",
        "Stage": "name rules round_rules options timing",
        **{"Entry": "data", "Table": "code", "LogLine": "kind", "Operation": "key", "LedgerLine": "who"},
    }
    assert [
        (model.__name__, field.name)
        for model in apps.get_app_config("tournament").get_models()
        if model.__name__ in others
        or any(model is listed for listed, _, _ in stored_text.COLUMNS + hooks.text_columns)
        for field in model._meta.fields
        if field.get_internal_type() in ("CharField", "TextField", "JSONField") and not field.choices
        if (model.__name__, field.name) not in scrubbed
        and field.name not in others.get(model.__name__, "").split()
    ] == []


def test_erasing_spares_namesakes_and_longer_names(director):
    lineups = (("Aces", "Ann", "Bob Ray"), ("Ann & Cy", "Ann", "Cy Fox"), ("Queens", "Mary Ann", "Ann Lee"))
    tonight, other = (night_of(director, name, *lineups) for name in ("Week 1", "Week 2"))
    untouched = other.log(), other.event.revision
    erasing.erase(director, team_of(tonight, "Aces").members.get(seat=1).player)
    assert [(team.name, *team.players) for team in tonight.event.teams.all()] == [
        ("Aces", "Erased player 1", "Bob Ray"),
        *lineups[1:],
    ]
    log = " ".join(tonight.log())
    for team in (
        "Aces (Erased player 1 & Bob Ray)",
        "Ann & Cy (Ann & Cy Fox)",
        "Queens (Mary Ann & Ann Lee)",
    ):
        assert team in log
    assert (other.log(), other.event.revision) == untouched


def test_both_players_of_a_team_with_long_names_can_be_erased(director):
    one, other = "Wolfeschlegelsteinhausenbergerdorff Quill", "Jo " + "Y" * 50
    tonight = night_of(
        director, "Week 1", (f"{one[:28]} & {other[:28]}", one, other), ("Al Bo " * 9 + "x", "Al Bo")
    )
    for name in (one, other, "Al Bo"):
        erasing.erase(director, player_of(tonight, name))
    assert [team.name for team in tonight.event.teams.all()] == [
        "Erased player 1 & Erased player 2",
        "Team 2",
    ]


def test_a_director_erases_only_in_their_own_events(director, django_user_model):
    organizer = django_user_model.objects.create_user("organizer", is_staff=True)
    theirs, hosts = night_of(organizer, "Theirs", FOUR[0]), night_of(director, "The host's", FOUR[0])
    [ann] = identity.merge(director, [[player_of(each, "Ann Lee") for each in (theirs, hosts)]])
    erasing.erase(organizer, ann)
    assert [team_of(each, "Aces").players[0] for each in (theirs, hosts)] == ["Erased player 1", "Ann Lee"]


def test_a_stand_in_does_not_lead_to_the_name_in_another_directors_event(client, director, django_user_model):
    organizer = django_user_model.objects.create_user("organizer", is_staff=True)
    theirs, hosts = night_of(organizer, "Theirs", *FOUR[:2]), night_of(director, "Later", *FOUR[:2])
    [ann] = identity.merge(director, [[player_of(each, "Ann Lee") for each in (theirs, hosts)]])
    for each in (theirs, hosts):
        each.finish()
    client.force_login(organizer)
    assert "Erased. Their results stand" in open_tab(client, "erase_player", None, ann).press("Erase").text
    assert "Ann Lee" not in open_tab(client, "public_player", None, player_of(theirs, "Erased player 1")).text
    assert player_of(theirs, "Erased player 1") == ann
    assert "The record of Ann" not in open_tab(client, "public_team", hosts, team_of(hosts, "Aces")).text
    lines = totals(season_with(director, theirs, hosts))
    assert (lines["Erased player 1"], "Ann Lee" in lines) == (lines["Bob Ray"], False)


def test_someone_on_no_team_is_erased_by_name(desk, director):
    tonight = night_of(director, "Week 1", FOUR[0])
    tonight.do(teams.add_solos, [Listed("", (NAME,), contact=PHONE)])
    page = open_tab(desk, "erase_name")
    assert "One word could be anyone" in page.press("Erase", erased="Zoë").text
    assert "None of your events has that name" in page.press("Erase", erased="No Body").text
    assert "erased from 1 event." in page.press("Erase", erased=NAME).text
    assert in_the_database() == []
    with pytest.raises(Refusal, match="is on a team"):
        erasing.erase_name(director, "ann lee")


def test_a_teams_page_links_to_the_records_of_regulars_alone(client, director):
    played, unlisted, tonight = (night_of(director, name, *FOUR) for name in ("Week 1", "Secret", "Week 2"))
    for earlier, name in ((played, "Ann Lee"), (unlisted, "Bob Ray")):
        earlier.draw()
        identity.merge(director, [[player_of(earlier, name), player_of(tonight, name)]])
    Event.objects.filter(pk=unlisted.id).update(unlisted=True)
    page = open_tab(client, "public_team", tonight, team_of(tonight, "Aces")).text
    assert ("The record of Ann Lee" in page, "The record of Bob Ray" in page) == (True, False)


@pytest.mark.parametrize("why", ["hidden", "held"])
def test_a_sign_ups_page_and_stream_name_nobody_until_the_desk_has_seen_them(client, director, why):
    tonight = night_of(director, "Week 1", FOUR[0])
    tonight.do(sign_ups.set_open, True)
    tonight.do(sign_ups.set_hidden, why == "hidden")
    tonight.do(entering.sign_up, Listed("Ziggy's", (NAME, "Cy Fox")), {}, "a phone")
    tonight.event.teams.filter(name="Ziggy's").update(on_hold=why == "held")
    team = team_of(tonight, "Ziggy's")

    def shown():
        page = client.get(reverse("public_team", args=[tonight.slug, team.pk]))
        assert page["X-Robots-Tag"] == "noindex"
        pieces = OneTeam(team.pk).pieces(snapshot_of(tonight), "")
        return page.text, " ".join(map(str, pieces.values()))

    assert all("Check in at the desk" in each and not traces_in(each) for each in shown())
    tonight.do(check_in.set_checked_in, [team], True)
    assert all(NAME in each for each in shown())


@pytest.mark.parametrize("why", ["hidden", "held", "waiting"])
def test_no_public_page_names_an_unseen_sign_up_or_invites_search_engines(client, director, why):
    tonight = night_of(director, "Week 1", *FOUR[:2])
    season = season_with(director, tonight)
    tonight.do(sign_ups.set_open, True)
    tonight.do(sign_ups.set_hidden, why == "hidden")
    tonight.do(entering.sign_up, Listed("Ziggy's", (NAME, "Ed Kim")), {}, "a phone")
    tonight.do(entering.sign_up, Listed("", ("Al Featherby",)), {}, "a phone")
    for rows in (tonight.event.teams.filter(name="Ziggy's"), tonight.event.solos):
        rows.update(on_hold=why != "hidden", waiting_since=timezone.now() if why == "waiting" else None)
    known = {"team_id": team_of(tonight, "Ziggy's").pk, "player": player_of(tonight, NAME)}
    routes = [route for route, _ in walk(get_resolver().url_patterns)]
    paths = {
        address(route, {**known, "slug": season.slug if "/s/" in route else tonight.slug})
        for route in routes
        if route.startswith(("/e/", "/s/", "/p/", "/api/v1/events"))
    }
    for step in (tonight.event.refresh_from_db, tonight.finish):
        step()
        answers = {path: client.get(path) for path in ("/", *paths)}
        texts = {path: each.getvalue().decode(errors="replace") for path, each in answers.items()}
        assert [path for path, text in texts.items() if traces_in(text)] == []
        assert sum("Aces" in text for text in texts.values()) >= 3
        assert {each["X-Robots-Tag"] for each in answers.values()} == {"noindex"}
