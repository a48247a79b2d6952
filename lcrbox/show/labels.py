"""Holds the wording of the menu and the captions, for both the screen and a screen reader."""

import math
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from lcrbox.game import Beat, dice_for
from lcrbox.night.questions import About, Answer, Refused, TypedName
from lcrbox.night.scores import Feat, Honour
from lcrbox.night.view import GameView, TableView
from lcrbox.people.person import Person
from lcrbox.scenes import menu
from lcrbox.scenes.base import Moment
from lcrbox.scenes.table import WildChoice
from lcrbox.scenes.texts import Key, Lesson, Outcome, Topic
from lcrbox.settings import SETTINGS, Settings
from lcrbox.settings.locales import countries
from lcrbox.settings.model import BONNET_BUTTONS, STICK_PINS, Stick
from lcrbox.settings.values import as_text
from lcrbox.show import questions, stories
from lcrbox.show.amounts import money, percent, seats, worth
from lcrbox.show.language import N_, _, current, language_name, ngettext, pgettext
from lcrbox.standings import Period

DECIDING = (N_("THIS COULD END IT"), N_("FOR THE GAME"), N_("ALL ON THIS ROLL"))
STICK = {
    Stick.UP: N_("stick up"),
    Stick.DOWN: N_("stick down"),
    Stick.LEFT: N_("stick left"),
    Stick.RIGHT: N_("stick right"),
    # Translators: a press of the joystick.
    Stick.PRESS: N_("stick in"),
}
# Translators: under the name of a roller who has no tokens left. It has room for 16 letters.
OUT = (N_("OUT, FOR NOW"), N_("ALL GONE"), N_("NONE LEFT"))
# Translators: a player, or "2 seats", has a token again. It has room for 9 letters and the name.
BACK_IN = (N_("BACK IN: {name}"), N_("SAVED: {name}"))
LAST_TOKEN = (N_("A DOT SAVES YOU"), N_("THE LAST TOKEN"))
FEATS = {
    Feat.WINS: N_("Most wins: {count}"),
    Feat.COMEBACKS: N_("Most comebacks: {count}"),
    # Translators: an honour, for the player who threw most stars.
    Feat.STARS: N_("Most into the pot: {count}"),
}
STUCK = N_("The button is stuck, or something rests on it.")


Who = str | Person


def night(number: int) -> str:
    """Word a night's number."""
    return _("Night {number}").format(number=number)


def _nights(numbers: tuple[int, ...]) -> str:
    if len(numbers) == 1:
        return night(numbers[0])
    return _("Nights {first}-{last}").format(first=min(numbers), last=max(numbers))


def key(option: str | Key) -> str:
    """Word what is on offer while a name is spelt."""
    return _(option.text) if isinstance(option, Key) else option


def heading(of: menu.Title) -> str:
    """Word the title of a list or a question."""
    if isinstance(of, menu.Seat):
        return _("Who is in seat {seat}?").format(seat=of.number)
    if isinstance(of, menu.EarlierNights):
        return _nights(of.numbers)
    if isinstance(of, menu.SettingItem):
        return _(SETTINGS[of.key].label)
    return _(of.heading) if isinstance(of, About) else _(of.text)


def option(shown: menu.Option, view: TableView, settings: Settings) -> tuple[Who, str]:
    """Return an option's label, and the small line under it."""
    match shown:
        case Person():
            return shown, ""
        case Period():
            return stories.period(shown, view), ""
        case TypedName():
            return shown.name, ""
        case menu.Initial(letter):
            return letter, ""
        case menu.EarlierNights(numbers, count):
            open_payments = ngettext("{count} payment", "{count} payments", count)
            return _nights(numbers), open_payments.format(count=count)
        case Answer():
            return _both(shown.label, shown.detail)
        case menu.Computers():
            return str(shown.count or pgettext("computers", "None")), seats(shown.seats)
        case menu.SettingItem(key):
            return heading(shown), value(key, getattr(settings, key), settings)[0]
        case menu.Value():
            in_currency = replace(settings, currency=shown.currency or settings.currency)
            return value(shown.key, shown.value, in_currency)
    text, detail = _both(shown.text, shown.detail)
    computers = len(view.night.roster.computers) or pgettext("computers", "none")
    return text, detail.format(computers=computers)


def value(key: str, chosen: object, settings: Settings) -> tuple[str, str]:
    """Return a setting's value, and the small line under it."""
    typed = as_text(chosen)
    if isinstance(chosen, Decimal):
        return money(int(chosen * 100), settings.currency), ""
    if key == "language":
        return language_name(typed), ""
    if key == "country":
        return typed, countries(current())[typed]
    if key == "volume":
        return percent(chosen), ""
    wording = SETTINGS[key].wording.get(typed)
    return _both(*wording) if wording else (typed, "")


def _both(label: str, detail: str) -> tuple[str, str]:
    return _(label), detail and _(detail)


def notice(shown: menu.Notice) -> tuple[str, str]:
    """Return a message's title and body."""
    title, body = _both(shown.topic.text, shown.topic.detail)
    detail = length(int(shown.detail)) if shown.topic is Topic.LONG_GAME else shown.detail
    return title, body.format(detail=detail)


def refusal(refused: Refused) -> tuple[str, str]:
    """Return the title and the body that say why something was not done."""
    return _("NOT DONE"), questions.refusal(refused)


def outcome(of: Outcome) -> str:
    """Word what a yes will do."""
    return _(of.text)


def lesson(shown: Lesson) -> tuple[str, str, str]:
    """Return the title, the dice and the lines of a page of How to play."""
    return _(shown.title), shown.faces, _(shown.lines)


def safe_to_unplug() -> tuple[str, str]:
    """Return the title and the body of the last screen of a shutdown."""
    return _("SAFE TO UNPLUG"), _("Thanks for playing!")


def wild_takes(game: GameView) -> str:
    """Return a sentence for the `names` of those whom the last roll's wild dice took from."""
    if game.rolls[-1].takes:
        return _("The last roll took from {names}")
    # Translators: nobody chose for a wild die, so the box did.
    return _("By default, the last roll took from {names}")


def seconds_left(scene: WildChoice, moment: Moment) -> int:
    """Return the whole seconds until the box picks for a wild die."""
    return max(1, math.ceil(scene.seconds * (1 - moment.progress)))


def countdown(scene: WildChoice, moment: Moment) -> str:
    """Word the seconds until the box picks for a wild die."""
    # Translators: under TAKE?, the seconds until the box takes it.
    return _("IN {seconds}").format(seconds=seconds_left(scene, moment))


def while_the_box_rolls(view: TableView) -> str:
    """Return the line under the name of a computer, or of someone who is away."""
    if view.shown_game.roller_is_away:
        return _("IS AWAY")
    return _("TAP TO HURRY") if view.lone_player else ""


def at_stake(game: GameView) -> str:
    """Caption a deciding roll. A game has many, so the words change from one to the next."""
    table = game.table
    dice = dice_for(table.held_by(table.roller))
    if game.needs_dots and table.rules.has_wilds:
        # Translators: the roller wins by throwing only dots and wilds, which move no token.
        return _("KEEP ALL TO WIN")
    if game.needs_dots:
        goal = ngettext("ROLL {count} DOT TO WIN", "ROLL {count} DOTS TO WIN", dice)
        return goal.format(count=dice)
    if not table.rules.needs_dots and table.held_by(table.roller) == 1:
        return _(LAST_TOKEN[game.turn // 2 % len(LAST_TOKEN)])
    return _(game.varied(DECIDING))


def mark(game: GameView, name_of: Callable[[int], str], beat: Beat = Beat.NONE) -> str:
    """Caption the last roll with whom it brought back or put out. `beat` picks one of the two."""
    beats = game.beats
    if (back := beats.get(Beat.COMEBACK)) and beat is not Beat.OUT:
        who = name_of(back[0]) if len(back) == 1 else seats(len(back))
        return _(game.varied(BACK_IN)).format(name=who)
    return _(game.varied(OUT)) if game.rolls[-1].seat in beats.get(Beat.OUT, ()) else ""


def feat(honour: Honour) -> str:
    """Word an honour, without whose it is."""
    return _(FEATS[honour.feat]).format(count=honour.times)


def length(minutes: float) -> str:
    """Word how long a game is likely to last.

    An estimate is rough, so it is given to five minutes, or to the hour.
    """
    if minutes < 90:
        return _("about {count} minutes").format(count=5 * round(minutes / 5))
    hours = round(minutes / 60)
    return ngettext("about {count} hour", "about {count} hours", hours).format(count=hours)


def switch(pin: int) -> str:
    """Name one of the bonnet's seven switches."""
    if way := STICK_PINS.get(pin):
        return _(STICK[way])
    return _("lower button") if pin == BONNET_BUTTONS[0] else _("upper button")


def rolls_ago(ago: int) -> str:
    """Word how far back a roll is. The last one is 0."""
    if not ago:
        return _("The last roll")
    return ngettext("{count} roll ago", "{count} rolls ago", ago + 1).format(count=ago + 1)


def house_rules(view: TableView, settings: Settings) -> list[str]:
    """List what the start screen says of the next game, besides its players."""
    game = view.next_game
    notes = [] if game.rules == Settings.rules else [value("rules", game.rules, settings)[0]]
    if game.is_long:
        notes.insert(0, length(game.minutes))
    if settings.stake:
        each = _("just for fun")
        if game.stake:
            each = _("{amount} a token").format(amount=worth(1, game.stake))
        notes.append(each)
    if game.stake and game.stake.is_coins:
        notes.append(_("cash"))
    if game.played_for:
        notes.append(_("for {prize}").format(prize=game.played_for))
    return notes
