import shutil
import subprocess
from contextlib import ExitStack

import pytest

from tests.harness import short_night
from tests.harness.desktops import put_first_release_in, running


@pytest.mark.full
def test_the_folder_plays_a_night_from_anywhere_with_no_python_on_the_path(build, desktop, tmp_path):
    home, tools, app = tmp_path / "Zoë Hall", tmp_path / "bin", short_night.App()
    data = home / ".local/share/Spadework"
    put_first_release_in(data)
    subprocess.run(["tar", "-xf", build("linux"), "-C", home], check=True)
    shutil.rmtree(tmp_path / "out", ignore_errors=True)
    tools.mkdir()
    for name in ("dirname", "readlink", "uname"):
        (tools / name).symlink_to(shutil.which(name))
    (tools / "spadework").symlink_to(next(home.glob("Spadework-*/spadework")))
    # Another Python's settings must not reach this one.
    env = {"PATH": str(tools), "HOME": str(home), "DISPLAY": desktop.display, "PYTHONHOME": "/nowhere"}

    with ExitStack() as stack:

        def launch():
            return stack.enter_context(
                running([tools / "spadework", "window", *app.flags], env=env, cwd=home)
            )

        window = launch()
        app.wait(desktop)
        short_night.play(app)
        short_night.bring_up_by_launching_again(desktop, launch)
        short_night.quit_in_mid_round(app, desktop)
        assert window.wait(60) == 0
    assert (data / "spadework.log").read_text() == ""
    assert b"/password/" in subprocess.check_output(
        [tools / "spadework", "reset_password"], env=env, cwd=home
    )
