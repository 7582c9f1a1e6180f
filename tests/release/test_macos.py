"""The Mac's app cannot be run here, so its files are checked. Its starter is run in test_linux.py."""

import hashlib
import os
import plistlib
import struct
import subprocess
from pathlib import Path

import pytest
from macholib import mach_o
from macholib.MachO import MachO
from macholib.util import is_platform_file
from PIL import Image

from tests.harness.desktops import need

SYSTEM = ("/usr/lib/", "/System/Library/")
PROCESSORS = {"arm64": 0x0100000C, "x86_64": 0x01000007}


def commands(header, kind):
    return [(command, data) for load, command, data in header.commands if load.cmd == kind]


def search_paths(header):
    return [data.rstrip(b"\0").decode() for _, data in commands(header, mach_o.LC_RPATH)]


def is_found(library, path, header, python):
    """As dyld looks for it, from this file and then from the program that loads it."""
    if library.startswith(SYSTEM):
        return True
    folders = [each.replace("@loader_path", str(path.parent)) for each in search_paths(header)]
    places = [library.replace("@rpath", folder) for folder in [*folders, str(python / "lib")]]
    places = [Path(place.replace("@loader_path", str(path.parent))).resolve() for place in places]
    return any(place.is_file() and place.is_relative_to(python) for place in places)


def oldest_system(header):
    versions = [command.minos for command, _ in commands(header, mach_o.LC_BUILD_VERSION)]
    versions += [command.version for command, _ in commands(header, mach_o.LC_VERSION_MIN_MACOSX)]
    return max(divmod(version >> 8, 256) for version in versions)


def signature_holds(path, header):
    """Apple's processors run only code whose pages match the hashes in its signature."""
    content = path.read_bytes()[header.offset :]
    ((command, _),) = commands(header, mach_o.LC_CODE_SIGNATURE)
    (first,) = struct.unpack_from(">I", content, command.dataoff + 16)
    directory = content[command.dataoff + first :]
    hashes, _, _, pages, end, size, kind, _, shift = struct.unpack_from(">5I4B", directory, 16)
    digest, signed = {1: hashlib.sha1, 2: hashlib.sha256}[kind], content[:end]
    found = (digest(signed[page << shift : (page + 1) << shift]).digest() for page in range(pages))
    return b"".join(found) == directory[hashes : hashes + pages * size]


@pytest.mark.full
def test_the_app_is_whole_for_both_kinds_of_mac(build, tmp_path):
    need("unzip")
    subprocess.run(["unzip", "-q", build("macos"), "-d", tmp_path], check=True)
    contents = (tmp_path / "Spadework.app/Contents").resolve()
    resources, about = contents / "Resources", plistlib.loads((contents / "Info.plist").read_bytes())
    assert os.access(contents / "MacOS" / about["CFBundleExecutable"], os.X_OK)
    assert Image.open(resources / about["CFBundleIconFile"]).format == "ICNS"
    paths = list(contents.rglob("*"))
    assert len({str(path).casefold() for path in paths}) == len(paths), "A Mac's disk ignores case."
    assert all(path.exists() and path.resolve().is_relative_to(contents) for path in paths)
    programs = [path for path in paths if path.is_file() and is_platform_file(str(path))]
    assert not [path for path in programs if path.is_relative_to(resources / "app")]

    for machine, processor in PROCESSORS.items():
        python = resources / f"python-{machine}"
        (program,) = (python / "bin").iterdir()
        assert os.access(program, os.X_OK)
        assert "@loader_path/../lib/" in search_paths(MachO(program).headers[0])
        assert (python / "lib/tcl8.6/init.tcl").exists() and (python / "lib/tk8.6/tk.tcl").exists()
        (pointer,) = python.glob("lib/*/site-packages/spadework.pth")
        assert (pointer.parent / pointer.read_text().strip() / "tournament/templates/base.html").exists()

        own = [path for path in programs if path.is_relative_to(python)]
        assert {"_tkinter", "_sqlite3", "_ssl", "_pydantic_core"} <= {path.name.split(".")[0] for path in own}
        for path in own:
            (header,) = (each for each in MachO(path).headers if each.header.cputype == processor)
            libraries = [name for _, _, name in header.walkRelocatables()]
            assert [name for name in libraries if not is_found(name, path, header, python)] == [], path
            assert oldest_system(header) <= tuple(map(int, about["LSMinimumSystemVersion"].split("."))), path
            assert machine != "arm64" or signature_holds(path, header), path
