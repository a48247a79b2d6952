"""Whatever config.txt held, I2C ends up on for every Pi, and the owner's options work as before."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lcrbox.errors import Failure
from lcrbox.pi.system.boot_options import CLOCK, I2C, RING, SPEAKER, ConfigTxt, update, wanted

SAMPLES = sorted((Path(__file__).parents[1] / "data/config-txt").iterdir())
MODELS = ("pi0", "pi3", "pi4", "pi5")
BLOCK = "# lcrbox begin\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n# lcrbox end\n"
LITE = "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n[cm4]\notg_mode=1\n[all]\n"
NOTHING = {SPEAKER: False, RING: False, I2C: False}


def firmware(content, model):
    """What one Pi makes of the file, if each overlay takes every dtparam that follows it."""
    options, applies, overlay = {}, True, ""
    for line in map(str.strip, content.decode("latin-1").splitlines()):
        key, _, value = line.partition("=")
        if line.startswith("["):
            applies = line[1:].partition("]")[0] in ("all", model)
        elif not applies or line.startswith("#") or not line:
            continue
        elif key == "dtoverlay":
            overlay = value
            options |= {f"overlay {overlay}": "on"} if overlay else {}
        elif key == "dtparam":
            for name, _, setting in (part.partition("=") for part in value.split(",")):
                name = {"i2c": "i2c_arm", "i2c1": "i2c_arm"}.get(name, name)
                options[f"{overlay} {name}".strip()] = setting or "on"
        else:
            options[key] = value
    return options


@pytest.fixture
def config(tmp_path):
    return tmp_path / "config.txt"


def installed(config, text, blocks=None):
    config.write_bytes(text.encode())
    update(config, blocks or {I2C: True})
    return config.read_bytes().decode()


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_files_that_people_have(config, sample, model):
    config.write_bytes(sample.read_bytes())
    assert update(config, {I2C: True})
    fast_bus = {"i2c_arm": "on", "i2c_arm_baudrate": "400000"}
    assert firmware(config.read_bytes(), model) == firmware(sample.read_bytes(), model) | fast_bus
    assert not update(config, {I2C: True})


LINES = st.sampled_from(
    [
        *("[all]", "[pi4]", "  [pi4]", "[pi3] # f\xfcr", "[none]", "", "#dtparam=i2c_arm=on"),
        *("dtparam=i2c_arm=on", "dtparam=i2c_arm=off", "dtparam=audio=on,i2c=off", "dtparam=i2c1"),
        *("dtoverlay=i2c-rtc", "dtoverlay=", "arm_boost=1", "arm_boost=0"),
        *("# lcrbox begin", "# lcrbox end", BLOCK.strip()),
    ]
)


@settings(max_examples=500)
@given(st.lists(LINES, max_size=9), st.sampled_from(["\n", "\r\n"]))
def test_any_file(lines, newline):
    before = "\n".join(["dtparam=audio=on", *lines]).replace("\n", newline).encode("latin-1")
    config = ConfigTxt(before)
    config.add(I2C)
    after = bytes(config)
    for model in MODELS:
        was, now = firmware(before, model), firmware(after, model)
        assert now["i2c_arm"] == "on"
        for option in ("arm_boost", "overlay i2c-rtc"):
            assert now.get(option) == was.get(option)
    config.add(I2C)
    assert bytes(config) == after


def test_the_owners_bytes_are_kept_and_so_are_their_line_ends(config):
    owners = b"\xef\xbb\xbf# f\xfcr\x85\r\n[pi4]\r\narm_boost=1"
    config.write_bytes(owners)
    update(config, {I2C: True})
    assert config.read_bytes() == owners + f"\n[all]\n{BLOCK}".replace("\n", "\r\n").encode()


def test_a_speed_that_the_owner_chose_survives(config):
    slow = BLOCK.replace("400000", "50000")
    assert installed(config, slow) == slow
    for text in (slow.replace("=on", "=off"), "dtparam=i2c_arm_baudrate=50000\n"):
        options = firmware(installed(config, text).encode(), "pi3")
        assert options == {"i2c_arm": "on", "i2c_arm_baudrate": "50000"}


def test_an_included_file_has_its_say(config):
    (config.parent / "more.txt").write_text("dtparam=i2c_arm=off\n[pi4]\ninclude more.txt\n")
    assert installed(config, f"{BLOCK}include more.txt\n") == f"include more.txt\n[all]\n{BLOCK}"


def test_a_hat_keeps_its_overlay(config):
    """An empty dtoverlay, before any other word on the device tree, would switch it off."""
    assert "dtoverlay=\n" not in installed(config, "[pi5]\ndtoverlay=dwc2\n")


def test_the_ring_and_the_amplifier_come_and_go(config):
    everything = installed(config, LITE, {I2C: True, RING: True, SPEAKER: True})
    on_a_4 = firmware(f"{everything}dtparam=later=on".encode(), "pi4")
    assert {"spi": "on", "core_freq": "500", "later": "on"}.items() <= on_a_4.items()
    assert "overlay max98357a,no-sdmode" in on_a_4
    assert "core_freq" not in firmware(everything.encode(), "pi5")
    assert not update(config, {I2C: True, RING: True, SPEAKER: True})
    assert installed(config, everything, NOTHING) == LITE


@pytest.mark.parametrize(
    "owners",
    [
        "dtoverlay=max98357a\n",
        "dtoverlay=hifiberry-dac\n",
        "[pi0]\ndtoverlay=googlevoicehat-soundcard\n[all]\n",
        "dtoverlay=iqaudio-dacplus,unmute_amp\n",
    ],
)
def test_a_sound_card_that_the_owner_set_up_is_not_overridden(config, owners):
    assert installed(config, owners, {SPEAKER: True}) == owners
    ours = installed(config, "", {SPEAKER: True})
    assert installed(config, owners + ours, {SPEAKER: True}) == owners


def test_a_box_with_no_ring_has_a_fixed_core_clock_for_its_screen(config):
    text = installed(config, LITE, wanted("install"))
    clocks = [firmware(text.encode(), model).get("core_freq") for model in MODELS]
    assert clocks == ["250", "250", "500", None]
    assert firmware(text.encode(), "pi4")["core_freq_min"] == "500"
    assert "spi" not in text
    assert not update(config, wanted("install"))
    assert installed(config, text, wanted("uninstall")) == LITE


def test_a_core_clock_that_the_owner_chose_survives(config):
    text = installed(config, f"{LITE}core_freq=400\n", wanted("install"))
    assert {firmware(text.encode(), model)["core_freq"] for model in MODELS} == {"400"}


def test_removing_a_block_leaves_later_lines_under_their_heading(config):
    released = "# lcrbox ring begin\n[all]\ndtoverlay=\ndtparam=spi=on\n[all]\n# lcrbox ring end\n"
    assert installed(config, f"[pi4]\n{released}gpu_mem=16\n", NOTHING) == (
        "[pi4]\n[all]\ngpu_mem=16\n"
    )


def test_a_block_with_no_end_takes_nothing_with_it(config):
    assert installed(config, f"# lcrbox begin\ngpu_mem=16\n{BLOCK}", NOTHING) == "gpu_mem=16\n"


def test_a_file_that_the_firmware_cannot_read_is_refused_and_kept(config):
    config.write_text(LITE, encoding="utf-16")
    with pytest.raises(Failure, match="UTF-16"):
        update(config, {I2C: True})
    assert config.read_text(encoding="utf-16") == LITE


@pytest.mark.parametrize(
    ("job", "text", "blocks"),
    [
        ("install", "[ring]\npixels = 60", {I2C: True, SPEAKER: False}),
        ("install-ring", 'speaker = "i2s"', {I2C: True, RING: True, SPEAKER: True}),
        ("follow-settings", "[ring]\npixels = 60", {I2C: True, RING: True, SPEAKER: False}),
        ("follow-settings", 'speaker = "i2s"', {I2C: True, RING: False, SPEAKER: True}),
        ("follow-settings", "plyers = 4", {I2C: True}),
    ],
)
def test_what_each_job_takes_from_the_settings(tmp_path, job, text, blocks):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/lcrbox.toml").write_text(text)
    assert wanted(job) == {CLOCK: True, **blocks}
