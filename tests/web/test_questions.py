"""Questions and payments, as the messages that a program sends and gets."""

from unittest.mock import ANY

import pytest

from tests.web.party import party

DONE = {"type": "done"}


@pytest.fixture(params=["twin", "host"])
def table(request):
    """A game for a quarter has begun. Gives whoever runs the table, and a page that watches."""
    with party("--names=Ann,Ben,Cy", "--stake=0.25", "--first=1") as night:
        twin, host = night.twin(), night.guest("", place=1)
        host.ask("be host")
        twin.say_yes_to_a_host()
        assert host.ask("start") is None
        yield (twin if request.param == "twin" else host), night.page("tv")


def test_a_request_is_sent_again_with_each_answer_and_a_payment_is_sent_back(table):
    manager, tv = table
    first = manager.reply("remove", id=3, answers={})
    options = [{"key": "yes", "text": ANY}]
    assert first == {
        "type": "question",
        "id": ANY,
        "about": "too few",
        "text": ANY,
        "options": options,
    }
    second = manager.reply("remove", id=3, answers={first["id"]: "yes"})
    assert (second["about"], [each["key"] for each in second["options"]]) == (
        "settle",
        ["later", "paid"],
    )
    answers = {first["id"]: "yes", second["id"]: "paid"}
    assert manager.reply("remove", id=3, answers=answers) == DONE

    (paid,) = tv.until("night", lambda night: night["paid"])["paid"]
    payment = {"between": [3, 1], "cents": 75, "currency": "$"}
    assert paid == payment | {"text": "Cy paid Ann $0.75", "forgiven": False}
    assert manager.ask("paid", **paid) == "that payment is not due"
    assert manager.ask("unpaid", **paid | {"cents": 70}) == "that payment was not marked lately"
    assert manager.reply("unpaid", **paid) == DONE
    tv.until("night", lambda night: not night["paid"])


def test_new_game_is_asked_and_answered_even_with_no_answers(table):
    manager, tv = table
    question = manager.reply("new game")
    assert question["about"] == "give up"
    assert manager.reply("new game", answers={question["id"]: "yes"}) == DONE
    tv.until("now", lambda now: now["scene"] == "ready")
