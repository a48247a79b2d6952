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
BESIDE, ROOM_BESIDE = (CODE_WIDTH + WIDTH) // 2, WIDTH - CODE_WIDTH - 4
SLIDE_SECONDS = 5


def connect_page(page: ConnectPage, invite: Invite | None, hint: str = "") -> Image.Image:
    if invite and page is ConnectPage.UNKNOWN_COUNTRY:
        return pages.message(*invitation.unknown_country(invite))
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
    """The codes take turns with a start screen, by the clock, so that no join starts them again."""
    invite, moment = showing.invite, showing.moment
    is_start = isinstance(showing.scene, table.CountPrompt | table.Ready)
    if not invite or not is_start or moment.is_pressing:
        return None
    codes = [ConnectPage.WIFI_CODE] if invite.wifi_name else []
    codes.append(ConnectPage.LINK_CODE)
    # A code stays up for two slides, as it takes a while to scan.
    slides = [None, *(code for code in codes for _slide in range(1 if invite.trouble else 2))]
    slides += [ConnectPage.UNKNOWN_COUNTRY] if invite.unknown_country else []
    if not (page := slides[int(moment.now / SLIDE_SECONDS) % len(slides)]):
        return None
    hint = _("Tap to start") if isinstance(showing.scene, table.Ready) else _("Or tap to count in")
    return pages.with_button(connect_page(page, invite, hint), moment.blink)


def approval(scene: Approval, showing: Showing) -> Image.Image:
    canvas = Canvas()
    above, below = {
        # Translators: the two lines go above and below a name.
        RequestKind.HOST: _("Make\nhost?"),
        # Translators: the two lines go above and below a name.
        RequestKind.PLACE: _("New phone:\nis it you?"),
        # Translators: the two lines go above and below a name.
        RequestKind.RETURN: _("Let\nback in?"),
    }[scene.kind].split("\n")
    canvas.headline(above, MIDDLE, 1, FULL_WIDTH)
    canvas.text(spelt(scene.player, showing.view.night.roster.players), MIDDLE, 20, Size.LARGE)
    canvas.headline(below, MIDDLE, 38, FULL_WIDTH)
    pages.footer(canvas, _("TAP: NO, HOLD: YES"), _("YES"), showing.moment)
    return canvas.image


def qr_code(text: str, middle: int) -> Canvas:
    """The code is dark on lit, because some cameras cannot read the reverse."""
    rows = invitation.qr_modules(text)
    side, lit = 2 * len(rows), bytes(0 if dark else LIT for row in rows for dark in row)
    code = Image.frombytes("1", (len(rows),) * 2, lit, "raw", "1;8").resize((side, side))
    canvas, left = Canvas(), middle - CODE_WIDTH // 2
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
