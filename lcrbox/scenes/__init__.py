"""A scene says what the box is doing, as plain data with no pixels.

A scene holds only what the `TableView` beside it does not.
"""

from typing import NamedTuple

from lcrbox.game import Beat
from lcrbox.night.guests import ApprovalRequest, Invite, Requests
from lcrbox.night.view import TableView
from lcrbox.scenes import table
from lcrbox.scenes.base import Moment
from lcrbox.scenes.menu import MenuScene
from lcrbox.scenes.table import AroundAGame, InAGame, Won
from lcrbox.settings import Settings

Scene = AroundAGame | InAGame | Won | MenuScene


class Showing(NamedTuple):
    """Describes one instant of the box. `show` turns it into a frame.

    `idle` is the seconds since anything happened. `redraws` counts the scenes that began with a
    full redraw, and `holds` the holds that were taken. There is an `invite` if guests are on.
    In a game, `asks` is a request that a hold would grant. With `may_hurry`, a press hurries the
    computers.
    """

    scene: Scene
    view: TableView
    settings: Settings
    moment: Moment = Moment()
    takes_tap: bool = False
    idle: float = 0
    is_asleep: bool = False
    is_stuck: bool = False
    is_unsaved: bool = False
    redraws: int = 0
    holds: int = 0
    invite: Invite | None = None
    requests: Requests = Requests()
    is_settling: bool = False
    asks: ApprovalRequest | None = None
    may_hurry: bool = False

    @property
    def beat(self) -> Beat:
        """The big moment that this instant belongs to, if any."""
        scene = self.scene
        game = self.view.game
        if isinstance(scene, table.BeatScene | table.Settled) and scene.beat:
            return scene.beat
        follows_a_roll = isinstance(scene, table.Settled | table.Cheering | table.Telling)
        if game and game.table.winner and follows_a_roll:
            return Beat.WIN
        if game and isinstance(scene, table.AwaitingRoll | table.Tumbling) and game.is_deciding:
            return Beat.DECIDING
        return Beat.NONE
