"""Who gets in to the pages, and how much they may ask. All of it is on loopback."""

import http.client
import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from lcrbox.show.sounds import FOLDER
from lcrbox.web.auth import Auth, Rights
from tests.web.party import Page, party


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    folder = tmp_path_factory.mktemp("party")
    (folder / "lcrbox.toml").touch()
    with party("--state-dir", folder, "--config", folder / "lcrbox.toml") as found:
        yield found


def status(address, path, device="127.0.0.9", **headers):
    host = address.removeprefix("http://")
    connection = http.client.HTTPConnection(host, timeout=30, source_address=(device, 0))
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status


def wrong(code):
    return f"{(int(code) + 1) % 10**6:06}"


def test_the_twin_is_never_served_to_another_device(night):
    port = night.home.rpartition(":")[2]
    assert status(night.home, "/", device="127.0.0.1") == 200
    for address in (night.address, night.home):
        for path in ("/", "/ws", "/twin.html", "/twin", "/twin.js", "/?code=" + night.code):
            assert status(address, path) in (302, 403, 404)
            assert status(address, path, Host=f"localhost:{port}") == 403
        with pytest.raises(InvalidStatus, match="403"):
            Page(address, "127.0.0.9", "/ws")


def test_the_pages_are_served_as_a_remote_control_types_them(night):
    assert {status(night.address, path) for path in ("/tv", "/TV", "/tv/", "/join?code=1")} == {200}


def test_a_sound_is_served_whole_and_a_page_may_fetch_it(night):
    connection = http.client.HTTPConnection(night.home.removeprefix("http://"), timeout=30)
    connection.request("GET", "/sounds/fanfare.wav")
    with connection.getresponse() as response:
        assert response.read() == (FOLDER / "fanfare.wav").read_bytes()
        assert response.headers["Content-Type"] == "audio/wav"
        assert "max-age" in response.headers["Cache-Control"]
    connection.request("GET", "/tv")
    with connection.getresponse() as response:
        assert "connect-src 'self'" in response.headers["Content-Security-Policy"]
    assert status(night.address, "/sounds/land.wav") == 200
    assert status(night.address, "/sounds/kazoo.wav") == 404


def test_another_site_is_refused(night):
    assert status(night.address, "/join", Host="rebound.example") == 403
    with pytest.raises(InvalidStatus, match="403"):
        Page(night.address, "127.0.0.9", "/table", origin="http://other.example")


def test_only_this_computer_needs_no_code(night):
    hello = {"type": "hello", "page": "tv"}
    assert Page(night.home, "127.0.0.1", "/table", hello).verdict == "welcome"
    assert Page(night.home, "127.0.0.9", "/table", hello).verdict == "no code"
    assert night.page("tv", code=f" {night.code[:3]} {night.code[3:]}").verdict == "welcome"


def test_a_refused_page_is_told_nothing_of_the_table(night):
    page = night.page(code=wrong(night.code))
    assert page.verdict == "code"
    with pytest.raises(ConnectionClosed):
        page.next()
    assert page.latest.keys() == {"words", "refused"}


def test_guessing_locks_out_the_guesser_but_not_a_phone_with_a_place(night):
    key = night.guest("Ann").until("welcome")["key"]
    guesses = [night.page(device="127.0.0.77", code=wrong(night.code)).verdict for _ in range(6)]
    assert guesses == ["code"] * 5 + ["wait"]
    assert night.page(device="127.0.0.77").verdict == "wait"
    assert night.page(device="127.0.0.77", code="", key=key).verdict == "welcome"
    assert night.page().verdict == "welcome"


def test_guessing_from_many_addresses_is_limited_too_but_only_for_a_minute():
    auth = Auth()
    auth.update(Rights("271828"))
    verdicts = [auth.refusal("000000", f"device {count}", now=0) for count in range(31)]
    assert verdicts == ["code"] * 30 + ["wait"]
    assert auth.refusal("271828", "another", now=60) is None


def test_last_nights_code_is_no_guess():
    auth = Auth()
    auth.update(Rights("111111"))
    auth.update(Rights("222222"))
    assert {auth.refusal("111111", "a phone", now=0) for _ in range(60)} == {"night"}
    assert auth.refusal("222222", "a phone", now=0) is None


def test_a_tv_sends_no_commands_and_a_guest_is_not_sent_what_is_the_hosts(night):
    assert night.page("tv").ask("join", name="Zed", id=None) == "this page sends no commands"
    guest = night.guest("Ben")
    assert "may not" in guest.ask("button", down=True)
    assert "does not know" in guest.ask("reach")
    assert not guest.latest.keys() & {"auth", "form", "invite"}


def test_a_page_that_sends_too_much_is_closed(night):
    large, quick = night.page(), night.page()
    large.socket.send("x" * 20_000)
    with pytest.raises(ConnectionClosed, match="1009"):
        large.next("never")
    for _ in range(41):
        quick.socket.send(json.dumps({"type": "ping"}))
    with pytest.raises(ConnectionClosed, match="too many messages"):
        quick.next("never")
    assert night.page().verdict == "welcome"


def test_a_new_night_keeps_the_host_and_sends_the_others_for_the_new_code():
    with party() as night:
        tv = night.page("tv")
        host = night.guest("Ann")
        guest = night.guest("Ben")
        host.ask("be host")
        night.twin().say_yes_to_a_host()
        host.until("you", lambda you: you["host"])
        assert host.ask("new night", "yes") is None
        code = host.until("invite", lambda invite: invite["code"] != night.code)["code"]
        assert guest.next("refused")["why"] == "night"
        assert tv.next("refused")["why"] == "night"
        assert night.page(key=guest.latest["welcome"]["key"]).verdict == "night"
        assert night.page(key=host.latest["welcome"]["key"]).verdict == "welcome"
        assert night.page(code=code).verdict == "welcome"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--guests=hotspot"], "only an installed box can be a hotspot"),
        (["--address=127.0.0.2"], "add --guests network"),
        (["--guests=network", "--address=kitchen"], "such as 192.168.1.20"),
    ],
)
def test_a_mistake_in_the_flags_is_named(lcrbox, words, cause):
    result = lcrbox("play", "--no-browser", "--port=0", *words)
    assert (result.status, cause in result.err) == (2, True)


def test_a_place_moves_to_a_new_phone_only_after_a_yes(night):
    old, new, twin = night.guest("Cy"), night.page(), night.twin()
    place = old.until("you", lambda you: you["id"])["id"]
    assert new.ask("join", name="", id=place) is None
    assert (new.latest["you"]["id"], new.latest["you"]["waiting"]) == (None, "place")
    assert twin.ask("approve", id=place, yes=False) is None
    assert new.until("you", lambda you: not you["waiting"])["declined"] == "place"
    assert new.ask("join", name="", id=place) is None
    assert "does not know" in twin.ask("remove", id=True)
    assert twin.ask("approve", id=place, yes=True) is None
    assert new.until("you", lambda you: you["id"])["id"] == place
    assert old.until("you", lambda you: not you["id"])["declined"] == ""


def test_a_device_that_guessed_too_often_may_try_again_after_a_minute():
    door = Auth()
    door.update(Rights(code="271828"))
    assert [door.refusal("111111", "phone", 0.5) for _ in range(6)] == ["code"] * 5 + ["wait"]
    assert door.refusal("271828", "phone", 60) == "wait"
    assert door.refusal("271828", "phone", 61) is None
