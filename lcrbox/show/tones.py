"""Picks the buzzer's note. A tune is a function of time, so it can never delay a frame."""

from typing import NamedTuple, assert_never

from lcrbox.game import Beat, Face
from lcrbox.scenes import Showing, menu, table
from lcrbox.scenes.base import Moment

# Notes are in hertz. Small buzzers are too faint below about 500.
C5 = 523
E5 = 659
G5 = 784
C6 = 1047
E6 = 1319
G6 = 1568
C7 = 2093
REST = 0
RATTLE = (1900, REST, 1300, 2300, REST, 1600, REST)


class Tune(NamedTuple):
    """Some notes of equal length."""

    notes: tuple[int, ...]
    seconds_each: float = 0.07

    def __call__(self, moment: Moment) -> int:
        """Return the note that is due. A scene shorter than the tune plays all of it faster."""
        index = int(max(moment.elapsed / self.seconds_each, moment.progress * len(self.notes)))
        return self.notes[index] if index < len(self.notes) else REST


CUES: dict[str, Tune] = {
    Face.LEFT: Tune((G5, G6)),
    Face.RIGHT: Tune((C6, C5)),
    Face.CENTER: Tune((C7, REST, C7)),
    Face.DOT: Tune((E5,), 0.04),
    Face.WILD: Tune((E6, C6, E6, C6), 0.05),
}
START = Tune((C5, G5, C6), 0.1)
SKIP = Tune((C5, REST, C5), 0.05)
ROLL_CALL = Tune((C6,), 0.06)
CHAMPION = Tune((C6, E6, G6, REST, C7, C7), 0.07)
REMINDER = Tune((E5, REST, G5), 0.06)
OUT = Tune((G5, G5, E5, E5, REST, C5, C5, C5), 0.06)
COMEBACK = Tune((C5, E5, G5, C6, REST, G5, C6, E6, E6, G6, G6), 0.07)
MARKS = {Beat.OUT: Tune((E5, REST, C5), 0.05), Beat.COMEBACK: Tune((C6, E6, G6), 0.05)}
TWO_LEFT = Tune((C5, REST, C5, REST, G5, G5, REST, C5, REST, C5, REST, G6, G6, G6), 0.08)
HEARTBEAT = Tune((C5, REST, C5, REST, REST, REST, C5, REST, C5), 0.06)
LANDING = Tune((C7,), 0.05)
OPENING = (G5, REST, G5, C6, C6, REST, E6, C6, E6, G6, G6, REST)
FANFARE = Tune((*OPENING, *OPENING[3:], E6, G6, C7, C7, REST, G6, C7, C7, C7, C7), 0.1)


def note(showing: Showing) -> int:
    """Return the note in hertz, or a rest."""
    scene = showing.scene
    moment = showing.moment
    if isinstance(scene, table.InAGame):
        return _in_a_game(scene, moment, showing.view.shown_game.has_drum_roll)
    if isinstance(scene, table.RollCall):
        tune = CHAMPION if scene.seat == showing.view.champions_seat else ROLL_CALL
        return tune(moment)
    return self_test(scene) if isinstance(scene, menu.SelfTest) else _click(moment)


def _in_a_game(scene: table.InAGame, moment: Moment, has_drum_roll: bool) -> int:
    match scene:
        case table.AwaitingRoll(is_reminder=True) if moment.pressed is None:
            return REMINDER(moment._replace(progress=0))
        case table.AwaitingRoll() if has_drum_roll and moment.pressed is None:
            return HEARTBEAT(moment._replace(progress=0))
        case table.AwaitingRoll():
            return _rattle(moment) if moment.pressed is not None and not moment.hold else REST
        case table.Tumbling(landed) if has_drum_roll:
            landing = LANDING(moment._replace(progress=0)) if landed else REST
            return landing or _drum_roll(moment)
        case table.Tumbling():
            return _rattle(moment)
        case table.RollOff(face=""):
            return REST
        case table.RollOff(face=Face.CENTER):
            return CUES[Face.CENTER](moment)
        case table.RollOff():
            return CUES[Face.DOT](moment)
        case table.TokenMoves(faces, _, move):
            return CUES[faces[move.die]](moment)
        case table.Starts() | table.Refill():
            return START(moment)
        case table.Out():
            return OUT(moment)
        case table.TwoLeft():
            return TWO_LEFT(moment)
        case table.Comeback():
            return COMEBACK(moment)
        case table.Skipped():
            return SKIP(moment)
        case table.Cheering():
            return FANFARE(moment)
        case table.WildChoice():
            return _click(moment)
        case table.Telling():
            return CHAMPION(moment._replace(progress=0))
        case table.Settled(beat) if beat:
            return MARKS[beat](moment._replace(progress=0))
        case table.UpNext() | table.Landed() | table.StoringChoice() | table.Settled():
            return REST
    assert_never(scene)


def self_test(step: menu.SelfTest) -> int:
    """Return the note for a step of the self-test."""
    return C6 if step.part == "buzzer" else REST


def _rattle(moment: Moment) -> int:
    return RATTLE[moment.tick % len(RATTLE)]


def _drum_roll(moment: Moment) -> int:
    """It beats on every other frame, and rises by a fifth."""
    return REST if moment.tick % 2 else round(C5 + (G5 - C5) * moment.progress)


def _click(moment: Moment) -> int:
    return G6 if moment.pressed is not None and moment.pressed < 0.04 else REST
