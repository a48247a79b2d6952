"""Words the instructions for connecting a phone, for both the screen and a screen reader."""

from functools import lru_cache

from lcrbox.night.guests import Invite, RequestKind, Trouble
from lcrbox.scenes.menu import ConnectPage
from lcrbox.show.language import _


@lru_cache(maxsize=4)
def qr_modules(text: str) -> tuple[bytes, ...]:
    """Return the rows of a QR code.

    A dark module is 1. Up to 53 bytes fit 29 rows, the most that the screen can show.
    """
    import segno

    return tuple(map(bytes, segno.make_qr(text, error="l").matrix))


def grouped(code: str) -> str:
    """Return the night's code in two groups of three."""
    return f"{code[:3]} {code[3:]}"


def trouble(invite: Invite) -> tuple[str, str]:
    """Return a title and a body."""
    match invite.trouble:
        case Trouble.NO_NETWORK:
            return _("No Wi-Fi"), _("The box is on no network, so phones cannot join.")
        case Trouble.NO_COUNTRY:
            return _("No Wi-Fi"), _("The hotspot needs a country. Pick Allow phones in the menu.")
        case Trouble.NO_HOTSPOT:
            return _("No Wi-Fi"), _("The hotspot did not start. Run lcrbox doctor.")
    return _("Phones"), _("Not ready yet. If this lasts, run lcrbox doctor.")


def mobile_data() -> tuple[str, str]:
    """Return the title and the body of the advice for a phone that shows no page."""
    return _("No page?"), _("Switch off mobile data. This Wi-Fi has no internet.")


def said(page: ConnectPage, invite: Invite | None) -> str:
    """Describe a page of the instructions in sentences."""
    if not invite or invite.trouble:
        return trouble(invite or Invite())[1]
    match page:
        case ConnectPage.WIFI_CODE:
            return _("A QR code for the box's Wi-Fi is on the screen.")
        case ConnectPage.WIFI_TYPED:
            return _("The Wi-Fi is {name}, and its password is {password}.").format(
                name=invite.wifi_name, password=" ".join(invite.wifi_password)
            )
        case ConnectPage.LINK_CODE:
            return _("A QR code to join is on the screen.")
        case ConnectPage.LINK_TYPED:
            return _("Open {address}/join, or {address}/tv on a TV. The code is {code}.").format(
                address=invite.address, code=" ".join(invite.code)
            )
    return mobile_data()[1]


def approval(kind: RequestKind, name: str) -> str:
    """Word what a phone or a TV asks of the table."""
    return {
        RequestKind.HOST: _("Make {name} host?"),
        RequestKind.PLACE: _("Is {name} on a new phone? If so, it gets their place."),
        RequestKind.RETURN: _("Let {name} back in?"),
        RequestKind.NEW_SEAT: _(
            "A phone that has had two places asks for a seat as {name}. May it?"
        ),
        RequestKind.STAY: _("Let this TV stay, from night to night?"),
    }[kind].format(name=name)


def approval_on_the_box(kind: RequestKind, name: str) -> str:
    """Word a request, and how the button answers it."""
    return f"{approval(kind, name)} {_('Hold for yes, or tap for no.')}"
