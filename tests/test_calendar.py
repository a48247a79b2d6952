"""A date is recorded only when it can be trusted."""

from datetime import date

import pytest

from lcrbox import calendar
from lcrbox.calendar import Calendar
from lcrbox.standings import Period
from tests.table import Players


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """Gives the file that systemd would make after a time sync."""
    (tmp_path / "model").write_bytes(b"Raspberry Pi Zero 2 W Rev 1.0\0")
    monkeypatch.setattr(calendar, "BOARD_MODEL", tmp_path / "model")
    monkeypatch.setattr(calendar, "TIME_WAS_SYNCED", tmp_path / "synchronized")
    return tmp_path / "synchronized"


@pytest.mark.parametrize("may_have_a_clock", [False, True])
def test_a_pi_has_no_date_until_its_time_is_synced(pi, may_have_a_clock):
    dates = Calendar(may_have_a_clock)
    assert dates.today() == ""
    pi.touch()
    assert dates.today() == date.today().isoformat()


def test_a_laptop_keeps_its_own_time(pi):
    calendar.BOARD_MODEL.unlink()
    dates = Calendar(may_have_a_clock=True)
    dates.tell("2031-05-05T12:00")
    assert dates.today() == date.today().isoformat()


@pytest.mark.parametrize("absurd", ["1970-01-01T00:00", "9999-12-31T23:59", "soon", ""])
def test_a_phone_whose_clock_was_never_set_is_not_believed(pi, absurd):
    dates = Calendar()
    with pytest.raises(ValueError):  # noqa: PT011
        dates.tell(absurd)
    assert dates.today() == ""


def test_the_hosts_time_runs_on_past_midnight_and_this_year_starts_again(pi):
    table = Players(names=["Ann", "Ben", "Cy"], tokens=1)
    table.rush_to_the_end()
    assert Period.YEAR not in table.view.periods
    table.session.tell_time("2026-12-31T23:00")
    table.rush_to_the_end()
    assert table.view.totals.tally(1, Period.YEAR).games == 1
    table.skip(3600)
    table.tap()
    table.tap()
    assert Period.YEAR not in table.view.periods
    table.rush_to_the_end()
    assert [game.date for game in table.storage.games.values()] == ["", "2026-12-31", "2027-01-01"]
    assert (table.view.year, table.view.totals.tally(1, Period.YEAR).games) == (2027, 1)
