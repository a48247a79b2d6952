import errno
import os

import pytest

from lcrbox.folders import write_atomically


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def fsync(descriptor):
        raise OSError(errno.ENOSPC, "the card is full")

    (path := tmp_path / "config.txt").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="full"):
        write_atomically(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_file_left_by_a_power_cut_does_not_lend_its_mode_to_a_secret(tmp_path):
    (tmp_path / ".wifi.new").write_bytes(b"half")
    write_atomically(path := tmp_path / "wifi", b"secret", 0o600)
    assert list(tmp_path.iterdir()) == [path]
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"secret", 0o600)


def test_a_file_is_synced_under_its_final_name_as_fat_needs(tmp_path, monkeypatch):
    path = tmp_path / "config.txt"
    synced = []

    def fsync(descriptor):
        synced.append(path.exists() and os.path.samestat(os.fstat(descriptor), path.stat()))

    monkeypatch.setattr(os, "fsync", fsync)
    write_atomically(path, b"new")
    assert any(synced)
