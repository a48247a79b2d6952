"""Left Center Right in a box. The names here are the whole public Python interface."""

from lcrbox.game import Game, Rules, new_game, replay

__all__ = ["Game", "Rules", "new_game", "replay"]
__version__ = "1.3.0"
