"""Before SQLite 3.51.3, two connections that write at once can corrupt the write-ahead log."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator
from django.db import connection
from django.test import Client
from django.urls import get_resolver

from tests.harness.events import PASSWORD
from tests.harness.routes import address, walk
from tests.harness.servers import ROOT, environment
from tests.harness.waiting import until
from tournament.models import Staff
from tournament.services import lock
from tournament.services.event import staff

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def writes():
    """Call it to start watching. It gives each statement that writes, and whether the lock was held."""
    seen = []

    def watch(sql):
        if sql.startswith(("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE", "COMMIT")):
            seen.append((sql, lock._sqlite_writer._is_owned()))

    yield lambda: connection.connection.set_trace_callback(watch) or seen
    connection.close()


def unlocked(seen):
    return [sql for sql, held in seen if not held]


def test_accounts_sessions_and_devices_are_written_under_the_lock(writes, night, director, client):
    tonight = night()
    code = tonight.draw()[0].table.code
    invitation = tonight.do(staff.invite, Staff.Role.JUDGE)
    # Signing in replaces a hash that has too short a salt.
    director.password = make_password(PASSWORD, salt="short")
    director.save()
    seen, new = writes(), "a long new password"

    client.post("/sign-in/", {"username": "director", "password": PASSWORD})
    client.post("/sign-out/")
    director.refresh_from_db()
    link = f"/password/{director.pk}/{default_token_generator.make_token(director)}/"
    client.post(link, {"new_password1": new, "new_password2": new})
    Client().post(f"/invitation/{invitation.token}/", {"username": "jo", "password1": new, "password2": new})
    token = client.post("/table/join/", {"protocol": 1, "code": code}, "application/json").json()["token"]
    client.post(
        "/table/sync/",
        {"protocol": 1, "asleep": True},
        "application/json",
        headers={"Authorization": f"Bearer {token}"},
    )

    for table in (
        'UPDATE "auth_user" SET "password"',
        'INTO "auth_user"',
        'DELETE FROM "django_session"',
        'UPDATE "tournament_device"',
    ):
        assert any(table in sql for sql, _ in seen), table
    assert unlocked(seen) == []


def test_no_route_writes_outside_the_lock(writes, night, desk, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    tonight = night("ace-high", 5)
    game = tonight.draw()[0]
    known = {"slug": tonight.slug, "game_id": game.pk, "team_id": game.a_id, "uuid": game.uuid}
    seen = writes()
    for route, _ in walk(get_resolver().url_patterns):
        if route != "/sign-out/":
            desk.get(address(route, known))
            desk.post(address(route, known))
    assert seen
    assert unlocked(seen) == []


def test_another_process_cannot_take_the_lock_during_a_write():
    take = "import sys, filelock; filelock.FileLock(sys.argv[1], blocking=False).acquire()"
    command = [sys.executable, "-c", take, f"{connection.settings_dict['NAME']}.lock"]
    with lock.exclusive():
        with lock.exclusive():
            pass
        assert b"Timeout" in subprocess.run(command, capture_output=True).stderr
    assert subprocess.run(command).returncode == 0


def test_the_products_own_settings_have_commits_reach_the_drive_on_macos(tmp_path):
    ask = "from django.db import connection as c; print(c.cursor().execute('PRAGMA fullfsync').fetchone())"
    command = [sys.executable, ROOT / "manage.py", "shell", "-v0", "-c", ask]
    assert subprocess.check_output(command, env=environment(tmp_path), text=True).strip() == "(1,)"


def test_the_lock_file_is_kept_for_a_waiting_thread_and_let_go_after_the_last():
    take = "import sys, filelock; filelock.FileLock(sys.argv[1], blocking=False).acquire()"
    database = str(connection.settings_dict["NAME"])
    command, writing, done = [sys.executable, "-c", take, f"{database}.lock"], Event(), Event()

    def write_next():
        with lock.one_writer():
            writing.set()
            assert done.wait(30)

    with ThreadPoolExecutor(1) as other:
        with lock.one_writer():
            second = other.submit(write_next)
            until(lambda: lock._lock_file(database)._holders == 2)
            assert not writing.is_set()
        assert writing.wait(30)
        assert b"Timeout" in subprocess.run(command, capture_output=True).stderr
        done.set()
        second.result()
    assert subprocess.run(command).returncode == 0
