"""Whatever other devices do, a phone with a place gets in and gets its turn."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.web.stand_in import stand_in_box

SHARED = "127.0.0.50"
OTHER = "127.0.0.51"
# Each is more than the limits allow.
CROWDS = {
    "its own address": [SHARED] * 201,
    "three addresses": [SHARED, OTHER, "127.0.0.52"] * 140,
    "many addresses": [f"127.0.0.{10 + count % 210}" for count in range(420)],
}


@pytest.fixture
def box():
    with stand_in_box() as found:
        yield found


@pytest.mark.slow
@pytest.mark.parametrize("crowd", CROWDS)
@pytest.mark.parametrize("silence", ["silent_connection", "silent_page"])
def test_silent_sockets_keep_nobody_out_and_push_nobody_out(box, silence, crowd):
    ann = box.placed_phone(1, device=SHARED)
    guest = box.page(device=SHARED)
    for device in CROWDS[crowd]:
        getattr(box, silence)(device)
    assert box.page(device=SHARED, key=ann.key, code="").verdict == "welcome"
    assert box.page(device=SHARED).verdict == "welcome"
    ann.ping()
    guest.ping()


def test_a_device_with_too_many_silent_sockets_loses_its_own_oldest(box):
    slow = box.silent_page(OTHER)
    first = box.silent_page(SHARED)
    for _ in range(250):
        box.silent_connection(SHARED)
    # A socket that ran out of time would have been closed politely.
    with pytest.raises(ConnectionClosed, match="no close frame"):
        first.next()
    slow.send("hello", page="tv")
    assert slow.verdict == "no code"


def test_silent_sockets_from_many_addresses_are_limited_too(box):
    first = box.silent_page(OTHER)
    for count in range(200):
        box.silent_connection(f"127.0.9.{1 + count}")
    with pytest.raises(ConnectionClosed, match="no close frame"):
        first.next()


def test_pages_with_no_place_fill_only_their_own_limits(box):
    ann = box.placed_phone(1, device=SHARED)
    tv = box.staying_tv()
    assert [box.page(device=SHARED).verdict for _ in range(71)] == ["welcome"] * 70 + ["full"]
    assert [box.page().verdict for _ in range(131)] == ["welcome"] * 130 + ["full"]
    assert box.page(device=SHARED, key=ann.key, code="").verdict == "welcome"
    assert box.page("tv", device=SHARED, key=tv.key, code="").verdict == "welcome"


def test_a_key_keeps_only_its_three_newest_pages(box):
    pages = [box.placed_phone(1)]
    pages += [box.page(key=pages[0].key, code="") for _ in range(9)]
    assert {page.verdict for page in pages} == {"welcome"}
    assert [page.refusal() for page in pages[:-3]] == ["full"] * 7
    for page in pages[-3:]:
        page.ping()


def turns_before(box, phone, flood):
    """Counts the requests that the box gets before this phone's, when it asks last."""
    idle = box.page()
    for page in flood:
        page.send("away")
    idle.ping()
    phone.send("back")
    # A pong shows that the service has read what was sent before the ping.
    idle.ping()
    order = []
    for _ in [*flood, phone]:
        order.append(box.request()["ask"]["type"])
        box.answer()
    return order.index("back")


@pytest.mark.parametrize("device", [SHARED, OTHER])
def test_pages_with_no_place_get_one_turn_before_a_placed_phone(box, device):
    ann = box.placed_phone(1, device=device)
    flood = [box.page(device=SHARED) for _ in range(70)]
    flood += [box.page() for _ in range(20)]
    assert turns_before(box, ann, flood) == 1


def test_a_device_with_many_pages_gets_one_turn_before_a_new_guest(box):
    flood = [box.page(device=SHARED) for _ in range(70)]
    assert turns_before(box, box.page(), flood) == 1


def test_a_device_with_many_places_gets_one_turn_before_another_device(box):
    flood = [box.placed_phone(person, device=SHARED) for person in range(2, 22)]
    assert turns_before(box, box.placed_phone(1), flood) == 1


def test_a_key_with_many_pages_gets_one_turn_before_a_phone_at_its_address(box):
    flood = [box.placed_phone(2, device=SHARED)]
    flood += [box.page(key=flood[0].key, device=SHARED) for _ in range(2)]
    assert turns_before(box, box.placed_phone(1, device=SHARED), flood) == 1


def test_the_answer_for_a_page_that_was_closed_goes_to_nobody_else(box):
    ann = box.placed_phone(1)
    ben = box.placed_phone(2)
    ann.send("away")
    box.request()
    for _ in range(3):
        newest = box.page(key=ann.key)
    assert ann.refusal() == "full"
    ben.send("back")
    newest.ping()
    box.answer(to="Ann")
    assert box.request()["ask"]["type"] == "back"
    box.answer(to="Ben")
    assert ben.next("done")["to"] == "Ben"


def test_a_stalled_page_is_owed_only_the_latest(box):
    stalled = box.page()
    reading = box.page()
    for count in range(300):
        box.send(rolls={"count": count, "padding": "x" * 200_000})
        reading.until("rolls", lambda rolls, count=count: rolls["count"] == count)
        reading.all.clear()
    stalled.until("rolls", lambda rolls: rolls["count"] == 299)
    # The rest are those that fitted in the buffers of the two sockets.
    assert len(stalled.had("rolls")) < 150
