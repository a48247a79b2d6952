"""Draws the pages for guests' phones: QR codes, addresses and requests for approval."""

from functools import lru_cache

from PIL import Image

from lcrbox.night.guests import Invite, RequestKind
from lcrbox.scenes import Showing, table
from lcrbox.scenes.menu import Approval, ConnectPage
from lcrbox.show import invitation
from lcrbox.show.frame import HEIGHT, WIDTH
from lcrbox.show.language import _
from lcrbox.show.screen import font, pages
from lcrbox.show.screen.canvas import FULL_WIDTH, LIT, MIDDLE, Canvas
from lcrbox.show.screen.font import Size
from lcrbox.show.screen.names import spelt

# This includes the lit margin that a camera needs round a code.
CODE_WIDTH = 68
BESIDE = (CODE_WIDTH + WIDTH) // 2
ROOM_BESIDE = WIDTH - CODE_WIDTH - 4
SLIDE_SECONDS = 5
REQUEST_SLIDE_SECONDS = 2


def connect_page(page: ConnectPage, invite: Invite | None, hint: str = "") -> Image.Image:
    """Draw one page of the instructions, or else why phones cannot join."""
    if not invite or invite.trouble:
        return pages.message(*invitation.trouble(invite or Invite()))
    match page:
        case ConnectPage.WIFI_CODE:
            return _code(invite.wifi, _("Scan 1st: Wi-Fi"), hint)
        case ConnectPage.WIFI_TYPED:
            lines = [invite.wifi_name, _("Password, in small letters:"), invite.wifi_password]
            return pages.message(_("Wi-Fi"), "\n".join(lines))
        case ConnectPage.LINK_CODE:
            title = _("Scan 2nd: join") if invite.wifi_name else _("Scan to join")
            return _code(invite.link, title, hint)
        case ConnectPage.LINK_TYPED:
            lines = [invite.address, _("Phone: add /join"), _("TV: add /tv")]
            return pages.message(invitation.grouped(invite.code), "\n".join(lines))
    return pages.message(*invitation.mobile_data())


def between_games(showing: Showing) -> Image.Image | None:
    """Draw a QR code in place of the start screen, if it is its turn.

    The codes take turns with a start screen, by the clock, so that no join starts them again.
    """
    invite = showing.invite
    moment = showing.moment
    is_start = isinstance(showing.scene, table.CountPrompt | table.Ready)
    if not invite or not is_start or moment.is_pressing:
        return None
    codes = [ConnectPage.WIFI_CODE] if invite.wifi_name else []
    codes.append(ConnectPage.LINK_CODE)
    # A code stays up for two slides, as it takes a while to scan.
    slides_each = 1 if invite.trouble else 2
    slides = [None, *(code for code in codes for _slide in range(slides_each))]
    if not (page := slides[int(moment.now / SLIDE_SECONDS) % len(slides)]):
        return None
    hint = _("Tap to start") if isinstance(showing.scene, table.Ready) else _("Or tap to count in")
    return pages.with_button(connect_page(page, invite, hint), moment.blink)


def request_in_a_game(showing: Showing) -> Image.Image | None:
    """A request takes turns with the roller's screen, and stays up during a hold."""
    request = showing.asks
    moment = showing.moment
    is_due = int(moment.now / REQUEST_SLIDE_SECONDS) % 2 and not moment.is_pressing
    if not request or not (is_due or moment.hold):
        return None
    scene = Approval(request.about(showing.view.night.roster.known), request.kind)
    return approval(scene, showing, _("TAP: ROLL, HOLD: YES"))


def approval(scene: Approval, showing: Showing, prompt: str = "") -> Image.Image:
    """Draw a phone's or a TV's request for a yes."""
    canvas = Canvas()
    above, below = {
        # Translators: the two lines go above and below a name.
        RequestKind.HOST: _("Make\nhost?"),
        # Translators: the two lines go above and below a name.
        RequestKind.PLACE: _("New phone:\nis it you?"),
        # Translators: the two lines go above and below a name.
        RequestKind.RETURN: _("Let\nback in?"),
        # Translators: the two lines go above and below a name.
        RequestKind.NEW_SEAT: _("New player:\nreally here?"),
        # Translators: the two lines go above and below "THIS TV".
        RequestKind.STAY: _("Keep\nfor next time?"),
    }[scene.kind].split("\n")
    canvas.headline(above, MIDDLE, 1, FULL_WIDTH)
    is_a_tv = scene.kind is RequestKind.STAY
    who = _("THIS TV") if is_a_tv else spelt(scene.player, showing.view.night.roster)
    canvas.text(who, MIDDLE, 20, Size.LARGE)
    canvas.headline(below, MIDDLE, 38, FULL_WIDTH)
    pages.footer(canvas, prompt or _("TAP: NO, HOLD: YES"), _("YES"), showing.moment)
    return canvas.image


def qr_code(text: str, middle: int) -> Canvas:
    """Draw a QR code round the column `middle`.

    The code is dark on lit, because some cameras cannot read the reverse.
    """
    rows = invitation.qr_modules(text)
    side = 2 * len(rows)
    lit = bytes(0 if dark else LIT for row in rows for dark in row)
    code = Image.frombytes("1", (len(rows),) * 2, lit, "raw", "1;8").resize((side, side))
    canvas = Canvas()
    left = middle - CODE_WIDTH // 2
    canvas.pen.rectangle((left, 0, left + CODE_WIDTH - 1, HEIGHT), fill=LIT)
    canvas.image.paste(code, (middle - side // 2, (HEIGHT - side) // 2))
    return canvas


@lru_cache(maxsize=4)
def _code(text: str, title: str, hint: str) -> Image.Image:
    canvas = qr_code(text, CODE_WIDTH // 2)
    for top, words in ((19, title), (46, hint)):
        for index, line in enumerate(font.wrap(words, ROOM_BESIDE)):
            canvas.text(line, BESIDE, top + 10 * index, room=ROOM_BESIDE)
    return canvas.image
