"""What changes with each step of a turn: the scene, and the rolls that have been revealed."""

from collections.abc import Sequence

from lcrbox.night.view import GameView, TableView
from lcrbox.scenes import Scene, Showing, menu
from lcrbox.scenes import table as scenes
from lcrbox.settings.pace import PACES
from lcrbox.show import amounts, names, sounds, speech, words
from lcrbox.show.language import _
from lcrbox.web.views import Json

# This stands in for a seat or an id at either end of a move.
CENTER = 0
MOST_DICE = 3
LAST_ROLLS = 6


def now(showing: Showing) -> Json:
    view, scene = showing.view, showing.scene
    short, game = names.for_a_page(view.night.roster.players), view.game
    is_private = _is_private(scene)
    facts: Json = {
        "scene": "waiting",
        "seats": [player.id for player in view.players],
        "tokens": [view.next_game.tokens] * len(view.players),
        "pot": 0,
        "title": "",
        "beat": showing.beat,
        "beat_seats": _beat_seats(showing),
        "text": "" if is_private else words.said(showing),
        "call": (speech.HUSH if is_private else speech.call(showing))._asdict(),
        "sound": (sounds.SILENT if is_private else sounds.cue(showing))._asdict(),
    }
    if game and view.players is game.players and not isinstance(scene, scenes.SamePeople):
        facts |= _in_a_game(showing, game, short)
    match scene:
        case scenes.RollCall(seat):
            facts |= {"roller": seat, "title": short[view.players[seat - 1].id]}
        case scenes.Ready():
            facts |= {"scene": "ready", "title": _("Ready to play")}
            facts |= {"text": _("Press the big button to start.")}
        case scenes.SamePeople():
            facts |= {"scene": "ready", "title": _("Ready to play")}
        case scenes.CountPrompt() | scenes.Counting():
            facts |= {"title": _("Who is playing?")}
    text = _("The box's menu is open.") if is_private else facts["text"]
    return facts | {"text": names.isolated_in(text, view.night.roster.players)}


def _beat_seats(showing: Showing) -> Sequence[int]:
    if isinstance(showing.scene, scenes.BeatScene):
        return showing.scene.seats
    return showing.view.shown_game.table.holders if showing.beat else ()


def _is_private(scene: Scene) -> bool:
    """The menu's pages can show a spent seed, which the pages' service is never given."""
    match scene:
        case menu.Approval() | menu.Page(menu.TakeBack()):
            return False
    return isinstance(scene, menu.MenuScene)


def _in_a_game(showing: Showing, game: GameView, short: names.Names) -> Json:
    table, facts = game.table, Json()

    def name(seat: int) -> str:
        return short[game.player(seat).id]

    roller, in_hand = table.roller, min(table.held_by(table.roller), MOST_DICE)
    match showing.scene:
        case scenes.AwaitingRoll(is_automatic=is_automatic):
            facts = {"scene": "automatic" if is_automatic else "roll", "in_hand": in_hand}
            facts["title"] = _("{name} to roll").format(name=name(roller))
            facts["text"] = ""
        case scenes.RollOff(roller, face):
            facts = {"scene": "landed" if face else "tumbling", "dice": face or "?"}
        case scenes.Tumbling(landed):
            facts = {"scene": "tumbling", "dice": landed.ljust(in_hand, "?")}
        case scenes.Landed(faces):
            facts = {"scene": "landed", "dice": faces}
        case scenes.StoringChoice(faces, table):
            facts = {"scene": "landed", "dice": faces}
        case scenes.TokenMoves(faces, before, move):
            table, pace = before.moved(move), PACES[showing.settings.pace]
            facts = {"scene": "landed", "dice": faces, "die": move.die}
            facts["move"] = {"from": move.source, "to": move.target, "count": move.count}
            facts["seconds"] = pace.for_a_move(showing.view.shown_game.has_coins)
        case scenes.WildChoice(table, victim, faces, die, seconds_left):
            facts = {"scene": "wild", "dice": faces, "die": die, "victim": victim}
            facts |= {"victims": table.victims(), "seconds": seconds_left}
        case scenes.Settled():
            roller = game.rolls[-1].seat
            facts = {"scene": "landed", "dice": game.rolls[-1].faces}
        case _ if table.winner:
            roller = table.winner
            facts = {"scene": "won", "title": _("{name} wins!").format(name=name(roller))}
            facts["prize"] = words.prize(game)
    if showing.beat == "deciding":
        facts |= {"at_stake": words.prize(game), "text": words.deciding(game)}
    return {
        "title": name(roller),
        "roller": roller,
        "turn": game.turn,
        "tokens": table.tokens,
        "pot": table.center,
        "pot_text": _("Pot: {amount}").format(amount=_amount(table.center, game)),
        "upcoming": [seat for seat in table.holders if seat > roller]
        + [seat for seat in table.holders if seat < roller],
        "left": name(table.left_of(roller)),
        "right": name(table.right_of(roller)),
    } | facts


def _amount(tokens: int, game: GameView) -> str:
    return amounts.worth(tokens, game.stake) or amounts.tokens(tokens)


def rolls(view: TableView) -> Json:
    """Give the last few rolls, and each player's news from the latest that moved their tokens."""
    game, news = view.game, dict[int, list[str]]()
    if not game or view.players is not game.players:
        return {"rolls": [], "news": news}
    short = names.for_a_page(view.night.roster.players)
    for roll in game.rolls:
        roller, told = game.player(roll.seat).id, dict[int, list[str]]()
        for move in roll.moves:
            source, target = (
                game.player(at).id if at else CENTER for at in (move.source, move.target)
            )
            for player_id, line in _news(roller, source, target, move.count, short):
                told.setdefault(player_id, []).append(line)
        news |= {roller: [_("You kept them all.")]} | told
    last = [{"id": game.player(roll.seat).id, "dice": roll.faces} for roll in game.rolls[::-1]]
    return {"rolls": last[:LAST_ROLLS], "news": news}


def _news(
    roller: int, source: int, target: int, count: int, short: names.Names
) -> list[tuple[int, str]]:
    if not count:
        return []
    if source == CENTER:
        return [(target, _("You took the pot!"))]
    if target == CENTER:
        return [(source, _("You put one in the pot."))]
    if source == roller:
        lost, gained = _("You gave {name} one."), _("{name} gave you one.")
    else:
        lost, gained = _("{name} took one from you."), _("You took one from {name}.")
    return [(source, lost.format(name=short[target])), (target, gained.format(name=short[source]))]
