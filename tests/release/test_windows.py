import sqlite3
from contextlib import closing

import pytest

from tests.harness import short_night
from tests.harness.desktops import need, put_first_release_in
from tests.harness.wine import windows

UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Spadework"


@pytest.mark.full
def test_it_installs_over_old_data_plays_a_night_and_uninstalls_leaving_the_data(build, desktop, tmp_path):
    need("makensis")
    installer, app = build("windows"), short_night.App()
    with windows(tmp_path, desktop.display) as wine:
        data, program = (wine.home / "AppData/Local" / name for name in ("Spadework", "Programs/Spadework"))
        put_first_release_in(data)
        # What an earlier build left must not outlive an upgrade.
        (program / "app").mkdir(parents=True)
        for name in ("spadework.cmd", "app/withdrawn.py"):
            (program / name).touch()
        assert wine.run(installer, "/S") == 0
        assert not (program / "app/withdrawn.py").exists()
        assert wine.run("reg", "query", UNINSTALL_KEY) == 0
        assert (
            wine.run(
                "cmd", "/c", "call", "Z:" + str(program / "spadework.cmd").replace("/", "\\"), "--version"
            ),
            "Spadework" in wine.output,
        ) == (0, True)

        (shortcut,) = wine.home.glob("AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Spadework.lnk")

        def launch():
            return wine.start("start", "/unix", shortcut, *app.flags)

        launch()
        app.wait(desktop)
        short_night.play(app)
        short_night.bring_up_by_launching_again(desktop, launch)
        assert wine.run(installer, "/S") == 2, "It must not replace a program that is running."
        short_night.quit_in_mid_round(app, desktop)
        wine.wait_until_all_have_ended()
        assert "".join(log.read_text() for log in data.glob("*.log")) == ""

        assert wine.run(program / "Uninstall.exe", "/S") == 0
        wine.wait_until_all_have_ended()
        assert wine.run("reg", "query", UNINSTALL_KEY) != 0
        assert (program.exists(), shortcut.exists()) == (False, False)
    with closing(sqlite3.connect(data / "spadework.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM tournament_event").fetchone() == (2,)
    assert list((data / "backups").iterdir())
