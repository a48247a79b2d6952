"""The card builder's refusals, and its work on partitions. tests/vm makes a card and starts it."""

import lzma
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from card import disk

PROJECT = Path(__file__).parents[1]
BOOT_AT, ROOT_AT = 1 << 20, 5 << 20


@pytest.fixture
def lite(tmp_path, missing):
    """Lite's two partitions, with next to nothing in them."""
    for program in ("sfdisk", "mformat", "mke2fs"):
        if not shutil.which(program):
            missing(program)
    (image := tmp_path / "lite.img").write_bytes(bytes(13 << 20))
    (etc := tmp_path / "files/etc").mkdir(parents=True)
    (etc / "hostname").write_text("raspberrypi\n")
    disk.run("sfdisk", image, given="label-id: 0x1234abcd\n1M,4M,c\n5M,,83\n")
    disk.run("mformat", "-i", f"{image}@@{BOOT_AT}", "-T", "8192", "::")
    disk.run("mcopy", "-i", f"{image}@@{BOOT_AT}", "-", "::config.txt", given="[all]\n")
    disk.run("mke2fs", "-t", "ext4", "-d", etc.parent, "-E", f"offset={ROOT_AT}", image, "8M")
    shutil.rmtree(etc.parent)
    return image


def refusal(source, name="lcrbox.img"):
    """The builder's last words, once it has been seen to leave no trace."""
    if os.geteuid():
        pytest.skip("needs root, as the builder does")
    before = {file: file.read_bytes() for file in source.parent.iterdir()}
    command = [sys.executable, "-m", "card", source, source.with_name(name)]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert {file: file.read_bytes() for file in source.parent.iterdir()} == before
    assert str(source.parent) not in Path("/proc/mounts").read_text()
    return done.stderr


def test_a_card_grows_and_keeps_its_id_and_its_files(lite, tmp_path):
    packed, card, root = tmp_path / "lite.img.xz", tmp_path / "card.img", tmp_path / "root.img"
    packed.write_bytes(lzma.compress(lite.read_bytes(), preset=0))
    disk.unpack(packed, card)
    assert card.read_bytes() == lite.read_bytes()
    assert disk.partitions(card) == (BOOT_AT, ROOT_AT)
    disk.take_root(card, ROOT_AT, root, room=4 << 20)
    disk.put_root(card, ROOT_AT, root)
    table = disk.run("sfdisk", "--dump", card)
    assert "0x1234abcd" in table
    assert f" {(12 << 20) // 512}, type=83" in table
    inside = f"{card}?offset={ROOT_AT}"
    assert disk.run("debugfs", "-R", "cat /etc/hostname", inside) == "raspberrypi\n"
    assert " 12288\n" in disk.run("dumpe2fs", "-h", inside)  # blocks, of a kilobyte


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda image: b"<html>Not found</html>", "not an image of Raspberry Pi OS"),
        (lambda image: b"", "not an image of Raspberry Pi OS"),
        (lambda image: image[: 8 << 20], "cut short"),
        (lambda image: lzma.compress(image, preset=0)[:-200], "Download it again"),
    ],
    ids=["a web page", "empty", "half an image", "half a download"],
)
def test_a_bad_download_is_named(lite, spoil, cause):
    lite.write_bytes(spoil(lite.read_bytes()))
    (line,) = refusal(lite).splitlines()
    assert cause in line


def test_the_input_cannot_be_the_output(lite):
    assert "already there" in refusal(lite, name=lite.name)


def test_a_failure_with_the_image_mounted_leaves_nothing(lite):
    if not Path("/dev/loop-control").exists():
        pytest.skip("needs loop devices")
    assert "Bookworm or later" in refusal(lite)
    assert str(lite.parent) not in disk.run("losetup", "--list")


# This stands in for the image's shell, and so for the installer. It reports what it met.
REPORTER = """#!/usr/bin/sh
echo "installer: $*"
[ -e /etc/ld.so.preload ] || echo "nothing is preloaded"
read -r _ _ users </proc/self/uid_map && echo "users: $users"
"""


@pytest.fixture
def runnable(lite, tmp_path):
    """Gives the image a few of this machine's own programs, which need no emulator."""
    if os.geteuid() or not Path("/dev/loop-control").exists():
        pytest.skip("needs root and loop devices, as the builder does")
    root = tmp_path / "files"
    for folder in ("boot/firmware", "dev", "proc", "run", "tmp", "var/log", "etc", "usr/sbin"):
        (root / folder).mkdir(parents=True)
    libraries = re.findall(r"/\S+", disk.run("ldd", "/usr/bin/sh"))
    disk.run("cp", "--parents", "-L", "/usr/bin/sh", "/usr/bin/true", *libraries, root)
    for name in ("bin/espeak-ng", "bin/aplay", "sbin/dnsmasq", "sbin/iw"):
        (root / "usr" / name).touch()
    (root / "etc/shadow").touch()
    (root / "etc/ld.so.preload").write_text("/usr/lib/libarmmem.so\n")

    def with_shell(content):
        (root / "usr/bin/bash").write_bytes(content)
        (root / "usr/bin/bash").chmod(0o755)
        disk.run("mke2fs", "-Ft", "ext4", "-d", root, "-E", f"offset={ROOT_AT}", lite, "8M")
        shutil.rmtree(root)
        return lite

    return with_shell


@pytest.mark.slow
def test_a_card_is_made_with_no_emulator_where_its_programs_already_run(runnable, tmp_path):
    lite = runnable(REPORTER.encode())
    command = [sys.executable, "-m", "card", lite, "my card.img", "--board", "bonnet"]
    environment = os.environ | {"PYTHONPATH": str(PROJECT)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "--follow-settings --board bonnet\n" in done.stdout
    # An emulator of the builder's own would need a user namespace, which has fewer users.
    assert f"users: {Path('/proc/self/uid_map').read_text().split()[2]}\n" in done.stdout

    assert "nothing is preloaded" in done.stdout
    inside = f"{tmp_path}/my card.img?offset={ROOT_AT}"
    assert disk.run("debugfs", "-R", "cat /etc/ld.so.preload", inside) == "/usr/lib/libarmmem.so\n"

    manifest = tmp_path / "my card.img.rpi-imager-manifest"
    assert shlex.split(done.stdout.splitlines()[-1]) == ["rpi-imager", "--repo", str(manifest)]
    assert manifest.is_file()


def test_a_32_bit_image_is_refused_on_a_kernel_with_large_pages(
    runnable, tmp_path_factory, monkeypatch
):
    (getconf := tmp_path_factory.mktemp("bin") / "getconf").write_text("#!/bin/sh\necho 16384")
    getconf.chmod(0o755)
    monkeypatch.setenv("PATH", str(getconf.parent), prepend=":")
    assert "kernel=kernel8.img" in refusal(runnable(b"\x7fELF\x01"))
