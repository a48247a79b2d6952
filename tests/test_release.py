"""The folder to drag, and the scripts that the release workflow runs."""

import hashlib
import json
import lzma
import shutil
import subprocess
import sys
import zipfile

import pytest

from card import PROJECT, SHIPPED
from card.__main__ import describe, manifest_of
from lcrbox import __version__

INSTALL_FILE = f"lcrbox-install-{__version__}.dat"
TO_DRAG = {INSTALL_FILE, "vendor-data", "lcrbox-wifi.toml", "lcrbox-read-me.txt"}
ADDRESS = "https://example.org/releases"


@pytest.fixture
def wheels(tmp_path):
    (folder := tmp_path / "wheels").mkdir()
    (folder / "segno-1-py3-none-any.whl").write_bytes(b"a\r\nwheel")
    return folder


def python(*words, cwd=PROJECT):
    return subprocess.run([sys.executable, *words], cwd=cwd, capture_output=True, text=True)


def test_a_project_from_windows_or_macos_makes_a_folder_that_runs_with_no_library(tmp_path, wheels):
    project = tmp_path / "project"
    project.mkdir()
    subprocess.run(["cp", "-r", *SHIPPED, "card", project], cwd=PROJECT, check=True)
    for name in ("card/vendor-data", "systemd/boot-drive.sh"):
        (project / name).write_text((project / name).read_text(), newline="\r\n")
    (project / "lcrbox/languages/._de.po").write_bytes(b"\0\5\x16\7")
    done = python("-ES", "-m", "card.folder", "--wheels", wheels, cwd=project)
    assert done.returncode == 0, done.stderr
    made = project / "lcrbox-card"
    assert {file.name for file in made.iterdir()} == TO_DRAG
    assert (made / "vendor-data").read_bytes().startswith(b"#cloud-boothook\n#!/bin/sh\n")

    shutil.unpack_archive(made / INSTALL_FILE, unpacked := tmp_path / "unpacked", "zip")
    assert not [*unpacked.rglob(".*"), *unpacked.rglob("__pycache__")]
    for name in ("systemd/boot-drive.sh", "lcrbox/sounds/click.wav"):
        assert (unpacked / name).read_bytes() == (PROJECT / name).read_bytes()
    assert (unpacked / "wheels/segno-1-py3-none-any.whl").read_bytes() == b"a\r\nwheel"
    first_page = "import lcrbox.pi.system.boot_drive.first_boot as m; m.plain_screen.messages('A')"
    assert python("-ES", "-c", first_page, cwd=unpacked).stderr == ""


def test_a_folder_that_cannot_be_made_leaves_nothing(tmp_path, wheels, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    for words, cause in [
        ([wheels], "already there"),
        ([tmp_path / "no/folder"], "there is no folder"),
        ([tmp_path / "new", "--wheels", tmp_path], "no wheels"),
        ([tmp_path / "new"], "online"),
    ]:
        done = python("-m", "card.folder", *words)
        assert done.returncode == 1
        assert cause in done.stderr.splitlines()[-1]
        assert [*tmp_path.iterdir()] == [wheels]


@pytest.mark.slow
def test_a_release_has_its_four_files_and_their_checksums(tmp_path, wheels):
    (image := tmp_path / "lcrbox.img").write_bytes(b"a card" * 1000)
    manifest_of(image).write_text(describe(image, image, has_cloud_init=True))
    release = tmp_path / "release"
    command = ["-m", "card.release", image, release, "--url", ADDRESS, "--wheels", wheels, "--tag"]
    assert "the tag is v0.1" in python(*command, "v0.1").stderr
    assert not release.exists()
    done = python(*command, f"v{__version__}")
    assert done.returncode == 0, done.stderr

    checked = subprocess.check_output(["sha256sum", "-c", "SHA256SUMS"], cwd=release, text=True)
    assert checked.count(": OK") == len([*release.iterdir()]) - 1 == 4
    (manifest,) = release.glob("*.rpi-imager-manifest")
    (system,) = json.loads(manifest.read_text())["os_list"]
    packed = (release / system["url"].removeprefix(f"{ADDRESS}/")).read_bytes()
    assert system["image_download_size"] == len(packed)
    assert system["extract_sha256"] == hashlib.sha256(lzma.decompress(packed)).hexdigest()
    with zipfile.ZipFile(release / f"lcrbox-card-{__version__}.zip") as folder:
        assert set(folder.namelist()) == TO_DRAG
    with zipfile.ZipFile(release / f"lcrbox-{__version__}-py3-none-any.whl") as wheel:
        assert "lcrbox/languages/de.po" in wheel.namelist()


@pytest.mark.parametrize(("served", "is_kept"), [(b"Lite", True), (b"Lit", False)])
def test_lite_is_kept_only_if_it_matches_its_checksum(tmp_path, missing, served, is_kept):
    if not shutil.which("curl"):
        missing("curl")
    (latest := tmp_path / "latest").write_bytes(served)
    checksum = hashlib.sha256(b"Lite").hexdigest()
    (tmp_path / "latest.sha256").write_text(f"{checksum}  raspios-lite.img.xz\n")
    command = ["sh", PROJECT / "card/fetch-lite.sh", latest.as_uri(), "lite.img.xz"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    kept = [file.read_bytes() for file in tmp_path.glob("lite*")]
    assert (done.returncode == 0, kept) == (is_kept, [served] * is_kept)
