"""Runs the menu's items that change a setting."""

from collections.abc import Mapping
from decimal import Decimal

from lcrbox.flows.dialog import choose, notice, perform
from lcrbox.flows.info_pages import invite_phones
from lcrbox.flows.people_menu import offer_next_game
from lcrbox.flows.session import Session
from lcrbox.flows.step import Flow
from lcrbox.night import actions
from lcrbox.scenes.menu import Initial, SettingItem, Value
from lcrbox.scenes.texts import Country, Heading, PlayFor, Topic
from lcrbox.settings import SETTINGS, Settings
from lcrbox.settings.locales import countries, decimals, initial
from lcrbox.settings.values import as_text

USUAL_STAKE = Decimal("0.25")
WHOLE_STAKES = ("1", "2", "5", "10", "50", "100")
NOT_MONEY = ("sweets", "points")
# A box in one of these languages offers these countries first.
LIKELY_COUNTRIES = {
    "en": "US GB CA AU IE NZ",
    "es": "ES MX US AR CO CL",
    "fr": "FR BE CH CA",
    "de": "DE AT CH",
}


def has_an_effect(session: Session, key: str) -> bool:
    """Return whether this box has the part that a setting is for."""
    services = session.services
    if key == "guests":
        return services.can_allow_guests
    if key in ("voice", "volume"):
        return services.has_speaker()
    if key == "sound":
        return services.has_speaker() or session.settings.pins.buzzer is not None
    return True


def setting(session: Session, key: str) -> Flow[bool]:
    """Pick one of a setting's values. Return True if the menu should close."""
    layers = session.now.layers
    if key in layers.flags:
        yield notice(Topic.FIXED_BY_FLAG, key)
        return False
    if key == "guests":
        return (yield from _guests(session))
    row = SETTINGS[key]
    current = Value(key, layers.value(key))
    options = [Value(key, row.read(typed)) for typed in row.options]
    if current not in options:
        options.append(current)
    picked = yield from choose(SettingItem(key), options, options.index(current))
    if picked == current or not (yield from _change(session, {key: as_text(picked.value)})):
        return False
    return not row.live and (yield from offer_next_game(session))


def _guests(session: Session) -> Flow[bool]:
    """Switch phones off or on. If they are on, show how to join."""
    ways = SETTINGS["guests"].options
    options = [Value("guests", way) for way in ways]
    picked = yield from choose(SettingItem("guests"), options, ways.index(session.settings.guests))
    country = ""
    if picked.value == "hotspot" and "country" not in session.now.layers.flags:
        country = yield from _country(session.settings)
    yield from perform(session, actions.AllowGuests(str(picked.value), country))
    return bool(session.invite) and (yield from invite_phones(session))


def _country(settings: Settings) -> Flow[str]:
    """Ask where the box is, which the law needs to know before it runs a hotspot."""
    likely = [settings.country, *LIKELY_COUNTRIES.get(settings.language, "").split()]
    options: list[Value | Country] = [
        Value("country", code) for code in dict.fromkeys(likely) if code
    ]
    picked = yield from choose(SettingItem("country"), [*options, Country.OTHER])
    if not isinstance(picked, Value):
        initials = {code: initial(name) for code, name in countries(settings.language).items()}
        letters = [Initial(letter) for letter in dict.fromkeys(initials.values())]
        first = yield from choose(Heading.FIRST_LETTER, letters)
        listed = [Value("country", code) for code in initials if initials[code] == first.letter]
        picked = yield from choose(SettingItem("country"), listed)
    return str(picked.value)


def play_for(session: Session) -> Flow[bool]:
    """Set the stake, its currency and how it is paid, all at once."""
    settings = session.settings
    layers = session.now.layers
    if "stake" in layers.flags:
        yield notice(Topic.FIXED_BY_FLAG, "stake")
        return False
    # The list opens on the first thing that is not just for fun, as that is why people come.
    kind = yield from choose(Heading.PLAY_FOR, list(PlayFor), index=1)
    form = {"stake": ""}
    if kind is not PlayFor.FUN:
        currencies = (
            settings.currency,
            layers.from_file_and_flags.get("currency"),
            Settings.currency,
        )
        money = next(each for each in currencies if each not in (None, *NOT_MONEY))
        pay = "coins" if kind is PlayFor.CASH else "tab"
        form = {"currency": money, "pay": pay}
        if kind is PlayFor.SWEETS:
            form = {"currency": "sweets"}
        if fixed := [key for key in form if layers.flags.get(key, form[key]) != form[key]]:
            yield notice(Topic.FIXED_BY_FLAG, fixed[0])
            return False
        form |= yield from _amount(session, form["currency"])
    if (yield from _change(session, {key: form[key] for key in form if key not in layers.flags})):
        yield from offer_next_game(session)
    return True


def _amount(session: Session, currency: str) -> Flow[dict[str, str]]:
    """Ask for the stake. After the amounts comes a way to another currency."""
    more = [] if "currency" in session.now.layers.flags else [SettingItem("currency")]
    while True:
        stakes = _stakes(session, currency)
        usual = Value("stake", USUAL_STAKE, currency)
        first = stakes.index(usual) if usual in stakes else 0
        options: list[Value | SettingItem] = [*stakes, *more]
        picked = yield from choose(SettingItem("stake"), options, first)
        if isinstance(picked, Value):
            return {"stake": as_text(picked.value), "currency": currency}
        in_file = session.now.layers.from_file_and_flags.get("currency", currency)
        signs = dict.fromkeys([*SETTINGS["currency"].options, in_file, currency])
        others = [Value("currency", each) for each in signs]
        now = Value("currency", currency)
        currency = as_text((yield from choose(picked, others, others.index(now))).value)
        more = []


def _stakes(session: Session, currency: str) -> list[Value]:
    """List the usual stakes, and the one in the settings file."""
    row = SETTINGS["stake"]
    has_cents = any(decimals(currency)[:1])
    typed = row.options if has_cents else WHOLE_STAKES
    amounts = [row.read(each) for each in typed]
    in_file = session.now.layers.from_file_and_flags
    if currency == in_file.get("currency", Settings.currency):
        amounts.append(in_file.get("stake"))
    return [Value("stake", each, currency) for each in dict.fromkeys(filter(None, amounts))]


def _change(session: Session, form: Mapping[str, str]) -> Flow[bool]:
    """Warn of a change that makes a long game longer."""
    minutes_before = session.next_game.minutes
    is_changed = yield from perform(session, actions.Set(form))
    if session.next_game.is_long and session.next_game.minutes > minutes_before:
        yield notice(Topic.LONG_GAME, str(round(session.next_game.minutes)), seconds=5)
    return is_changed
