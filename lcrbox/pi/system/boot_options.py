"""Sets the options that the box needs in the Pi's config.txt. The installer and a root unit run it.

It prints "changed" if the Pi must restart. The owner's lines are kept, byte for byte.

lcrbox's options go in marked blocks at the end of the file. Three things can undo a block. A later
line overrides an earlier one. A heading such as [pi4] hides what follows from other models. A
dtparam after a dtoverlay may be taken as a parameter of that overlay.
"""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lcrbox.errors import Failure
from lcrbox.folders import CONFIG_TXT, write_atomically

ALL, END_OVERLAY = "[all]", "dtoverlay="
FAST_I2C = "dtparam=i2c_arm_baudrate=400000"
I2C_SPEEDS = {"i2c_arm_baudrate", "i2c_baudrate", "i2c1_baudrate"}
AMPLIFIER = "max98357a"
# These begin the names of the overlays for sound cards on I2S. Only the last one loaded works.
I2S_OVERLAYS = (
    *(AMPLIFIER, "hifiberry", "googlevoicehat", "allo-", "audioinjector", "i2s-dac", "iqaudio"),
    *("justboom", "rpi-codeczero", "rpi-dac", "rpi-digiampplus", "wm8960-soundcard"),
)
SETS_THE_CORE_CLOCK = r"\s*(core_freq\w*|gpu_freq\w*|force_turbo)\s*="
ON = {"", "on", "true", "yes", "y", "1"}
MAX_INCLUDE_DEPTH = 4


class Block(NamedTuple):
    """Lines of config.txt that lcrbox adds and removes together, between two markers."""

    name: str
    lines: tuple[str, ...]
    # The block works if this dtparam ends up on. The firmware has several names for some.
    switch: tuple[str, ...] = ()


I2C = Block("lcrbox", ("dtparam=i2c_arm=on", FAST_I2C), ("i2c_arm", "i2c", "i2c1"))
# Before the Pi 5, the clocks of I2C and SPI follow the core's, which slows down on an idle Pi.
CLOCK = Block(
    "lcrbox clock",
    (
        *("[pi0]", "core_freq=250"),
        *("[pi3]", "core_freq=250"),
        *("[pi4]", "core_freq=500", "core_freq_min=500"),
        ALL,
    ),
)
# The screen only slows with a clock that the owner has set, but the ring would not work.
RING = Block("lcrbox ring", ("dtparam=spi=on", *CLOCK.lines), ("spi",))
SPEAKER = Block("lcrbox speaker", (f"dtoverlay={AMPLIFIER},no-sdmode", END_OVERLAY))
BLOCKS = (I2C, CLOCK, RING, SPEAKER)


@dataclass
class FirmwareState:
    """Tracks what the firmware has read so far. Where models differ, it assumes the worst case."""

    heading: str = ALL
    in_overlay: bool = False
    tree_begun: bool = False
    # The dtparams are kept in the order in which they were last set.
    on: dict[str, bool] = field(default_factory=dict)
    # This includes the dtparams that are set only for some models.
    named: set[str] = field(default_factory=set)
    # So does this.
    overlays: set[str] = field(default_factory=set)
    sets_the_core_clock: bool = False

    @property
    def has_i2s_card(self) -> bool:
        """Whether an overlay for an I2S sound card is loaded."""
        return any(overlay.startswith(I2S_OVERLAYS) for overlay in self.overlays)

    @property
    def needs_end_of_overlay(self) -> bool:
        """Whether a dtparam here would go to the last overlay, and not to the Pi itself."""
        # An empty dtoverlay before any other device tree line would switch off a HAT's overlay.
        return self.in_overlay and self.tree_begun

    def is_on(self, names: tuple[str, ...]) -> bool:
        """Whether a dtparam is on, going by whichever of its names was set last."""
        return next((on for name, on in reversed(self.on.items()) if name in names), False)

    def read_line(self, line: str) -> None:
        """Take in the next line of config.txt."""
        if line.lstrip().startswith("["):
            # An indented heading may or may not count, so it never counts as [all].
            self.heading = line.partition("]")[0] + "]"
            return
        if self.heading == "[none]":
            return
        for_all = self.heading == ALL and not line[:1].isspace()
        for name, value in _parameters(line):
            self.named.add(name)
            if value not in ON or (for_all and not self.needs_end_of_overlay):
                self.on.pop(name, None)
                self.on[name] = value in ON
            self.tree_begun |= for_all
        if overlay := re.match(r"\s*(?:dtoverlay|device_tree_overlay)=([^\s,:#]*)", line):
            self.in_overlay = bool(overlay[1]) or (self.in_overlay and not for_all)
            self.tree_begun |= for_all
            self.overlays.add(overlay[1])
        self.sets_the_core_clock |= bool(re.match(SETS_THE_CORE_CLOCK, line))


class ConfigTxt:
    """The lines of config.txt, with lcrbox's blocks among them."""

    def __init__(self, content: bytes, included: Callable[[str], bytes] = lambda name: b"") -> None:
        self._lines = _split(content)
        self._included = included
        self._newline = "\r\n" if b"\r\n" in content else "\n"

    def __bytes__(self) -> bytes:
        return "".join(self._lines).encode("latin-1")

    @property
    def firmware(self) -> FirmwareState:
        """What the firmware would make of the whole file."""
        return self._read(self._lines)

    def has(self, block: Block) -> bool:
        """Whether the file has a block, working or not."""
        return any(_is_marker(line, block, "begin") for line in self._lines)

    def add(self, block: Block) -> None:
        """A block that works is left alone, with any edits. One that does not is written anew."""
        if self._gives_way_to_the_owner(block):
            self.remove(block)
            return
        if self.has(block) and self._works(block):
            return
        self.remove(block)
        firmware = self.firmware
        lines = [
            line for line in block.lines if line != FAST_I2C or not firmware.named & I2C_SPEEDS
        ]
        if firmware.needs_end_of_overlay and block is not CLOCK:
            lines.insert(0, END_OVERLAY)
        lines = [f"# {block.name} begin", *lines, f"# {block.name} end"]
        if firmware.heading != ALL:
            lines.insert(0, ALL)
        if self._lines and not self._lines[-1].endswith("\n"):
            self._lines[-1] += self._newline
        self._lines += [line + self._newline for line in lines]

    def remove(self, block: Block) -> None:
        """Take out every copy of a block."""
        # Going backwards stops a block with no end marker from taking the next block's marker.
        for begin in reversed(range(len(self._lines))):
            if _is_marker(self._lines[begin], block, "begin"):
                later = range(begin, len(self._lines))
                end = next((n for n in later if _is_marker(self._lines[n], block, "end")), begin)
                self._lines[begin : end + 1] = self._lines_to_keep(block, begin, end)

    def _gives_way_to_the_owner(self, block: Block) -> bool:
        """Whether the owner has set up a sound card, or a clock, that this block would undo."""
        owners = ConfigTxt(bytes(self), self._included)
        for ours in BLOCKS:
            owners.remove(ours)
        if block is SPEAKER:
            return owners.firmware.has_i2s_card
        return block is CLOCK and owners.firmware.sets_the_core_clock

    def _works(self, block: Block) -> bool:
        if block is SPEAKER:
            return AMPLIFIER in self.firmware.overlays
        if block is CLOCK:
            return self.firmware.sets_the_core_clock
        return self.firmware.is_on(block.switch)

    def _lines_to_keep(self, block: Block, begin: int, end: int) -> list[str]:
        """The owner's own lines stay, and so do the headings that other lines depend on."""
        inside = self._lines[begin + 1 : end]
        owners = [line for line in inside if not _is_ours(line, block)]
        headings = [line for line in inside if line.startswith("[")]
        if owners:
            return [line for line in inside if line in owners + headings]
        return headings[-1:] if self._read(self._lines[:begin]).heading != ALL else []

    def _read(self, lines: list[str]) -> FirmwareState:
        firmware = FirmwareState()
        for line in self._with_includes(lines, MAX_INCLUDE_DEPTH):
            firmware.read_line(line)
        return firmware

    def _with_includes(self, lines: list[str], depth: int) -> Iterator[str]:
        for line in lines:
            if depth and (include := re.match(r"\s*include\s+(\S+)", line)):
                yield from self._with_includes(_split(self._included(include[1])), depth - 1)
            else:
                # Notepad may start a file with a byte order mark.
                yield line.removeprefix("\xef\xbb\xbf")


def _split(content: bytes) -> list[str]:
    # Latin-1 gives every byte back, whatever the encoding really is.
    return [line.decode("latin-1") for line in content.splitlines(keepends=True)]


def _parameters(line: str) -> list[tuple[str, str]]:
    found = re.match(r"\s*(?:dtparam|device_tree_param)=([^\s#]+)", line)
    if not found:
        return []
    parts = [part.partition("=") for part in found[1].split(",")]
    return [(name, value.lower()) for name, _, value in parts]


def _is_marker(line: str, block: Block, which: str) -> bool:
    return line.startswith(f"# {block.name} {which}")


def _is_ours(line: str, block: Block) -> bool:
    """A line is still ours after raspi-config has set it to off, or it has been commented out."""
    line = line.strip().lstrip("#")
    names = {name for name, _ in _parameters(line)}
    return line in (*block.lines, END_OVERLAY) or (bool(names) and names <= set(block.switch))


def wanted(job: str) -> dict[Block, bool]:
    """Maps each block to whether it must be present. A block that is left out stays as it is."""
    if job == "uninstall":
        return dict.fromkeys(reversed(BLOCKS), False)
    # This is imported late, because uninstalling runs after the libraries have been removed.
    from lcrbox.settings import load

    blocks = {I2C: True, CLOCK: True}
    if job == "install-ring":
        blocks[RING] = True
    try:
        settings = load(None).settings
    except Failure:
        return blocks  # The box will show the mistake. Whatever was switched on stays on.
    if job == "follow-settings":
        blocks[RING] = bool(settings.ring.pixels)
    return blocks | {SPEAKER: settings.speaker == "i2s"}


def read(path: Path) -> ConfigTxt:
    """Read config.txt. The files that it includes are looked for beside it."""

    def included(name: str) -> bytes:
        file = path.parent / name
        return file.read_bytes() if file.is_file() else b""

    content = path.read_bytes()
    if b"\0" in content:
        raise Failure(f"{path} is not plain text. Save it as UTF-8, not as Unicode or UTF-16")
    return ConfigTxt(content, included)


def update(path: Path, blocks: dict[Block, bool]) -> bool:
    """Add or remove each block, and return whether the file changed."""
    config = read(path)
    before = bytes(config)
    for block, is_wanted in blocks.items():
        if is_wanted:
            config.add(block)
        else:
            config.remove(block)
    if bytes(config) == before:
        return False
    write_atomically(path, bytes(config))
    return True


def main() -> None:
    """Run the job that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["install", "install-ring", "follow-settings", "uninstall"])
    try:
        if update(CONFIG_TXT, wanted(parser.parse_args().job)):
            print("changed")
    except (Failure, OSError) as error:
        sys.exit(f"cannot set the boot options: {error}")


if __name__ == "__main__":
    main()
