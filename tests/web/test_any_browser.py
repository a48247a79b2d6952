"""The pages in a browser that lacks something, or behind something that is in the way."""

import http.client
import http.server
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from lcrbox.web.auth import MOST_REQUEST_BYTES
from tests.web.devices import type_name, unfold
from tests.web.looks import answer, button
from tests.web.party import party

REFUSE = "() => { throw new DOMException('no'); }"
STORAGE = {
    "full": f"Storage.prototype.setItem = {REFUSE};",
    "blocked": f"Object.defineProperty(window, 'localStorage', {{ get: {REFUSE} }});",
    "missing": "Object.defineProperty(window, 'localStorage', { value: null });",
}


@pytest.fixture
def night():
    with party("--names=Ann,Ben,Cy") as found:
        yield found


@pytest.mark.parametrize("storage", STORAGE)
def test_with_no_storage_every_page_works_and_lasts_through_a_reload(device, night, storage):
    page = device()
    page.add_init_script(STORAGE[storage])
    page.goto(f"{night.address}/join?code={night.code}")
    type_name(page, "Maya")
    for _ in range(2):
        expect(page.locator("#me")).to_have_text("Maya")
        page.reload()
    assert night.code not in page.url

    page.goto(f"{night.address}/tv?code={night.code}")
    for _ in range(2):
        expect(page.locator("#seats li")).to_have_count(4)
        page.reload()

    page.goto(night.home)
    page.get_by_role("switch", name="Plain lights").click()
    page.reload()
    expect(page.get_by_role("switch", name="Plain lights")).to_be_checked()


@pytest.mark.parametrize("zero", "\N{ARABIC-INDIC DIGIT ZERO}\N{FULLWIDTH DIGIT ZERO}")
def test_the_code_may_be_typed_in_another_script(night, zero):
    code = "".join(chr(ord(zero) + int(digit)) for digit in night.code)
    assert [night.page(kind, code=code).verdict for kind in ("join", "tv")] == ["welcome"] * 2


def test_with_no_dialogs_a_question_is_still_asked_and_keeps_the_focus(device, night):
    page = device()
    page.add_init_script("delete HTMLDialogElement.prototype.showModal")
    night.guest("Maya")
    page.goto(f"{night.address}/join?code={night.code}")
    type_name(page, "Maya")
    expect(button(page, "Cancel")).to_be_focused()
    page.keyboard.press("Tab")
    expect(button(page, "The same person")).to_be_focused()
    page.keyboard.press("Escape")
    expect(button(page, "Join")).to_be_focused()
    button(page, "Join").click()
    answer(page, "The box knows Maya already", "Someone new")
    expect(page.locator("#me")).to_have_text("Maya 2")

    page.goto(night.home)
    unfold(page, "Tonight")
    button(page, "New night").click()
    answer(page, "Start a new night?", "Cancel")


def test_other_servers_cookies_keep_no_page_out(device, night):
    page = device()
    cookies = [{"name": f"c{at}", "value": "x" * 3000, "url": night.home} for at in range(10)]
    page.context.add_cookies(cookies)
    for route in ("", "/tv", "/join"):
        page.goto(night.home + route)
        expect(page.get_by_text("Ben").first).to_be_visible()


def test_a_request_with_no_end_is_cut_off(night):
    connection = http.client.HTTPConnection(urlsplit(night.home).netloc, timeout=30)
    headers = {f"X-{at}": "x" * (MOST_REQUEST_BYTES // 2) for at in range(100)}
    with pytest.raises(ConnectionError):  # noqa: PT012
        connection.request("GET", "/join", headers=headers)
        connection.getresponse()


@contextmanager
def proxy_to(address, keeps_origin):
    """It puts the box's own address in each request's Host, and knows nothing of WebSockets."""
    box = urlsplit(address).netloc

    class Proxy(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            origin = {"Origin": self.headers["Origin"] or ""} if keeps_origin else {}
            connection = http.client.HTTPConnection(box, timeout=30)
            connection.request("GET", self.path, headers={k: v for k, v in origin.items() if v})
            reply = connection.getresponse()
            with suppress(ConnectionError):
                self.send_response(reply.status)
                self.send_header("Content-Type", reply.getheader("Content-Type"))
                self.end_headers()
                self.wfile.write(reply.read())

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("keeps_origin", [True, False])
def test_through_a_proxy_each_page_says_why_it_cannot_work(device, keeps_origin):
    with party("--language=es") as night, proxy_to(night.home, keeps_origin) as proxy:
        pages = {route: device() for route in ("", "/tv", "/join")}
        for route, page in pages.items():
            page.goto(proxy + route)
        for route, page in pages.items():
            why = page.get_by_text("proxy").locator("visible=true")
            expect(why).to_contain_text("navegador")
            assert why.inner_text().endswith(night.home + route) == keeps_origin
