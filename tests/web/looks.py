"""Checks of how a page looks and sounds."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

RECORD_SPEECH = """
window.spoken = [];
speechSynthesis.speak = (phrase) => {
  spoken.push(`${phrase.lang}: ${phrase.text}`);
  phrase.onend?.();
};
"""
# Each sound's bytes carry its name through to the node that plays it.
RECORD_SOUNDS = """
window.sounded = [];
const [read, decode] = [Response.prototype.arrayBuffer, AudioContext.prototype.decodeAudioData];
Response.prototype.arrayBuffer = async function () {
  return Object.assign(await read.call(this), { name: this.url.match(/([^/]+).wav/)[1] });
};
AudioContext.prototype.decodeAudioData = function (bytes, keep) {
  decode.call(this, bytes, (buffer) => keep(Object.assign(buffer, { name: bytes.name })));
};
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  sounded.push(this.buffer.name);
  start.call(this);
};
"""


def barriers(page):
    """What axe finds, of any seriousness."""
    found = Axe().run(page).response["violations"]
    return [(each["id"], [node["html"][:120] for node in each["nodes"]]) for each in found]


def is_on_screen(locator):
    box, window = locator.bounding_box(), locator.page.viewport_size
    return (
        min(box["x"], box["y"]) >= -1
        and box["x"] + box["width"] <= window["width"] + 1
        and box["y"] + box["height"] <= window["height"] + 1
    )


def is_whole(locator):
    """Each shows all of its text."""
    return locator.evaluate_all("""all => all.length && all.every((part) =>
      part.scrollWidth <= part.clientWidth + 1 && part.scrollHeight <= part.clientHeight + 2)""")


def button(page, label):
    return page.get_by_role("button", name=label, exact=True)


def answer(page, asked, label):
    """Wait for the box's question, and pick one of its buttons."""
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text(asked)
    button(dialog, label).click()
