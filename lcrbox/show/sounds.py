"""Picks the sound for the speaker and the pages. Each is a file that `python -m sounds` makes."""

import math
from pathlib import Path
from typing import NamedTuple, assert_never

from lcrbox.game import Beat, Face
from lcrbox.scenes import Showing, menu, table
from lcrbox.scenes.base import Moment

FOLDER = Path(__file__).parent.parent / "sounds"
CLINKS = 8
LANDING_SECONDS = 0.15


class Cue(NamedTuple):
    """A sound starts whenever the cue changes. `key` tells apart two in a row of the same name.

    A loop stops at the next change. Any other sound plays to its end, under whatever follows.
    """

    name: str = ""
    loops: bool = False
    key: str = ""


SILENT = Cue()
RATTLE = Cue("rattle", loops=True)
FACES: dict[str, str] = {
    Face.LEFT: "left",
    Face.RIGHT: "right",
    Face.DOT: "keep",
    Face.WILD: "wild",
}


def cue(showing: Showing) -> Cue:
    """Return the sound that the speaker should be playing."""
    scene = showing.scene
    if showing.is_asleep or not showing.settings.sound:
        return SILENT
    if isinstance(scene, table.InAGame):
        return _in_a_game(scene, showing.moment, showing.view.shown_game.has_drum_roll)
    match scene:
        case table.RollCall(seat) if seat == showing.view.champions_seat:
            return Cue("comeback")
        case table.RollCall(seat):
            return Cue("call", key=str(seat))
        case menu.SelfTest(part):
            return Cue("start") if part == "buzzer" else SILENT
    return _click(showing.moment)


def _in_a_game(scene: table.InAGame, moment: Moment, has_drum_roll: bool) -> Cue:
    match scene:
        case table.AwaitingRoll(is_reminder=True) if moment.pressed is None:
            return Cue("reminder")
        case table.AwaitingRoll():
            return RATTLE if moment.pressed is not None and not moment.hold else SILENT
        case table.Tumbling(landed) if has_drum_roll:
            # The drum stops for a moment as each die lands.
            is_landing = landed and moment.elapsed < LANDING_SECONDS
            return Cue("land", key=str(len(landed))) if is_landing else Cue("drumroll", loops=True)
        case table.Tumbling() | table.RollOff(face=""):
            return RATTLE
        case table.RollOff(seat, face):
            name = "clink-1" if face == Face.CENTER else "land"
            return Cue(name, key=str(seat))
        case table.Landed():
            return Cue("land")
        case table.TokenMoves(faces, _, move):
            return Cue(FACES.get(faces[move.die]) or _clink(scene), key=str(move.die))
        case table.Starts() | table.Refill():
            return Cue("start")
        case table.Out():
            return Cue("out")
        case table.TwoLeft():
            return Cue("two-left")
        case table.Comeback():
            return Cue("comeback")
        case table.Skipped():
            return Cue("skip")
        case table.Cheering():
            return Cue("fanfare")
        case table.WildChoice():
            return _click(moment)
        case table.Settled(Beat.OUT):
            return Cue("skip")
        case table.Settled(Beat.COMEBACK):
            return Cue("call")
        case table.Telling():
            return Cue("start")
        case table.UpNext() | table.StoringChoice() | table.Settled():
            return SILENT
    assert_never(scene)


def _clink(scene: table.TokenMoves) -> str:
    """The pitch follows the pot's share of the tokens, and is highest when only one is left."""
    after = scene.table.moved(scene.move)
    share = after.center / max(1, after.center + sum(after.tokens) - 1)
    return f"clink-{min(max(1, math.ceil(CLINKS * share)), CLINKS)}"


def _click(moment: Moment) -> Cue:
    return SILENT if moment.pressed is None else Cue("click")
