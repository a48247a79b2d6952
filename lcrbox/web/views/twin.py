"""The twin's two messages. docs/messages.md lists their keys."""

import base64

from lcrbox.night.guests import Guests
from lcrbox.night.view import TableView
from lcrbox.scenes import Showing, menu, table
from lcrbox.settings import Layers
from lcrbox.show import invitation, listings, names, sounds, speech, words
from lcrbox.show.frame import Frame
from lcrbox.show.language import _, pgettext
from lcrbox.show.lights import light_of
from lcrbox.web.views import Json, game, night, phrases, private

MOST_ROLLS_IN_THE_LOG = 1000


def frame(shown: Frame, showing: Showing) -> Json:
    """Make the `frame` message, which has all that the box puts out."""
    now = game.now(showing)
    return {
        "type": "frame",
        "pixels": base64.b64encode(shown.image.tobytes()).decode(),
        "lights": sorted(shown.lights),
        "lamp": shown.lamp,
        "tone": shown.tone,
        "contrast": shown.contrast,
        "text": _text(shown, showing),
        "press": _press(showing),
        "hint": now["hint"],
        "call": speech.call(showing)._asdict(),
        "beat": showing.beat,
        "brief": now["brief"],
        "stories": now["stories"],
        "sound": sounds.cue(showing)._asdict(),
        "holds": showing.holds,
        "ring": shown.ring.hex(),
        "tokens": now["tokens"],
        "pot": now["pot"],
        "pot_text": now.get("pot_text", ""),
        "played_for": now.get("played_for", ""),
        "roller": now.get("roller"),
    }


def _text(shown: Frame, showing: Showing) -> str:
    roster = showing.view.night.roster
    text = shown.text
    if showing.asks and not showing.is_asleep:
        asker = names.called(showing.asks.about(roster.known))
        question = invitation.approval(showing.asks.kind, asker)
        text = f"{text} {question} {_('To say yes, hold the big button.')}"
    return names.isolated_in(text, roster.players)


def _press(showing: Showing) -> str:
    """Say what a tap on the big button does."""
    if showing.is_asleep:
        return _("Wake up")
    if showing.may_hurry:
        return _("Hurry")
    match showing.scene:
        case table.CountPrompt() | table.Counting():
            return _("Count me in")
        case table.Ready() | table.SamePeople() | table.RollCall():
            return _("Start")
        case table.Won() | table.Cheering():
            return _("Play again")
        case table.Telling() if not showing.view.is_playing:
            return _("Play again")
        case table.Paused():
            return _("I am back")
        case table.WildChoice():
            return _("Next seat")
        case menu.Approval():
            return _("Refuse")
        case menu.Confirmation():
            return _("Go back")
        case menu.WhoIsHere():
            return pgettext("a question", "Skip")
    return _("Next") if isinstance(showing.scene, menu.MenuScene) else _("Roll")


def _log(view: TableView) -> Json:
    """Tell every roll of tonight's latest game. `first` is the number of the first that is told."""
    if not (shown := view.game):
        return {"first": 1, "rolls": []}
    rolls = shown.all_rolls[-MOST_ROLLS_IN_THE_LOG:]
    told = (words.whole_roll(shown, roll, view) for roll in rolls)
    return {
        "first": shown.turn - len(rolls) + 1,
        "rolls": [names.isolated_in(line, shown.players) for line in told],
    }


def status(showing: Showing, layers: Layers, guests: Guests) -> Json:
    """Make the `status` message, which has the seats, the settings and the night."""
    view = showing.view
    settings = layers.settings
    called = names.whole(view.night.roster.players)
    isolated = {player_id: names.isolated(name) for player_id, name in called.items()}
    you = {view.you: _("You")} if view.you else {}
    # A payment is a sentence, in which "You" would need another verb.
    has_payments = view.account.marks or view.account.due
    seats = [
        {
            "id": player.id,
            "name": called[player.id],
            "colour": night.colour(player.colour),
            "you": player.id == view.you,
            "light": light_of(seat, len(view.players), len(settings.pins.lights)),
        }
        for seat, player in enumerate(view.players, 1)
    ]
    in_the_record = isolated if has_payments else isolated | you
    return {
        "type": "status",
        "fields": night.fields(view, layers),
        "seats": seats,
        "night": listings.record(view.night.scores, view.account, in_the_record),
        "playing": view.is_playing,
        "log": _log(view),
        "hours": view.next_game.hours,
        "pixels": settings.ring.pixels,
        "board": settings.board,
        "table": night.night(showing, guests) | private.for_the_host(showing, guests),
        "words": phrases.phrases(settings.language),
    }
