import os
import shutil

import pytest

from tests.vm import image
from tests.vm.box import SETTINGS, TRACE_PINS, UPGRADE, Box

PROGRAMS = ("qemu-system-x86_64", "mmdebstrap", "mke2fs", "mkfs.vfat", "mcopy", "sfdisk")


@pytest.fixture(scope="session")
def builder(missing):
    for program in PROGRAMS:
        if not shutil.which(program):
            missing(program)
    if os.geteuid():
        missing("root, to build the disk")


@pytest.fixture(scope="session", params=["bookworm-i386", "trixie-amd64"])
def installed(request, tmp_path_factory, builder):
    """Installed as a hobbyist would: once, from a copy that came by way of Windows, and reboot."""
    box = Box(tmp_path_factory.mktemp(request.param), image.system(request.param))
    try:
        box.boot(kernel_says=TRACE_PINS)
        box.run(r"""
            cp -r /run/project /root/lcrbox
            cd /root/lcrbox
            grep -rIlZ . | xargs -0 sed -i 's/$/\r/'
            find . -type f -exec chmod -x {} +
        """)
        box.upload("/run/packaging.whl", image.old_packaging().read_bytes())
        box.run("python3 -m zipfile -e /run/packaging.whl /usr/lib/python3/dist-packages")
        box.run("rm -r /var/log/journal")  # Each power cut would leave 8 MB there.
        box.owners_options = box.run("cat /boot/firmware/config.txt")
        box.first_install = box.run(UPGRADE)
        box.example = box.run(f"cat {SETTINGS}")
        box.outputs_while_installing = box.pins_ever("out")
        box.reboot(kernel_says=TRACE_PINS)
        box.wait_for_lamp()
        box.first_boot = box.run("systemctl is-system-running --wait || systemctl --failed")
        box.first_picture, box.first_restarts = box.picture(), box.service("NRestarts")
        box.first_options = box.run("cat /boot/firmware/config.txt")
        yield box
    finally:
        box.pull_plug()


@pytest.fixture
def box(installed):
    return installed.start_afresh()
