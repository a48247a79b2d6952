"""Which of the pages' messages have changed. Most frames change none, and cost a comparison."""

import json
from collections.abc import Callable

from lcrbox.night.guests import Guests
from lcrbox.scenes import Showing
from lcrbox.settings import Layers
from lcrbox.show.language import speaking
from lcrbox.show.sounds import cue
from lcrbox.web.views import Json, game, night, phrases, private, standings


class Changes:
    """Remembers what each kind of message was last made from."""

    def __init__(self, layers: Callable[[], Layers], guests: Callable[[], Guests]) -> None:
        self._layers = layers
        self._guests = guests
        self._made_from: dict[str, object] = {}

    def since_last(self, showing: Showing) -> dict[str, str]:
        """Give the messages by kind, in the order in which a page needs them."""
        view = showing.view
        language = showing.settings.language
        guests = self._guests()
        layers = self._layers()
        requests = showing.requests
        makers: dict[str, tuple[object, Callable[[], Json]]] = {
            "words": ((), lambda: phrases.phrases(language)),
            "auth": ((guests, requests), lambda: night.auth(guests, requests)),
            "invite": (showing.invite, lambda: night.invite(showing.invite)),
            "private": (private.sources(showing, guests), lambda: private.private(showing, guests)),
            "night": (night.sources(showing, guests), lambda: night.night(showing, guests)),
            "standings": (
                standings.sources(view),
                lambda: standings.standings(view, view.night.roster.players),
            ),
            "form": ((layers, view.night), lambda: {"fields": night.fields(view, layers)}),
            "now": (
                (view, showing.scene, showing.is_asleep, showing.may_hurry, cue(showing)),
                lambda: game.now(showing),
            ),
            "rolls": ((view.game, view.players), lambda: game.rolls(view)),
        }
        messages = {}
        for kind, (facts, make) in makers.items():
            if self._made_from.get(kind) != (facts, language):
                self._made_from[kind] = (facts, language)
                with speaking(language):
                    messages[kind] = json.dumps({"type": kind, **make()}, separators=(",", ":"))
        return messages
