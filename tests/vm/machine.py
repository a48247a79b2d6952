"""A virtual machine that starts a card, with a Pi's devices and a shell for the test."""

import base64
import json
import select
import subprocess
import tarfile
import time
from pathlib import Path

from tests.vm import image

SHIPPED = ["pyproject.toml", "README.md", "LICENSE", "lcrbox", "systemd", "tests/vm"]
PATIENCE = 900  # seconds; only a test that is failing waits this long
HARDWARE = """
    -accel tcg -m 512 -nodefaults -display none -nic none -no-reboot
    -drive file=card.img,if=none,id=card,format=raw -device virtio-blk-pci,drive=card
    -drive file={kernel}/modules.img,if=none,id=modules,format=raw,readonly=on
    -device virtio-blk-pci,drive=modules
    -drive file=project.tar,if=none,id=project,format=raw,readonly=on
    -device virtio-blk-pci,drive=project
    -device virtio-rng-pci -serial file:console.log -chardev file,id=i2c,path=i2c.log
    -chardev stdio,id=agent,signal=off
    -device virtio-serial-pci -device virtserialport,chardev=agent,name=agent
    -audiodev wav,id=room,path=sound.wav -device qemu-xhci -device usb-audio,audiodev=room
    -kernel {kernel}/vmlinuz -initrd {kernel}/initrd.img
"""
PROCESSORS = {
    "amd64": "qemu-system-x86_64 -M q35 -cpu Nehalem -device isa-debugcon,chardev=i2c",
    "arm64": "qemu-system-aarch64 -M virt -cpu cortex-a53 -device pci-serial,chardev=i2c",
}
CONSOLES = {"amd64": "ttyS0", "arm64": "ttyAMA0"}
# Lite comes with a locale and a time zone, where Debian would stop and ask. The rest is for speed:
# with no random addresses, QEMU translates each library once.
KERNEL_OPTIONS = "systemd.firstboot=off quiet mitigations=off norandmaps cryptomgr.notests"
BOOT_PARTITION = "card.img@@8M"
UPLOAD_BYTES = 60_000


class Machine:
    _qemu = None

    def __init__(self, folder: Path, card: Path, architecture: str = "amd64"):
        self.folder, self._architecture = folder, architecture
        subprocess.run(["cp", "--sparse=always", card, folder / "card.img"], check=True)
        with tarfile.open(folder / "project.tar", "w") as project:
            project.add(image.wheels(), "wheels")
            for name in SHIPPED:
                project.add(image.PROJECT / name, name, filter=_without_caches)

    def plug_in(self, *extras: str, kernel_says: str = ""):
        if self._qemu:  # A test that failed may have left it running.
            self.pull_plug()
        kernel = image.kernel(self._architecture)
        options = [word.format(kernel=kernel) for word in HARDWARE.split()]
        line = f"console={CONSOLES[self._architecture]} {KERNEL_OPTIONS} {kernel_says}"
        options += ["-append", line]
        self._qemu = subprocess.Popen(
            [*PROCESSORS[self._architecture].split(), *options, *extras],
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def boot(self, *extras: str, kernel_says: str = ""):
        self.plug_in(*extras, kernel_says=kernel_says)
        self.wait_for_the_shell()

    def wait_for_the_shell(self):
        self._answer()

    def reboot(self, *extras: str, kernel_says: str = ""):
        self.shut_down()
        self.boot(*extras, kernel_says=kernel_says)

    def shut_down(self):
        print(json.dumps("systemctl --no-block reboot"), file=self._qemu.stdin, flush=True)
        self.wait_until_off()

    def pull_plug(self):
        self._qemu.kill()
        self._qemu.wait()

    def wait_until_off(self):
        self._qemu.wait(timeout=PATIENCE)

    def console(self) -> str:
        return (self.folder / "console.log").read_text(errors="replace")

    def save_from_a_laptop(self, name: str, content: str | bytes):
        content = content.encode() if isinstance(content, str) else content
        self._on_the_boot_drive("mcopy", "-o", "-", f"::{name}", given=content)

    def drag_from_a_laptop(self, *files_or_folders: Path):
        self._on_the_boot_drive("mcopy", "-o", "-s", *files_or_folders, "::")

    def read_on_a_laptop(self, name: str) -> bytes:
        return self._on_the_boot_drive("mtype", f"::{name}")

    def list_on_a_laptop(self) -> set[str]:
        return set(self._on_the_boot_drive("mdir", "-b/", "::").decode().replace("::/", "").split())

    def _on_the_boot_drive(self, program, *words, given=None) -> bytes:
        command = [program, "-i", BOOT_PARTITION, *words]
        done = subprocess.run(command, input=given, cwd=self.folder, stdout=subprocess.PIPE)
        done.check_returncode()
        return done.stdout

    def run(self, command: str, status: int | None = 0) -> str:
        print(json.dumps(command), file=self._qemu.stdin, flush=True)
        ended_with, output = self._answer()
        assert status in (ended_with, None), f"{command}\n{output}"
        return output.strip()

    def upload(self, path: str, content: bytes):
        """It goes in pieces, because Linux limits one argument of a command to 128 kB."""
        self.run(f": >{path}")
        for start in range(0, len(content), UPLOAD_BYTES):
            piece = base64.b64encode(content[start : start + UPLOAD_BYTES]).decode()
            self.run(f"echo {piece} | base64 -d >>{path}")

    def _answer(self):
        answered, _, _ = select.select([self._qemu.stdout], [], [], PATIENCE)
        line = self._qemu.stdout.readline() if answered else ""
        assert line, f"the machine does not answer: see {self.folder}/console.log"
        return json.loads(line)


def _without_caches(entry):
    return None if entry.name.endswith("__pycache__") else entry


def wait_for(condition, patience=120):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.2)
    return result
