"""Picks what the voice says, as a host would call the game. docs/messages.md has the rules."""

import math
from collections import Counter
from typing import NamedTuple, assert_never

from lcrbox.game import CENTER, Beat, Face
from lcrbox.night.view import GameView
from lcrbox.scenes import Showing, menu, table
from lcrbox.scenes.texts import Topic
from lcrbox.show import words
from lcrbox.show.amounts import readable, worth
from lcrbox.show.language import N_, _, ngettext, speaking
from lcrbox.show.names import called

# A beat or a skip that is about more people than this is not called.
MOST_NAMES = 2
POT_CALLS_A_GAME = 3
# Translators: said straight after a roll that left the roller with no tokens. Be short.
ROLLER_IS_OUT = (N_("Out!"), N_("All gone!"), N_("Out, for now."))
IS_BACK = (N_("{name} is back!"), N_("A comeback for {name}!"), N_("{name} is in again!"))
FOR_THE_GAME = (
    N_("{name}, for {prize}."),
    N_("{name}. This could end it."),
    N_("{name}, big roll."),
)
STARTS = (N_("{name} starts."), N_("{name} goes first."), N_("Off you go, {name}."))
YOUR_ROLL = (N_("{name}, your roll."), N_("Over to {name}."), N_("Now {name}."))
TWO_LEFT = (N_("Two left!"), N_("Down to two!"), N_("It's a duel!"))
FOR_DOTS = (N_("{name}, dots for {prize}."), N_("{name} needs dots."))

ThrowScene = table.Tumbling | table.Landed | table.TokenMoves
FollowsOn = table.RollCall | table.Ready | table.Won


class Call(NamedTuple):
    """Something for the voice to say.

    A call is spoken when it differs from the last, and dropped if the next comes first.

    One that `cuts_in` stops what is being said. Others wait for the end of that.
    """

    text: str = ""
    cuts_in: bool = False


HUSH = Call(cuts_in=True)


def call(showing: Showing) -> Call:
    """Return what the voice should be saying, spelt out for a synthesizer."""
    with speaking(showing.settings.language):
        text, cuts_in = _call(showing)
        return Call(readable(text), cuts_in)


def _call(showing: Showing) -> Call:
    scene = showing.scene
    if showing.is_asleep:
        return HUSH
    if showing.is_stuck:
        return Call(_("The button is stuck."), cuts_in=True)
    if showing.moment.pressed is not None and not isinstance(scene, table.AwaitingRoll):
        # A press interrupts the voice, as the person has heard enough to answer.
        return HUSH
    if isinstance(scene, ThrowScene):
        return _throw(scene, showing)
    if isinstance(scene, table.InAGame):
        return Call(_in_a_game(scene, showing), cuts_in=isinstance(scene, table.Refill))
    follows_on = isinstance(scene, FollowsOn) and scene != table.RollCall(1)
    return Call(_around_a_game(showing), cuts_in=not follows_on)


def _around_a_game(showing: Showing) -> str:
    match showing.scene:
        case table.RollCall(seat, is_hurried):
            return "" if is_hurried else f"{called(showing.view.players[seat - 1])}."
        case table.Won():
            return _("Tap to play again, or hold for the menu.")
        case menu.SelfTest() | menu.Notice(Topic.SAVING):
            # These are over too soon to be said.
            return ""
        case menu.Page(menu.Fingerprint(digits) | menu.RevealedSeed(digits)):
            return words.said(showing).replace(digits, ", ".join(digits.upper()))
    return words.said(showing)


def _throw(scene: ThrowScene, showing: Showing) -> Call:
    """A throw interrupts whatever is still being said about the turn before."""
    game = showing.view.shown_game
    pace = showing.settings.pace
    roller = game.roller
    if roller.is_computer and showing.view.lone_player and not showing.takes_tap:
        # The person is hurrying the computers.
        return HUSH
    if pace == "fast" and (roller.is_computer or game.roller_is_away):
        return Call()
    if isinstance(scene, table.Tumbling):
        # At normal pace the call stays as it was in the wait, so the name is said only once.
        name = Call(f"{called(roller)}.", cuts_in=True)
        return {"relaxed": name, "normal": Call(_next_up(game)), "fast": HUSH}[pace]
    if isinstance(scene, table.TokenMoves) and Face.WILD in scene.faces:
        # Otherwise the roll would be told again after each choice.
        return Call()
    passes = _passes(scene.faces, game) if pace == "relaxed" else []
    return Call(" ".join([_faces(scene.faces), *passes]), cuts_in=pace == "normal")


def _faces(faces: str) -> str:
    names: dict[str, str] = {
        # Translators: a roll is called in the time that its dice take to settle, so be short.
        Face.LEFT: _("left"),
        Face.CENTER: _("star"),
        Face.RIGHT: _("right"),
        Face.DOT: _("keep"),
        Face.WILD: _("wild"),
    }
    return f"{', '.join(names[face] for face in faces).capitalize()}."


def _passes(faces: str, game: GameView) -> list[str]:
    seat = game.table.roller
    sides: dict[str, int] = {
        Face.LEFT: game.table.left_of(seat),
        Face.RIGHT: game.table.right_of(seat),
    }
    gains = Counter(sides[face] for face in faces if face in sides)
    return [
        ngettext("One to {name}.", "{count} to {name}.", count).format(
            count=count, name=called(game.player(neighbour))
        )
        for neighbour, count in gains.items()
    ]


def _in_a_game(scene: table.InAGame, showing: Showing) -> str:
    game = showing.view.shown_game
    pace = showing.settings.pace
    match scene:
        case table.AwaitingRoll():
            return _awaiting(scene, showing)
        case table.WildChoice() | table.Refill() | table.Cheering() | table.Telling():
            return words.said(showing)
    if pace == "fast":
        return ""
    match scene:
        case table.RollOff():
            return words.said(showing)
        case table.Starts():
            return _about(_(game.varied(STARTS)), game, (game.table.roller,))
        case table.Settled():
            return " ".join(filter(None, [*_takes(game), _marked(scene, showing)]))
        case table.Out(seats) if pace == "normal" and seats == (game.rolls[-1].seat,):
            return _(game.varied(ROLLER_IS_OUT))
        case table.Out(seats):
            return _about(_("{name} is out, for now."), game, seats)
        case table.Comeback(seats):
            return _about(_(game.varied(IS_BACK)), game, seats)
        case table.TwoLeft(seats):
            return (
                words.two_left(showing.view, seats)
                if pace == "relaxed"
                else _(game.varied(TWO_LEFT))
            )
        case table.Skipped(seats):
            return _about(_("Skip {name}."), game, seats) if pace == "relaxed" else ""
        case (
            table.UpNext()
            | table.StoringChoice()
            | table.Tumbling()
            | table.Landed()
            | table.TokenMoves()
        ):
            return ""
    assert_never(scene)


def _marked(scene: table.Settled, showing: Showing) -> str:
    """Only the relaxed pace has time to say an early out or comeback."""
    if not scene.beat or showing.settings.pace != "relaxed":
        return ""
    game = showing.view.shown_game
    form = _("{name} is out, for now.") if scene.beat is Beat.OUT else _(game.varied(IS_BACK))
    return _about(form, game, scene.seats)


def _awaiting(scene: table.AwaitingRoll, showing: Showing) -> str:
    """A reminder is silent, so that the same call is spoken again after its tune."""
    game = showing.view.shown_game
    pace = showing.settings.pace
    if scene.is_resumed:
        return words.said(showing)
    if scene.is_reminder or (scene.is_automatic and pace != "normal"):
        return ""
    if pace == "normal":
        is_hurried = scene.is_automatic and showing.view.lone_player and not showing.takes_tap
        return "" if is_hurried else _next_up(game)
    name = called(game.roller)
    held = game.table.held_by(game.table.roller)
    if pace == "fast":
        return _(FOR_DOTS[-1]).format(name=name) if game.needs_dots else f"{name}."
    text = ngettext("{name}, your roll. One token.", "{name}, your roll. {count} tokens.", held)
    sentences = [text.format(name=name, count=held)]
    if game.is_deciding:
        sentences.append(words.deciding(game))
    elif game.table.center:
        sentences.append(_pot(game))
    return " ".join(sentences)


def _next_up(game: GameView) -> str:
    """At normal pace the call is mostly just a name. The pot is added a few times in a game."""
    table = game.table
    name = called(game.roller)
    if game.has_drum_roll or (game.is_deciding and game.needs_dots):
        forms = FOR_DOTS if game.needs_dots else FOR_THE_GAME
        return _(game.varied(forms)).format(name=name, prize=words.prize(game))
    step = math.ceil(table.seats * table.starting_tokens / POT_CALLS_A_GAME)
    if table.center // step > game.before_last_roll.center // step:
        return f"{name}. {_pot(game)}"
    return _(game.varied(YOUR_ROLL)).format(name=name) if game.turn % 7 == 0 else f"{name}."


def _pot(game: GameView) -> str:
    pot = game.table.center
    return _("Pot: {pot}.").format(pot=worth(game.pot(), game.stake) or pot)


def _takes(game: GameView) -> list[str]:
    """Say what the last roll's wild dice took."""
    roll = game.rolls[-1]
    takes = [move for move in roll.moves if move.source != roll.seat]
    if takes and takes[0].source == CENTER:
        return [_("The whole pot!")]
    return [
        ngettext("One from {name}.", "{count} from {name}.", count).format(
            count=count, name=called(game.player(victim))
        )
        for victim, count in Counter(move.source for move in takes).items()
    ]


def _about(sentence: str, game: GameView, seats: tuple[int, ...]) -> str:
    if len(seats) > MOST_NAMES:
        return ""
    return " ".join(sentence.format(name=called(game.player(seat))) for seat in seats)
