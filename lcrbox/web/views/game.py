"""What changes with each step of a turn: the scene, and the rolls that have been revealed."""

from collections.abc import Sequence

from lcrbox.night.view import GameView, TableView
from lcrbox.scenes import Scene, Showing, menu
from lcrbox.scenes import table as scenes
from lcrbox.settings.pace import PACES
from lcrbox.show import amounts, invitation, names, sounds, speech, stories, words
from lcrbox.show.language import N_, _
from lcrbox.web.views import Json

# This stands in for a seat or an id at either end of a move.
CENTER = 0
MOST_DICE = 3
LAST_ROLLS = 6
HURRY = N_("Press the big button to hurry the computers.")


def now(showing: Showing) -> Json:
    """Make the `now` message. While the menu is open, it says only that."""
    view = showing.view
    scene = showing.scene
    short = names.everyone_at_the_table(view)
    game = view.game
    is_private = _is_private(scene, view)
    facts: Json = {
        "scene": "waiting",
        "seats": [player.id for player in view.players],
        "tokens": [view.next_game.tokens] * len(view.players),
        "pot": 0,
        "title": "",
        "beat": showing.beat,
        "beat_seats": _beat_seats(showing),
        "brief": isinstance(scene, scenes.Settled) and bool(scene.beat),
        "stories": [],
        "hint": _(HURRY) if showing.may_hurry else "",
    }
    if is_private:
        facts |= {"text": "", "call": speech.HUSH._asdict(), "sound": sounds.SILENT._asdict()}
    else:
        facts["text"] = words.said(showing)
        facts["call"] = speech.call(showing)._asdict()
        facts["sound"] = sounds.cue(showing)._asdict()
    if game and view.shows_game and not isinstance(scene, scenes.SamePeople):
        facts |= _in_a_game(showing, game, short)
    match scene:
        case scenes.RollCall(seat):
            facts |= {"roller": seat, "title": short[view.players[seat - 1].id]}
        case scenes.Ready():
            was_stopped = game and not game.table.winner
            title = _("The game was stopped") if was_stopped else _("Ready to play")
            facts |= {"scene": "ready", "title": title}
            facts |= {"text": _("Press the big button to start.")}
        case scenes.SamePeople():
            facts |= {"scene": "ready", "title": _("Ready to play")}
        case scenes.CountPrompt() | scenes.Counting():
            facts |= {"title": _("Who is playing?")}
        case menu.Approval(person, kind):
            # On a phone, a bare "hold for yes" would seem to mean the phone.
            asked = invitation.approval(kind, names.on_a_page(person))
            facts["text"] = f"{asked} {_('To say yes, hold the big button.')}"
            facts["is_asking"] = True
    text = _("The box's menu is open.") if is_private else facts["text"]
    return facts | {"text": names.isolated_in(text, view.night.roster.players)}


def _beat_seats(showing: Showing) -> Sequence[int]:
    if isinstance(showing.scene, scenes.BeatScene | scenes.Settled) and showing.scene.beat:
        return showing.scene.seats
    return showing.view.shown_game.table.holders if showing.beat else ()


def _is_private(scene: Scene, view: TableView) -> bool:
    """The menu's pages can show a spent seed, or people who are not here tonight."""
    match scene:
        case menu.Approval(person):
            return bool(person.id) and person.id not in view.night.roster.visits
        case menu.Page(menu.AllInThePot() | menu.TakeBack()):
            return view.journal.night_with_coins_owed != view.night.number
    return isinstance(scene, menu.MenuScene)


def _in_a_game(showing: Showing, game: GameView, short: names.Names) -> Json:
    table = game.table
    facts = Json()
    prize = names.isolated(words.prize(game))

    def name(seat: int) -> str:
        return short[game.player(seat).id]

    def headline(seat: int, for_you: str, for_a_name: str) -> str:
        is_you = game.player(seat).id == showing.view.you
        return for_you if is_you else for_a_name.format(name=name(seat))

    roller = table.roller
    in_hand = min(table.held_by(table.roller), MOST_DICE)
    match showing.scene:
        case scenes.AwaitingRoll(is_automatic=is_automatic):
            facts = {"scene": "automatic" if is_automatic else "roll", "in_hand": in_hand}
            facts["title"] = headline(roller, _("Your roll!"), _("{name} to roll"))
        case scenes.RollOff(roller, face):
            facts = {"scene": "landed" if face else "tumbling", "dice": face or "?"}
        case scenes.Tumbling(landed):
            facts = {"scene": "tumbling", "dice": landed.ljust(in_hand, "?")}
        case scenes.Landed(faces):
            facts = {"scene": "landed", "dice": faces}
        case scenes.StoringChoice(faces, table):
            facts = {"scene": "landed", "dice": faces}
        case scenes.TokenMoves(faces, before, move):
            table = before.moved(move)
            pace = PACES[showing.settings.pace]
            facts = {"scene": "landed", "dice": faces, "die": move.die}
            facts["move"] = {"from": move.source, "to": move.target, "count": move.count}
            facts["seconds"] = pace.for_a_move(showing.view.shown_game.has_coins)
        case scenes.WildChoice(table, victim, faces, die, seconds_left):
            facts = {"scene": "wild", "dice": faces, "die": die, "victim": victim}
            facts |= {"victims": table.victims(), "seconds": seconds_left}
        case scenes.Settled():
            roller = game.rolls[-1].seat
            facts = {"scene": "landed", "dice": game.rolls[-1].faces}
        case scenes.Telling() if not table.winner:
            facts = {"scene": "story"}
        case _ if table.winner:
            roller = table.winner
            title = headline(roller, _("You win!"), _("{name} wins!"))
            facts = {"scene": "won", "title": title, "prize": prize}
    if isinstance(showing.scene, scenes.AwaitingRoll | scenes.UpNext | scenes.Tumbling):
        # A roll is over in a moment, so its caption stays until the next dice land.
        facts["text"] = words.what_moved(game, game.rolls[-1], showing.view) if game.rolls else ""
    if showing.beat == "deciding":
        facts |= {"at_stake": prize, "text": words.deciding(game)}
    return {
        "title": name(roller),
        "roller": roller,
        "turn": game.turn,
        "tokens": table.tokens,
        "pot": table.center,
        "pot_text": _("Pot: {amount}").format(amount=_amount(game.pot(table.center), game)),
        "played_for": names.isolated(game.played_for),
        "stories": _stories(showing.view),
        "upcoming": [seat for seat in table.holders if seat > roller]
        + [seat for seat in table.holders if seat < roller],
        "left": name(table.left_of(roller)),
        "right": name(table.right_of(roller)),
    } | facts


def _stories(view: TableView) -> list[Json]:
    return [
        {"kind": story.kind, "text": stories.told(story, view, names.on_a_page)}
        for story in view.stories
    ]


def _amount(tokens: int, game: GameView) -> str:
    return amounts.worth(tokens, game.stake) or amounts.tokens(tokens)


def rolls(view: TableView) -> Json:
    """Give the last few rolls, and each player's news from the latest that moved their tokens."""
    game = view.game
    news = dict[int, list[str]]()
    if not game or not view.shows_game:
        return {"rolls": [], "news": news}
    short = names.everyone_at_the_table(view)
    ids = {CENTER: CENTER} | {seat: each.id for seat, each in enumerate(game.players, 1)}
    for roll in game.rolls:
        roller = game.player(roll.seat).id
        told = dict[int, list[str]]()
        for move in roll.moves:
            source = ids[move.source]
            target = ids[move.target]
            for player_id, line in _news(roller, source, target, move.count, short):
                told.setdefault(player_id, []).append(line)
        # The roller kept everything, unless a move says otherwise.
        news[roller] = [_("You kept them all.")]
        news |= told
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
        lost = _("You gave {name} one.")
        gained = _("{name} gave you one.")
    else:
        lost = _("{name} took one from you.")
        gained = _("You took one from {name}.")
    return [(source, lost.format(name=short[target])), (target, gained.format(name=short[source]))]
