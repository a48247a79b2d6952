"""The backup that a page downloads, a part at a time."""

import time
from contextlib import closing

import pytest

from lcrbox.errors import Failure
from lcrbox.store import Store
from lcrbox.store.backup_job import BackupJob
from tests.table import Flushed, Players


def first_part(job, length):
    while not (part := job.part(0, length)):
        time.sleep(0.05)
    return part


def test_each_download_is_a_new_copy_and_none_leaves_a_file_behind(tmp_path):
    with closing(Store(tmp_path)) as store:
        Players(Flushed(store), players=3).tap()
        files = set(tmp_path.iterdir())
        job = BackupJob(tmp_path)
        first = first_part(job, 16)
        assert first.content == b"SQLite format 3\0"
        assert set(tmp_path.iterdir()) == files
        rest = job.part(16, first.size)
        assert (len(rest.content), rest.copy) == (first.size - 16, first.copy)
        assert first_part(job, 16).copy != first.copy


def test_a_backup_that_fails_says_why_and_gives_no_bytes(tmp_path):
    job = BackupJob(tmp_path)
    with pytest.raises(Failure, match="nothing to back up"):
        first_part(job, 16)
    with pytest.raises(Failure, match="no backup has been made"):
        job.part(16, 16)
