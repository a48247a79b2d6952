"""Evidence that the dice are fair, and that these tests would notice if they were not."""

import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from scipy import stats

from lcrbox.game import Dice, dice
from tests.vectors import VECTORS

SIDES = "012345"  # the three dots are told apart, as a bias could hide among them
UNLIKELY = 0.001
MANUAL = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")


def one_long_game():
    stream, throws = Dice(bytes(32)), []
    for _ in range(1_000):
        faces, stream = stream.throw(1_000, SIDES)
        throws.append(faces)
    return "".join(throws)


def face_frequency():
    return Counter(one_long_game()), 6


def pairs_in_sequence():
    faces = one_long_game()
    return Counter(zip(faces[::2], faces[1::2], strict=True)), 6**2


def first_dice_across_seeds():
    """Seeds that count upwards are as alike as seeds can be."""
    rolls = (Dice(number.to_bytes(32)).throw(3, SIDES)[0] for number in range(160_000))
    return Counter("".join(rolls)), 6


def chance_if_fair(experiment):
    counts, outcomes = experiment()
    assert len(counts) == outcomes
    return stats.chisquare(list(counts.values())).pvalue


def loaded(monkeypatch):
    """One L in 42 comes up as a star."""
    fair = dice.block
    monkeypatch.setattr(dice, "block", lambda *place: fair(*place).replace(b"\0", b"\1"))


def modulo_biased(monkeypatch):
    """No byte is dropped, so four sides get 43 values and two get 42."""
    monkeypatch.setattr(dice, "FAIR_BYTES", 256)


EXPERIMENTS = [face_frequency, pairs_in_sequence, first_dice_across_seeds]


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_the_dice_pass(experiment):
    assert chance_if_fair(experiment) > UNLIKELY


@pytest.mark.parametrize("rig", [loaded, modulo_biased])
@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_a_rigged_die_fails(experiment, rig, monkeypatch):
    rig(monkeypatch)
    assert chance_if_fair(experiment) < UNLIKELY


def test_each_side_has_42_of_the_256_bytes(monkeypatch):
    monkeypatch.setattr(dice, "block", lambda seed, index: bytes(range(256)))
    faces, _ = Dice(bytes(32)).throw(2 * 252, SIDES)
    assert faces == SIDES * 2 * 42


@pytest.fixture
def with_openssl_alone(tmp_path, missing):
    bash, openssl = shutil.which("bash"), shutil.which("openssl")
    if not (bash and openssl):
        missing("bash and openssl")
    (tmp_path / "openssl").symlink_to(openssl)
    return lambda script: subprocess.check_output(
        [bash, "-c", script], env={"PATH": str(tmp_path)}, stdin=subprocess.DEVNULL, text=True
    )


def example():
    return re.search(r"```bash\n(seed=.*?)```\s+```text\n(.*?)```", MANUAL, re.DOTALL).groups()


def test_the_example_in_the_manual_prints_what_it_says(with_openssl_alone):
    script, printed = example()
    assert with_openssl_alone(script) == printed


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["fingerprint"])
def test_the_example_checks_every_worked_game(with_openssl_alone, vector):
    sides = "LCRW.." if vector["rules"] == "wild" else "LCR..."
    settings = f"seed={vector['seed']} sides={sides} blocks=9\n"
    fingerprint, *faces = with_openssl_alone(settings + example()[0].partition("\n")[2]).split()
    thrown = vector["roll_off"] + "".join(roll["faces"] for roll in vector["rolls"])
    assert fingerprint == vector["fingerprint"]
    assert "".join(faces).startswith(thrown)
