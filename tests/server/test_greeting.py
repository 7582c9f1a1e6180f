"""What `serve` prints when it starts."""

import pytest

from tournament.infra import qr
from tournament.management.commands.serve import Command

STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.13_qbz5n2kfra8p0/LocalCache/Local/Spadework"


def test_the_qr_code_brings_its_own_colors_so_a_light_theme_cannot_invert_it():
    plain, colored = (qr.for_terminal("http://192.0.2.5:8000", color).splitlines() for color in (False, True))
    assert set(plain[0]) == {"█"}
    assert colored == [f"\x1b[38;5;231;48;5;16m{line}\x1b[0m" for line in plain]


@pytest.mark.parametrize(("real", "warned"), [(STORE, True), ("Documents/Spadework", False)])
def test_the_stores_python_is_named_with_the_folder_that_it_really_uses(real, warned, settings, tmp_path, db):
    (tmp_path / real).mkdir(parents=True)
    settings.DATA_DIR = tmp_path / "Spadework"
    settings.DATA_DIR.symlink_to(tmp_path / real)
    greeting = Command()._greeting("The desk:", "/events/")
    assert ("Microsoft Store" in greeting, str(tmp_path / real) in greeting) == (warned, warned)
