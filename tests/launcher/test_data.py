"""What the window does about the data folder before a server has it."""

import pytest
from filelock import FileLock

from tournament.infra import data_folder
from tournament.launcher import store_data
from tournament.launcher.one_window import OneWindow


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """The usual one, and one that the Store's Python kept."""
    monkeypatch.delenv("SPADEWORK_DATA_DIR")
    monkeypatch.setattr(data_folder, "usual_location", lambda: tmp_path / "Spadework")
    hidden = (
        tmp_path / "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/Spadework"
    )
    (hidden / "backups").mkdir(parents=True)
    for name in ("spadework.sqlite3", "spadework.sqlite3-wal", "secret-key", "port", "backups/one.sqlite3"):
        (hidden / name).write_text(name)
    return tmp_path / "Spadework", hidden


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(folder): path.read_text() for path in found}


def test_the_stores_data_is_copied_whole_and_only_into_a_folder_with_none(folders):
    usual, hidden = folders
    assert "copied here" in store_data.take_over()
    assert files(usual) == files(hidden)
    (usual / "spadework.sqlite3").write_text("a night later")
    assert store_data.take_over() == ""
    assert (usual / "spadework.sqlite3").read_text() == "a night later"


def test_it_is_not_copied_while_in_use_nor_into_a_chosen_folder(folders, monkeypatch, tmp_path):
    usual, hidden = folders
    with FileLock(hidden / "serve.lock"), pytest.raises(store_data.InUse):
        store_data.take_over()
    monkeypatch.setenv("SPADEWORK_DATA_DIR", str(tmp_path / "Chosen"))
    assert (store_data.take_over(), usual.exists()) == ("", False)


def test_a_second_launch_asks_for_the_first_window(tmp_path):
    first = OneWindow(tmp_path / "new")
    assert (first.claim(), first.is_wanted()) == (True, False)
    assert not OneWindow(tmp_path / "new").claim()
    assert (first.is_wanted(), first.is_wanted()) == (True, False)


def test_a_folder_that_cannot_be_made_still_gets_a_window_to_say_so(tmp_path):
    (tmp_path / "a file").touch()
    assert OneWindow(tmp_path / "a file" / "data").claim()
