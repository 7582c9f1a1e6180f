"""A restore never widens access, and never locks the host out."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User

from tests.harness.events import hand
from tournament.infra.clock_watch import Leap
from tournament.models import Device, Event, FormerAccess, Invitation, SavedRules, Staff
from tournament.services.event import events, staff
from tournament.services.games import clock_jumps
from tournament.services.host import backups
from tournament.services.host.backups import Reason
from tournament.services.host.restore import restore
from tournament.services.tablet import devices

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def roles():
    return dict(Staff.objects.values_list("user__username", "role"))


@pytest.mark.parametrize("meanwhile", ["nothing", "deleted", "restored away"])
def test_what_was_taken_away_since_the_backup_stays_away(simulated, stranger, judge, meanwhile):
    before_the_event = backups.take(Reason.ASKED)
    night = simulated()
    table = night.draw()[0].table
    removed = night.event.staff.create(user=stranger, role="director")
    invitation = night.do(staff.invite, Staff.Role.JUDGE)
    _, early = devices.join(table, night.now, phone=False)
    backup = backups.take(Reason.ASKED)

    _, late = devices.join(table, night.now, phone=False)
    night.do(staff.accept, invitation.token, judge)
    night.do(staff.remove, removed.pk)
    old_code = table.code
    night.do(devices.replace_code, table)
    reached = night.event.revision
    if meanwhile == "deleted":
        night.do(events.delete_event)
    elif meanwhile == "restored away":
        restore(before_the_event, "director")
    restore(backup, "director")

    assert roles() == {"director": "director", "judge": "judge"}
    assert not Invitation.objects.exists()
    assert (devices.table_with(old_code), devices.table_with(table.code).number) == (None, table.number)
    assert [devices.device_with(token).retired for token in (early, late)] == [True, True]
    assert night.event.revision > reached
    assert not FormerAccess.objects.exists()


def test_what_was_given_since_the_backup_still_works(simulated):
    night = simulated()
    backup = backups.take(Reason.ASKED)
    invitation = night.do(staff.invite, Staff.Role.JUDGE)
    night.add_teams(4)
    night.draw()
    codes = list(night.event.tables.values_list("code", flat=True))
    restore(backup, "director")
    assert Invitation.objects.get().token == invitation.token
    assert list(night.event.tables.values_list("code", flat=True)) == codes
    assert len(codes) == 4


def test_another_laptops_backup_brings_its_events_and_none_of_its_accounts(simulated, client):
    night = simulated()
    table = night.draw()[0].table
    _, token = devices.join(table, night.now, phone=False)
    SavedRules.objects.create(name="Theirs", rules={}, owner=User.objects.get())
    backup = backups.take(Reason.ASKED)
    their_id = User.objects.get().pk
    Event.objects.get().delete()
    User.objects.all().delete()

    client.force_login(User.objects.create_superuser("host", pk=their_id))
    assert (
        "The backup is restored"
        in client.post(f"/host/backups/{backup.path.name}/restore/", follow=True).text
    )
    assert [user.username for user in User.objects.all()] == ["host"]
    assert (roles(), SavedRules.objects.get().owner) == ({}, None)
    assert (devices.device_with(token).table.code, Device.objects.get().retired) == (table.code, False)


def test_a_restore_leaves_a_question_about_the_clock_open(simulated):
    night = simulated()
    game = night.draw()[0]
    night.enter(game, hand(6, 7, 5))
    backup = backups.take(Reason.ASKED)
    hours = timedelta(hours=2)
    night.now += hours
    clock_jumps.note(Leap(hours, hours), night.now)
    restore(backup, "director")
    night.wait(seconds=0)
    assert night.game(game).status == "playing"
    night.do(clock_jumps.answer, time_passed=False)
    assert night.game(game).deadline - night.now == timedelta(minutes=45)
