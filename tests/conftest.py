import os
from typing import NamedTuple

import pytest
from hypothesis import settings

from lcrbox.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    """A browser or OpenSCAD takes seconds, whatever the test does with it."""
    if {"browser", "scad"} & set(item.fixturenames):
        item.add_marker("slow")


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test reads the settings, the games or the list of disks of whoever runs it."""
    monkeypatch.setattr("lcrbox.folders.MOUNTS", tmp_path / "mounts")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path / "state"))


@pytest.fixture
def lcrbox(capsys):
    """Runs a command line in this process."""

    def run(*words):
        status = main([str(word) for word in words])
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def bench(monkeypatch):
    from tests.pins import Bench  # It needs Linux, which most tests do not.

    return Bench(monkeypatch.setattr)


@pytest.fixture(scope="session")
def missing():
    """Skips a test that lacks a program, except in CI, where everything must run."""

    def report(what):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

    return report
