"""Makes the folder whose contents install or upgrade lcrbox, when they are dragged onto a card."""

import argparse
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from card import HERE, PROJECT, SHIPPED
from card.disk import Refusal
from lcrbox import __version__
from lcrbox.pi.system.boot_drive import installing, wifi

TRIXIES_PYTHON = "3.13"
READ_ME = f"""\
lcrbox {__version__}

Select all the files in this folder, and drag them onto the card's drive named bootfs.
Drag the files, not the folder. Eject the card, put it in the box, and plug the box in.

For a new box, first write Raspberry Pi OS Lite (64-bit) to the card with Raspberry Pi Imager.
For a box that already plays, these files are an upgrade, and its games are kept.

If anything goes wrong, a file named lcrbox-problem appears on the drive, and says what.
"""


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m card.folder", description=__doc__)
    parser.add_argument(
        "folder", type=Path, nargs="?", default=Path("lcrbox-card"), help="default: lcrbox-card"
    )
    parser.add_argument("--wheels", type=Path, help="take the libraries from here, not from PyPI")
    args = parser.parse_args()
    try:
        make(args.folder, args.wheels)
    except (Refusal, OSError) as error:
        print(f"No folder was made: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped. No folder was made.", file=sys.stderr)
        return 130
    print(f"Made {args.folder}. Drag all the files in it onto the card's drive named bootfs.")
    return 0


def make(folder: Path, wheels: Path | None = None) -> None:
    """The folder appears whole, by one rename."""
    if folder.exists():
        raise Refusal(f"{folder} is already there. Remove it, or give another name")
    if not folder.parent.is_dir():
        raise Refusal(f"there is no folder {folder.parent}")
    if wheels and not any(wheels.glob("*.whl")):
        raise Refusal(f"there are no wheels in {wheels}")
    with TemporaryDirectory(prefix="lcrbox-", dir=folder.parent) as work:
        if not wheels:
            download(wheels := Path(work, "wheels"))
        made = Path(work, "made")
        made.mkdir()
        # One binary file cannot be half merged with an older copy, or have its line ends changed.
        _pack(made / f"{installing.PREFIX}-{__version__}.dat", wheels)
        (made / installing.HOOK).write_text((HERE / installing.HOOK).read_text(), newline="\n")
        (made / wifi.NAME).write_bytes(wifi.BLANK.encode())
        (made / "lcrbox-read-me.txt").write_text(READ_ME, newline="\r\n")
        made.rename(folder)


def download(into: Path, processor: str = "aarch64") -> None:
    """Fetch the libraries for the Pi, whatever this computer is."""
    print("Fetching the libraries.", flush=True)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    pip += ["--no-deps", "--python-version", TRIXIES_PYTHON, "--dest", str(into)]
    for platform, libraries in (
        ("any", PROJECT / "systemd" / "constraints.txt"),
        (f"manylinux_2_28_{processor}", HERE / "compiled.txt"),
    ):
        if subprocess.run([*pip, "--platform", platform, "-r", str(libraries)]).returncode:
            raise Refusal("pip could not fetch the libraries. Is this computer online?")


def _pack(file: Path, wheels: Path) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in SHIPPED:
            for source in [PROJECT / name, *sorted((PROJECT / name).rglob("*"))]:
                inside = source.relative_to(PROJECT)
                if source.is_file() and not _is_litter(inside):
                    archive.writestr(inside.as_posix(), _content_of(source))
        for wheel in sorted(wheels.glob("[!.]*.whl")):
            archive.write(wheel, f"wheels/{wheel.name}", zipfile.ZIP_STORED)


def _is_litter(path: Path) -> bool:
    return any(part.startswith((".", "__pycache__")) for part in path.parts)


def _content_of(source: Path) -> bytes:
    """Text gets Unix line ends, in case the project came by way of Windows."""
    content = source.read_bytes()
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")


if __name__ == "__main__":
    sys.exit(main())
