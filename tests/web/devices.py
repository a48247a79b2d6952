"""What people do to get a phone, a TV or the twin going."""

from playwright.sync_api import expect

LAPTOP = {"width": 1280, "height": 800}
FULL_HD = {"width": 1920, "height": 1080}


def scan(device, night):
    phone = device()
    phone.goto(f"{night.address}/join?code={night.code}")
    return phone


def type_name(phone, name):
    phone.locator("#join").get_by_role("textbox", name="your name").fill(name)
    phone.get_by_role("button", name="Join").click()


def arrive(device, night, name):
    phone = scan(device, night)
    type_name(phone, name)
    expect(phone.locator("#me")).to_contain_text(name)
    return phone


def sit_down(device, night, name):
    """Picks a name that is at the table already."""
    phone = scan(device, night)
    phone.get_by_role("button", name=name, exact=True).click()
    expect(phone.locator("#me")).to_have_text(name)
    return phone


def become_host(phone, night):
    phone.get_by_role("button", name="Ask to be host").click()
    night.twin().say_yes_to_a_host()
    expect(phone.locator("#host")).to_be_visible()


def open_tv(device, night):
    tv = device(FULL_HD, reduced_motion="reduce")
    tv.goto(f"{night.address}/tv?code={night.code}")
    expect(tv.locator("#allow")).to_be_focused()
    return tv


def open_twin(device, night):
    laptop = device(LAPTOP, reduced_motion="reduce")
    laptop.goto(night.home)
    return laptop


def unfold(page, title):
    page.locator("summary:visible", has_text=title).click()
