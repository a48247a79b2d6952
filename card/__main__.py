"""Makes an lcrbox image from one of Raspberry Pi OS Lite, by running the installer inside it."""

import argparse
import hashlib
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from card import HERE, PROJECT, SHIPPED, disk
from card.disk import Refusal

TOOLS = {"mcopy": "mtools", "sfdisk": "fdisk", "resize2fs": "e2fsprogs", "unshare": "util-linux"}
# The root partition grows by this much, for the packages and for apt's temporary files.
ROOM = 700 * disk.MEGABYTE


def main() -> int:
    parser = argparse.ArgumentParser(prog="sudo python3 -m card", description=__doc__)
    parser.add_argument("lite", type=Path, help="the image as downloaded, .img.xz or .img")
    parser.add_argument("card", type=Path, help="the image to make, such as lcrbox.img")
    parser.add_argument("--board", choices=["wired", "bonnet"], help="as for the installer")
    parser.add_argument("--wheels", type=Path, help="a folder of libraries, as for the installer")
    args = parser.parse_args()
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    try:
        check(args.lite, args.card, args.wheels)
        # The work is done beside the result, so that the card appears whole, by one rename.
        with TemporaryDirectory(prefix="lcrbox-card-", dir=args.card.absolute().parent) as work:
            build(args.lite, args.card.absolute(), args.wheels, args.board, Path(work))
    except (Refusal, OSError) as error:
        print(f"No card was made: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped. No card was made.", file=sys.stderr)
        return 130
    print(f"Made {args.card}. To write it with a user and Wi-Fi, open its manifest, or run:")
    print(shlex.join(["rpi-imager", "--repo", str(manifest_of(args.card.absolute()))]))
    return 0


def check(lite: Path, card: Path, wheels: Path | None) -> None:
    if not lite.is_file():
        raise Refusal(f"there is no file {lite}")
    for result in (card, manifest_of(card)):
        if os.path.lexists(result):
            raise Refusal(f"{result} is already there. Remove it, or give another name")
    for folder in (card.parent, wheels):
        if folder and not folder.is_dir():
            raise Refusal(f"there is no folder {folder}")
    if lacking := [package for tool, package in TOOLS.items() if not shutil.which(tool)]:
        raise Refusal(f"first run: sudo apt-get install {' '.join(lacking)}")
    if os.geteuid():
        raise Refusal("this needs root, to mount the image. Use sudo")


def build(lite: Path, card: Path, wheels: Path | None, board: str | None, work: Path) -> None:
    image, root, boot = work / "card.img", work / "root.img", work / "boot"
    step(1, f"Reading {lite.name}")
    disk.unpack(lite, image)
    boot_at, root_at = disk.partitions(image)
    disk.read_boot(image, boot_at, boot)

    step(2, "Making room")
    disk.take_root(image, root_at, root, ROOM)

    step(3, "Installing. Under emulation, this is the long step")
    before = disk.fingerprints(boot)
    install(work, wheels, ["--board", board] if board else [])

    step(4, "Putting the card together")
    disk.put_root(image, root_at, root)
    changed = [file for file, _ in disk.fingerprints(boot) - before]
    disk.write_boot(image, boot_at, changed)
    manifest = work / "manifest.json"
    manifest.write_text(describe(image, card, has_cloud_init=(work / "cloud-init").exists()))
    for made, result in ((manifest, manifest_of(card)), (image, card)):
        if owner := os.environ.get("SUDO_UID"):
            os.chown(made, int(owner), int(os.environ.get("SUDO_GID", -1)))
        made.rename(result)


def step(number: int, what: str) -> None:
    print(f"[{number}/4] {what}", flush=True)


def install(work: Path, wheels: Path | None, flags: list[str]) -> None:
    (project := work / "project").mkdir()
    disk.run("cp", "-r", *(PROJECT / name for name in SHIPPED), project)
    if wheels:
        shutil.copytree(wheels, project / "wheels")
    for script in HERE.glob("*.sh"):
        (work / script.name).write_text(script.read_text())  # This removes any CRLF.
    # The mounts and processes are in namespaces of their own, and so end with it, however it ends.
    alone = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
    command = [*alone, "bash", "inside.sh", *flags]
    if subprocess.run(command, cwd=work, stdin=subprocess.DEVNULL).returncode:
        raise Refusal("see the line above")


def manifest_of(card: Path) -> Path:
    """Imager opens a file with this ending on a double click."""
    return Path(f"{card}.rpi-imager-manifest")


def describe(image: Path, card: Path, has_cloud_init: bool) -> str:
    """Imager offers to set a user and Wi-Fi only on an image that a manifest describes."""
    with image.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    any_pi = {"name": "Any Raspberry Pi", "description": "", "icon": "", "tags": []}
    system = {
        "name": "lcrbox",
        "description": "Left Center Right in a box, on Raspberry Pi OS Lite",
        "icon": "",
        "url": card.as_uri(),
        "release_date": date.today().isoformat(),
        "image_download_size": image.stat().st_size,
        "extract_size": image.stat().st_size,
        "extract_sha256": digest,
        "init_format": "cloudinit-rpi" if has_cloud_init else "systemd",
        "devices": [],
    }
    devices = [any_pi | {"default": True, "matching_type": "inclusive"}]
    return json.dumps({"imager": {"devices": devices}, "os_list": [system]}, indent=2)


if __name__ == "__main__":
    sys.exit(main())
