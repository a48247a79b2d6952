"""The slow parts of the virtual machine, each built once and kept until its recipe changes."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
CONSTRAINTS = PROJECT / "systemd/constraints.txt"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "lcrbox-vm")
DOWNLOAD = [sys.executable, "-m", "pip", "download", "--no-deps", "--platform", "any"]


def kernel(architecture: str) -> Path:
    recipe = [HERE / name for name in ("kernel.sh", "init.sh", "oled.c", "ring.c")]
    return _cached("kernel", recipe, lambda folder: [recipe[0], folder]) / architecture


def system(release: str) -> Path:
    script = HERE / "system.sh"
    emulator = ["bash", PROJECT / "card/with-arm.sh"] if release.endswith("arm64") else []
    folder = _cached(release, [script], lambda folder: [*emulator, script, folder, release])
    return folder / "disk.img"


def wheels() -> Path:
    """The command that docs/install.md gives for a Pi that cannot reach PyPI."""
    return _cached("wheels", [CONSTRAINTS], lambda into: [*DOWNLOAD, "-r", CONSTRAINTS, "-d", into])


def wheels_to_drag() -> Path:
    """What `python -m card.folder` fetches, but for this machine's processor."""
    script = "import sys, card.folder; card.folder.download(sys.argv[1], 'x86_64')"
    recipe = [CONSTRAINTS, PROJECT / "card/compiled.txt"]
    return _cached("dragged", recipe, lambda into: [sys.executable, "-c", script, into])


def old_packaging() -> Path:
    """This is the version in Bookworm's python3-packaging, which setuptools cannot build with."""
    return pure_wheel("packaging==23.0")


def pure_wheel(requirement: str) -> Path:
    folder = _cached(requirement, [], lambda into: [*DOWNLOAD, requirement, "-d", into])
    return next(folder.iterdir())


def _cached(name, recipe, command) -> Path:
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in recipe)).hexdigest()[:12]
    folder = CACHE / f"{name}-{digest}"
    if not folder.exists():
        for stale in CACHE.glob(f"{name}-*"):
            shutil.rmtree(stale)
        unfinished = folder.with_suffix(".part")
        unfinished.mkdir(parents=True)
        subprocess.run(command(unfinished), check=True, env=os.environ | {"PYTHON": sys.executable})
        unfinished.rename(folder)
    return folder
