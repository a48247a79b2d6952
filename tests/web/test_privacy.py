"""What a guest's phone and a TV are never sent, from a real box over real sockets."""

import json
import re
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from tests.web.earlier import earlier_nights
from tests.web.party import party

ABSENT = ("Quentin", "Xenia", "Yorick", "Wilma")


def absent_in(messages):
    """Every page may name the champion, and say no more of them than that."""
    text = json.dumps(messages).lower()
    text = re.sub(r'"champion": \{[^}]*\}|\w+ is the champion', "", text)
    return {name for name in ABSENT if name.lower() in text}


def approved(night, twin, name, *keys):
    phone = night.guest(name, *keys)
    (request,) = twin.table["requests"]
    assert twin.ask("approve", id=request["id"], yes=True) is None
    phone.until("you", lambda you: you["id"])
    return phone


def go_to(twin, words):
    """Moves down the box's list until its text has these words."""
    for _ in range(30):
        twin.ask("stick", way="down")
        twin.catch_up()
        if words in twin.until("frame")["text"]:
            return
    raise AssertionError(f"no {words} in {[each.get('text') for each in twin.all[-9:]]}")


def test_nobody_learns_who_is_not_here_but_from_their_own_debts_or_a_name_that_they_typed():
    with earlier_nights() as before:
        before.night("Ben, Quentin, Xenia", winner="Quentin")
        before.night("Yorick, Wilma, Xenia", winner="Xenia")
        before.seat("Ann, Ben, Cy")
    with party() as night:
        twin = night.twin()
        tv = night.page("tv")
        onlooker = night.page()
        ann = night.guest("", place=twin.id_of("Ann"))
        ben = approved(night, twin, "Ben", "same")

        # An id alone tells a guest nothing, whatever it is sent with.
        for person in range(1, 12):
            if person not in twin.table["seats"]:
                assert onlooker.ask("join", name="", id=person)
                assert ann.ask("forget", id=person) == "only the host can do that"
        assert ann.ask("all paid", night=2) == "only the host can do that"

        asker = night.guest("yorick", "same")
        twin.until("frame", lambda frame: "Yorick" in frame["text"])
        assert twin.ask("approve", id=twin.id_of("Yorick"), yes=False) is None
        asker.until("you", lambda you: you["declined"])

        assert twin.ask("start") is None
        twin.until("frame", lambda frame: frame["lamp"] and "to roll" in frame["text"])
        twin.hold()
        go_to(twin, "Join")
        twin.ask("stick", way="press")
        go_to(twin, "Wilma")
        assert twin.ask("settle up", show=True) is None
        assert twin.ask("all paid", "yes", night=2) is None
        assert twin.ask("rename", id=twin.id_of("Xenia"), name="Xenia B") is None
        assert twin.ask("merge", "yes", id=twin.id_of("Wilma"), into=twin.id_of("Quentin")) is None
        assert twin.ask("new game", "yes") is None

        assert absent_in(twin.all) == set(ABSENT)
        assert "The box's menu is open." in [each.get("text") for each in tv.catch_up()]
        for page in (tv, onlooker, ann):
            assert not absent_in(page.catch_up())
        assert not absent_in([each for each in asker.catch_up() if each["type"] != "question"])
        assert absent_in(asker.all) == {"Yorick"}
        assert not absent_in([each | {"earlier": []} for each in ben.catch_up()])
        assert absent_in(ben.all) == {"Quentin"}


def test_last_nights_people_are_not_named_to_the_next_party():
    with earlier_nights() as before:
        before.seat(", ".join(ABSENT))
        before.play()
    with party() as night:
        twin = night.twin()
        tv = night.page("tv")
        assert tv.ask("stay") is None
        assert twin.ask("approve", id=0, yes=True) is None
        assert twin.ask("new night", "no", "yes") is None
        night.code = tv.until("invite", lambda invite: invite["code"] != night.code)["code"]
        tv.catch_up()
        assert not absent_in(tv.latest)
        tv.all.clear()
        guest = night.guest("Ann")
        assert twin.ask("settle up", show=True) is None
        assert not absent_in([guest.catch_up(), tv.catch_up()])


def test_a_tv_is_closed_at_new_night_and_never_sees_the_next_code_unless_it_stays():
    with party("--names=Ann,Ben,Cy") as night:
        twin = night.twin()
        staying = night.page("tv")
        hopeful = night.page("tv")
        assert staying.ask("stay") is None
        assert twin.ask("approve", id=0, yes=True) is None
        assert hopeful.ask("stay") is None
        assert twin.ask("new night", "yes") is None
        code = staying.until("invite", lambda invite: invite["code"] != night.code)["code"]

        with suppress(ConnectionClosed):
            hopeful.next("never")
        assert hopeful.all[-1] == {"type": "refused", "why": "night"}
        invites = [each["code"] for each in hopeful.all if each["type"] == "invite"]
        assert set(invites) == {night.code}
        assert code not in json.dumps(hopeful.all)
        assert twin.ask("approve", id=0, yes=True) == "no phone is asking for that place now"
        assert night.page("tv", key=hopeful.latest["welcome"]["key"]).verdict == "night"
    with party() as night:
        again = night.page("tv", key=staying.latest["welcome"]["key"], code="")
        assert again.until("invite")["code"] == code
