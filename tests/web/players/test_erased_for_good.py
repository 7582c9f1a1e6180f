"""An erasure outlasts every way in which older data can come back."""

import json
from datetime import timedelta
from functools import partial
from io import BytesIO
from pathlib import Path
from zlib import crc32

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from tests.harness.busy_event import as_file, saved
from tests.harness.people import FOUR, night_of, player_of, team_of
from tests.harness.seasons import season_with
from tests.harness.tabs import Tab
from tournament.domain.rosters.values import Listed
from tournament.domain.scrubbing import team_without
from tournament.infra import erasures, health, jobs
from tournament.models import Event, Member
from tournament.queries.lineups import games_of_team
from tournament.seasons import loading
from tournament.server.serving.database import bring_up_to_date
from tournament.services.event import screens
from tournament.services.event.events import delete_event
from tournament.services.host import backups
from tournament.services.host.repair import repair
from tournament.services.host.restore import restore
from tournament.services.players import erasing, identity, substitutes
from tournament.services.teams import teams
from tournament.transfer.loading.event import check_export, load_event, staged
from tournament.transfer.loading.sign_ups import sign_ups_in

pytestmark = pytest.mark.django_db(transaction=True)
DEE, PHONE = "Dee Quillfeather", "555-867-5309"
HERS = Listed("Quillfeather & Ray", (DEE, "Bob Ray"), contacts=(PHONE, "555-222-0101"))


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def back_up():
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite has Spadework's own backups.")
    return backups.take(backups.Reason.ASKED)


def stored():
    if connection.vendor == "sqlite":
        return back_up().path.read_bytes()
    return repr([list(model._base_manager.values_list()) for model in apps.get_models()]).encode()


def traces():
    written = stored() + erasures.path().read_bytes()
    return [each for each in ("Quillfeather", PHONE, "Ziggy", "Dee ") if each.encode() in written]


def with_dee(director, name="Week 1"):
    night = night_of(director, name, *FOUR[1:])
    night.do(teams.add, [HERS], checked_in=True)
    night.do(screens.announce, f"Ziggy, call {PHONE}")
    return night


def repaired(backup):
    health.state.damage = health.Fault.DAMAGED
    repair(backup, "director")


@pytest.mark.parametrize("way_back", ["restore", "repair", "load", "season", "by hand"])
def test_she_stays_erased_though_the_copy_knew_her_by_other_ids(desk, director, way_back):
    first, second = with_dee(director), with_dee(director, "Week 2")
    backup = None if way_back in ("load", "season") else back_up()
    file = as_file(saved(second, contacts=True))
    season = season_with(director, first)
    season.nights.create(event=second.event)
    season_file = desk.get(f"/seasons/{season.slug}/file/?contacts=on").getvalue()
    [dee] = identity.merge(director, [[player_of(each, DEE) for each in (first, second)]])
    erasing.erase(director, dee, also=["Ziggy"])
    assert traces() == []
    if way_back == "restore":
        restore(backup, "director")
    elif way_back == "repair":
        repaired(backup)
    elif way_back == "load":
        load_event(director, file)
    elif way_back == "season":
        first.do(delete_event)
        with loading.staged(director, BytesIO(season_file)) as ready:
            assert len(loading.open_season(director, ready).loaded) == 1
    else:
        backups.sqlite_files.copy(backup.path, Path(connection.settings_dict["NAME"]), in_use=True)
        bring_up_to_date()
    assert traces() == []
    assert {*Member.objects.filter(name="Bob Ray").values_list("contact", flat=True)} == {"555-222-0101"}
    assert Member.objects.filter(name="Erased player 1", erased=True).count() == Event.objects.count()


def test_two_who_were_removed_and_then_erased_by_name_stay_erased(director):
    night = with_dee(director)
    night.do(screens.announce, "")
    backup = back_up()
    night.do(teams.remove, [team_of(night, HERS.name)])
    for name in (DEE, "Bob Ray"):
        erasing.erase_name(director, name)
    restore(backup, "director")
    assert night.event.teams.last().players == ["Erased player 1", "Erased player 2"]
    assert traces() == ["Ziggy"]


def test_a_night_that_was_deleted_first_comes_back_without_her(director):
    first, second = with_dee(director), with_dee(director, "Week 2")
    [dee] = identity.merge(director, [[player_of(each, DEE) for each in (first, second)]])
    backup = back_up()
    first.do(delete_event)
    erasing.erase(director, dee)
    restore(backup, "director")
    assert (traces(), Event.objects.count()) == (["Ziggy"], 2)


def test_a_restore_spares_whoever_had_her_row_before_and_her_own_return(director):
    night = night_of(director, "Week 1", ("Aces", "Al Um", "Bob Ray"))
    before = back_up()
    night.do(teams.edit, team_of(night, "Aces"), Listed("Aces", (DEE, "Bob Ray")))
    erasing.erase(director, player_of(night, DEE))
    night.do(teams.add_solos, [Listed("", (DEE,))])
    after = back_up()
    restore(before, "director")
    assert team_of(night, "Aces").players == ["Al Um", "Bob Ray"]
    restore(after, "director")
    assert [one.name for one in night.event.solos] == [DEE]


def test_a_start_spares_whoever_is_typed_in_after_the_erasure(director):
    night = night_of(director, "Week 1", ("Queens", "Mary Ann", "Cy Fox"), ("Aces", "Ann", "Bob Ray"))
    erasing.erase(director, player_of(night, "Ann"))
    night.do(teams.edit, team_of(night, "Aces"), Listed("Aces", ("Ann", "Bob Ray")))
    bring_up_to_date()
    assert team_of(night, "Aces").players == ["Ann", "Bob Ray"]


def test_a_restore_does_not_carry_a_directors_erasure_into_anothers_event(director, django_user_model):
    organizer = django_user_model.objects.create_user("organizer", is_staff=True)
    theirs, hosts = with_dee(organizer), with_dee(director, "Week 2")
    [dee] = identity.merge(director, [[player_of(each, DEE) for each in (theirs, hosts)]])
    backup = back_up()
    erasing.erase(organizer, dee)
    restore(backup, "director")
    assert [one.name for one in Member.objects.filter(player=dee)] == ["Erased player 1", DEE]


def test_a_file_of_sign_ups_has_her_stand_in(director):
    night = with_dee(director)
    file = as_file(saved(night, contacts=True))
    erasing.erase(director, player_of(night, DEE))
    read = repr(sign_ups_in(check_export(file), night.event, "director"))
    kept = ["Erased player 1 & Ray", "555-222-0101"]
    assert [each for each in ("Quill", PHONE, *kept) if each in read] == kept


def elsewhere(night):
    """The file of a night that another computer has, and this one never had."""
    file = as_file(saved(night, contacts=True))
    night.do(delete_event)
    return file


def names_in(file, into):
    entries = sign_ups_in(check_export(file), into.event, "director").entries
    return [one.name for entry in entries for one in entry.people]


@pytest.mark.parametrize("way_back", ["restore", "load", "sign-ups"])
def test_she_stays_erased_where_she_was_entered_separately(director, way_back):
    there = with_dee(director, "There")
    backup, file = back_up() if way_back == "restore" else None, elsewhere(there)
    here = with_dee(director)
    erasing.erase(director, player_of(here, DEE), also=["Ziggy"])
    if way_back == "sign-ups":
        assert names_in(file, here)[-2:] == ["Erased player 1", "Bob Ray"]
        return
    restore(backup, "director") if way_back == "restore" else load_event(director, file)
    team = Event.objects.get(name="There").teams.last()
    assert (team.name, team.contact, traces()) == ("Erased player 1 & Ray", "555-222-0101", [])


def test_one_who_was_removed_first_is_in_no_file_of_sign_ups(director):
    night = with_dee(director)
    file = as_file(saved(night, contacts=True))
    night.do(teams.remove, [team_of(night, HERS.name)])
    erasing.erase_name(director, DEE)
    read = repr(sign_ups_in(check_export(file), night.event, "director"))
    assert [each for each in ("Quill", PHONE, "Bob Ray") if each in read] == ["Bob Ray"]


def test_a_file_keeps_a_namesake_and_whoever_came_after_the_erasure(director):
    theirs = ("Aces", DEE, "Al Um")
    separately = elsewhere(night_of(director, "There", theirs, ("Kings", DEE, "Bob Ray")))
    here, later = night_of(director, "Here", theirs, ("Kings", DEE, "Bob Ray")), night_of(director, "Later")
    same_ids = as_file(saved(here))
    erasing.erase(director, team_of(here, "Kings").seated[0].player)
    later.do(teams.add_solos, [Listed("", (DEE,))])
    left = [DEE, "Al Um", "Erased player 1", "Bob Ray"]
    assert names_in(separately, here) == left
    here.do(delete_event)
    assert [one.name for one in load_event(director, same_ids).event.members.all()] == left
    assert load_event(director, elsewhere(later)).event.solos.get().name == DEE


@pytest.mark.parametrize(
    "newcomer", [Listed("Newbies", (DEE, "Tom Vu")), Listed("", (DEE,))], ids=["team", "solo"]
)
@pytest.mark.parametrize("old_one_left", [False, True])
def test_a_new_person_of_her_name_signs_up_there_after_the_erasure(director, newcomer, old_one_left):
    there = with_dee(director, "There")
    there.now = timezone.now() + timedelta(days=1)
    if old_one_left:
        there.do(teams.remove, [team_of(there, HERS.name)])
    there.do(partial(teams.add, checked_in=False) if newcomer.name else teams.add_solos, [newcomer])
    file, here = elsewhere(there), with_dee(director)
    erasing.erase(director, player_of(here, DEE))
    expected = ["Erased player 1"] if old_one_left else ["Erased player 1", DEE]
    assert [name for name in names_in(file, here) if name in (DEE, "Erased player 1")] == expected


def test_a_namesake_on_another_team_of_her_file_is_someone_else(director):
    night = with_dee(director)
    night.do(teams.add, [Listed("Aces", (DEE, "Al Um"))], checked_in=True)
    file = as_file(saved(night))
    night.do(teams.remove, [team_of(night, "Aces")])
    erasing.erase(director, player_of(night, DEE))
    assert names_in(file, night)[-4:] == ["Erased player 1", "Bob Ray", DEE, "Al Um"]


def test_a_first_name_is_anyones_and_another_directors_file_is_theirs(director, django_user_model):
    organizer = django_user_model.objects.create_user("organizer", is_staff=True)
    file = elsewhere(night_of(director, "There", ("Aces", "Ann", DEE)))
    night = night_of(organizer, "Here", ("Aces", "Ann", DEE))
    for name in ("Ann", DEE):
        erasing.erase(organizer, player_of(night, name))
    loaded = [load_event(user, file).event.teams.get().players for user in (organizer, director)]
    assert loaded == [["Ann", "Erased player 2"], ["Ann", DEE]]


def test_a_load_never_writes_her_name(director):
    night = with_dee(director)
    night.draw()
    night.finish_round()
    night.do(substitutes.substitute, team_of(night, HERS.name), 2, "Sue Sub")
    file, written = as_file(saved(night, contacts=True)), []
    erasing.erase(director, player_of(night, DEE), also=["Ziggy"])

    def noting(run, sql, values, *rest):
        written.append(repr(values))
        return run(sql, values, *rest)

    with connection.execute_wrapper(noting):
        team = load_event(director, file).event.teams.last()
    assert [each for each in ("Quill", "Ziggy", PHONE, "Bob Ray") if each in " ".join(written)] == ["Bob Ray"]
    assert team.players_in(games_of_team(team).first()) == ["Erased player 1", "Bob Ray"]


@pytest.mark.parametrize("known_by", ["player", "row", "log"])
def test_a_record_that_release_1_2_0_wrote_still_holds(director, known_by):
    night = with_dee(director)
    dee, line = night.event.members.get(name=DEE), night.event.log.get(sentence__contains=DEE)
    row, number = dee.uuid.hex, night.event.log.filter(at=line.at, pk__lt=line.pk).count()
    from_end = len(line.sentence.partition(DEE)[2]) + 1
    mention = [night.event.created_at.isoformat(), line.at.isoformat(), number, from_end, len(DEE)]
    ids = {"player": [dee.player.hex], "row": [f"{row}{crc32((row + DEE.lower()).encode()) % 256:02x}"]}
    lines = [
        {"stand_in": "Erased player 7", "ids": ["0" * 32], "mentions": []},
        {
            "stand_in": "Erased player 7",
            "ids": ids.get(known_by, []),
            "mentions": [mention] * (known_by == "log"),
        },
    ]
    file = as_file(saved(night, contacts=True))
    erasures.path().write_text("".join(f"\n{json.dumps(each)}" for each in lines))
    bring_up_to_date()
    load_event(director, file)
    assert (traces(), Member.objects.filter(name="Erased player 7").count()) == (["Ziggy"], 2)


def test_no_backup_holds_what_a_load_left(director):
    night = with_dee(director)
    file = as_file(saved(night, contacts=True))
    with staged(check_export(file)):
        erasing.erase(director, player_of(night, DEE), also=["Ziggy"])
        assert Event.with_unfinished.count() == 1
    with staged(check_export(file)):
        assert (traces(), Event.with_unfinished.count()) == ([], 2)


def test_no_download_or_cached_page_keeps_her(director):
    night, job = with_dee(director), jobs.Job("done", director.pk, "", "", "", download_name="export.json")
    jobs.create(job)
    job.finish()
    cache.set("page", DEE)
    erasing.erase(director, player_of(night, DEE))
    assert (job.file.exists(), cache.get("page")) == (False, None)


@pytest.mark.parametrize(
    ("team", "becomes"),
    [
        *[(name, name) for name in ("King Cobras", "The Sun King", "Kings")],
        ("King & Ray", "X & Ray"),
        ("King-Ray", "X-Ray"),
        ("Dee K. and Bob R.", "X K. and Bob R."),
        ("Dee's Crew", "X's Crew"),
        ("Team King", "Team X"),
        ("Dee King Cobras", "X Cobras"),
    ],
)
def test_a_teams_name_changes_only_where_it_names_her(team, becomes):
    assert team_without(team, {"Dee King"}, ["Bob Ray"], "X", ["Bob Ray"]) == becomes


def test_her_own_lines_lose_her_first_name_and_her_partner_keeps_his_contact(director):
    night = night_of(director, "Week 1", ("Jacks", "Dee Orr", "Hal Roe"))
    cobras = Listed("King Cobras", ("Dee King", "Bob Ray"), contact=f"{PHONE}, bob@example.org")
    night.do(teams.add, [cobras], checked_in=True)
    event = night.event
    for name in ("Dee King", "Dee Orr"):
        account = event.accounts.create()
        event.members.filter(name=name).update(account=account)
        account.lines.create(event=event, at=timezone.now(), kind="fee", cents=2000, note="Venmo to Dee")
    erasing.erase(director, player_of(night, "Dee King"))
    assert [line.note for line in event.ledger.all()] == ["Venmo to Erased player 1", "Venmo to Dee"]
    assert team_of(night, "King Cobras").contact == "bob@example.org"
    assert "King Cobras (Erased player 1 & Bob Ray)" in " ".join(night.log())


def test_the_restore_page_does_not_say_that_an_erasure_would_be_undone(desk, director):
    director.is_superuser = True
    director.save()
    night, backup = with_dee(director), back_up()
    erasing.erase(director, player_of(night, DEE))
    assert "no change to undo" in desk.get(f"/host/backups/{backup.path.name}/restore/").text


def test_the_page_says_which_of_two_namesakes_it_erases(desk, director):
    night = night_of(director, "Week 1", ("Aces", DEE, "Al Um"), ("Kings", DEE, "Bob Ray"))
    page = Tab(desk, desk.get(f"/players/{team_of(night, 'Kings').seated[0].player}/erase/"))
    assert f"Last entered in Week 1, on Kings. Another {DEE} is in Week 1, on Aces," in page.text
