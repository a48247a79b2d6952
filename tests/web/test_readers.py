"""What the service sends to each reader: a TV that stays or does not, the host and a guest."""

import pytest

from tests.web.stand_in import CODE, stand_in_box

NEXT_CODE = "314159"


@pytest.fixture
def box():
    with stand_in_box() as found:
        yield found


def test_a_tv_asks_to_stay_and_is_told_how_that_stands(box):
    tv = box.page("tv")
    assert tv.until("you") == {"type": "you", "stays": False, "waiting": "", "declined": ""}
    tv.send("stay", answers={})
    request = box.request()
    screen = request["screen"]
    assert request == {"screen": screen, "ask": {"type": "stay"}}
    box.grant(waiting={screen: "stay"})
    box.answer()
    tv.next("done")
    assert tv.latest["you"]["waiting"] == "stay"
    box.grant(waiting={}, declined={screen: "stay"})
    assert tv.next("you") == {"type": "you", "stays": False, "waiting": "", "declined": "stay"}
    box.grant(declined={}, screens=[screen])
    assert tv.next("you") == {"type": "you", "stays": True, "waiting": "", "declined": ""}


def test_only_a_tv_may_ask_to_stay_and_it_may_ask_nothing_else(box):
    assert box.page().ask("stay") == "only a TV may ask to stay"
    assert box.staying_tv().ask("away") == "this page sends no commands"


def test_a_key_has_its_right_only_on_its_own_kind_of_page(box):
    tv = box.staying_tv()
    ann = box.placed_phone(1)
    assert box.page("tv", key=tv.key, code="").verdict == "welcome"
    assert box.page("join", key=tv.key, code="").verdict == "no code"
    assert box.page("tv", key=ann.key, code="").verdict == "no code"
    assert box.digest(box.page("join", key=tv.key)) != box.digest(tv)


@pytest.mark.parametrize("is_invite_first", [False, True])
def test_only_a_tv_that_stays_is_sent_the_next_code(box, is_invite_first):
    staying = box.staying_tv()
    visiting = box.page("tv")
    if is_invite_first:
        box.send(invite={"code": NEXT_CODE})
        box.flush(staying, visiting)
    box.grant(code=NEXT_CODE)
    if not is_invite_first:
        box.send(invite={"code": NEXT_CODE})
    assert visiting.refusal() == "night"
    assert NEXT_CODE not in str(visiting.all)
    staying.until("invite", lambda invite: invite["code"] == NEXT_CODE)
    assert box.page("tv", key=visiting.key).verdict == "night"
    assert box.page("tv", key=staying.key).verdict == "welcome"


def test_a_forgotten_tv_is_closed_unless_it_came_with_tonights_code(box):
    from_last_night = box.staying_tv()
    box.grant(code=NEXT_CODE)
    box.flush(from_last_night)
    with_no_code = box.page("tv", key=from_last_night.key, code="")
    with_the_code = box.page("tv", key=from_last_night.key, code=NEXT_CODE)
    box.grant(screens=[])
    assert from_last_night.refusal() == "night"
    assert with_no_code.refusal() == "night"
    with_the_code.until("you", lambda you: not you["stays"])
    with_the_code.ping()
    assert box.page("tv", key=from_last_night.key, code=CODE).verdict == "night"


def test_a_request_that_waits_at_the_end_of_a_night_never_reaches_the_next(box):
    tv = box.staying_tv()
    first = box.page()
    late = box.page()
    first.send("away")
    box.request()
    late.send("join", name="Zed", id=None)
    tv.ping()
    box.grant(code=NEXT_CODE)
    box.answer()
    assert late.refusal() == "night"
    tv.send("stay")
    assert box.request()["ask"] == {"type": "stay"}


def test_each_reader_gets_its_own_part_of_the_night_and_no_other(box):
    host = box.placed_phone(1)
    box.grant(host=box.digest(host))
    ben = box.placed_phone(2)
    cy = box.placed_phone(3)
    stranger = box.page()
    tv = box.page("tv")
    private = {
        "host": {"known": ["Di"], "due": "all"},
        "tv": {"due": "tonight's"},
        "people": {"1": {"due": "Ann's", "wins": 4}, "2": {"due": "Ben's"}},
    }
    night = {"type": "night", "seats": [1, 2, 3], "due": ""}
    box.send(private=private, night=night)
    box.flush(host, ben, cy, stranger, tv)
    assert host.latest["night"] == night | {"known": ["Di"], "due": "all", "wins": 4}
    assert ben.latest["night"] == night | {"due": "Ben's"}
    assert tv.latest["night"] == night | {"due": "tonight's"}
    assert cy.latest["night"] == night
    assert stranger.latest["night"] == night
    assert not any(page.had("private") for page in (host, ben, cy, stranger, tv))


def test_the_night_comes_again_only_when_the_readers_own_version_changes(box):
    ann = box.placed_phone(1)
    ben = box.placed_phone(2)
    box.flush(ann, ben)
    ann.all.clear()
    ben.all.clear()
    box.send(private={"people": {"1": {"due": 1}, "2": {"due": 2}}}, night={"games": 1})
    box.flush(ann, ben)
    box.send(private={"people": {"1": {"due": 0}, "2": {"due": 2}}})
    box.flush(ann, ben)
    assert [(night["games"], night["due"]) for night in ann.had("night")] == [(1, 1), (1, 0)]
    assert [(night["games"], night["due"]) for night in ben.had("night")] == [(1, 2)]


def test_a_private_part_goes_with_the_place(box):
    old = box.placed_phone(1)
    new = box.page()
    box.send(private={"people": {"1": {"due": 5}}}, night={"due": 0})
    box.flush(old, new)
    box.grant(phones={box.digest(new): 1})
    assert old.next("night")["due"] == 0
    assert new.until("night", lambda night: night["due"])["due"] == 5
