"""Gathers a release's files from a card's image and its manifest. The release workflow runs it."""

import argparse
import hashlib
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from card import PROJECT, SHIPPED, disk, folder
from card.__main__ import manifest_of
from card.disk import Refusal
from lcrbox import __version__

# GitHub takes no larger file.
LARGEST_BYTES = 2**31 - 1


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m card.release", description=__doc__)
    parser.add_argument("image", type=Path, help="the image that python3 -m card made")
    parser.add_argument("release", type=Path, help="the folder to make")
    parser.add_argument("--tag", required=True, help=f"the release's tag: v{__version__}")
    parser.add_argument("--url", required=True, help="where the files will be published")
    parser.add_argument("--wheels", type=Path, help="as for card.folder")
    args = parser.parse_args()
    try:
        if args.tag != f"v{__version__}":
            raise Refusal(f"the tag is {args.tag}, but this is lcrbox {__version__}")
        if args.release.exists():
            raise Refusal(f"{args.release} is already there")
        with TemporaryDirectory(prefix="lcrbox-", dir=args.release.absolute().parent) as work:
            made = Path(work, "release")
            made.mkdir()
            add_image(made, args.image, args.url)
            add_folder(made, Path(work), args.wheels)
            add_wheel(made, Path(work))
            add_checksums(made)
            made.rename(args.release)
    except (Refusal, OSError) as error:
        print(f"No release was made: {error}", file=sys.stderr)
        return 1
    return 0


def add_image(release: Path, image: Path, url: str) -> None:
    """The manifest is changed to describe the packed image, at its published address."""
    manifest = json.loads(manifest_of(image).read_text())
    packed = release / f"lcrbox-{__version__}.img.xz"
    disk.run("xz", "--keep", "--threads=0", image)
    shutil.move(f"{image}.xz", packed)
    if packed.stat().st_size > LARGEST_BYTES:
        raise Refusal(f"{packed.name} is too large for a release on GitHub")
    (system,) = manifest["os_list"]
    system["name"] = f"lcrbox {__version__}"
    system["url"] = f"{url.rstrip('/')}/{packed.name}"
    system["image_download_size"] = packed.stat().st_size
    system["image_download_sha256"] = _digest(packed)
    manifest_of(release / f"lcrbox-{__version__}").write_text(json.dumps(manifest, indent=2))


def add_folder(release: Path, work: Path, wheels: Path | None) -> None:
    """The zip has no folder inside it, because Windows and macOS each add one."""
    folder.make(work / "folder", wheels)
    shutil.make_archive(str(release / f"lcrbox-card-{__version__}"), "zip", work / "folder")


def add_wheel(release: Path, work: Path) -> None:
    """It is built in a copy, so that no file of an earlier build gets in."""
    (project := work / "project").mkdir()
    disk.run("cp", "-r", *(PROJECT / name for name in SHIPPED), project)
    pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation"]
    disk.run(*pip, "--wheel-dir", release, project)


def add_checksums(release: Path) -> None:
    lines = [f"{_digest(file)}  {file.name}\n" for file in sorted(release.iterdir())]
    (release / "SHA256SUMS").write_text("".join(lines))


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


if __name__ == "__main__":
    sys.exit(main())
