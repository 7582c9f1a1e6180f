"""The Mac app: one for Apple's processors and Intel's, since few people know which they have."""

import plistlib
import stat
import zipfile
from pathlib import Path

from release import icons, unix
from release.build import Build
from release.targets import MACS, OLDEST_MACOS
from tournament.cli import VERSION

ABOUT = {
    "CFBundleName": "Spadework",
    "CFBundleIdentifier": "app.spadework.Spadework",
    "CFBundleExecutable": "Spadework",
    "CFBundleIconFile": "Spadework.icns",
    "CFBundlePackageType": "APPL",
    "CFBundleInfoDictionaryVersion": "6.0",
    "CFBundleShortVersionString": VERSION,
    "CFBundleVersion": VERSION,
    "LSMinimumSystemVersion": OLDEST_MACOS,
    # macOS cannot tell what a script runs on, and would otherwise ask for Rosetta.
    "LSArchitecturePriority": [target.machine for target in MACS],
    "LSRequiresNativeExecution": True,
    # App Nap would slow the app while the browser covers its window.
    "LSAppNapIsDisabled": True,
    "NSHighResolutionCapable": True,
    "NSLocalNetworkUsageDescription": "Tablets and phones in the hall reach Spadework over the Wi-Fi.",
}


def build(job: Build) -> Path:
    app = job.fresh("Spadework.app")
    resources = app / "Contents/Resources"
    unix.assemble(resources, app / "Contents/MacOS/Spadework", MACS, job.cache)
    icons.save(resources / "Spadework.icns", 1024, margin=100)
    (app / "Contents/Info.plist").write_bytes(plistlib.dumps(ABOUT))
    archive = job.out / f"Spadework-{VERSION}-macos.zip"
    method = zipfile.ZIP_STORED if job.quick else zipfile.ZIP_DEFLATED
    with zipfile.ZipFile(archive, "w", method, strict_timestamps=False) as packed:
        for path in sorted(app.rglob("*")):
            name = path.relative_to(job.out).as_posix()
            if path.is_symlink():
                link = zipfile.ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o755) << 16
                packed.writestr(link, str(path.readlink()))
            else:
                packed.write(path, name)
    return archive
