"""What the pages say between games: who would play next, and how the last game went for each."""

from lcrbox.night.view import GameView, NextGame, TableView
from lcrbox.show import names, stories
from lcrbox.show.amounts import worth
from lcrbox.show.language import _, listed, ngettext


def lobby(view: TableView, short: names.Names) -> list[str]:
    """Say who would play and for what, and then what to do."""
    players = view.next_game.players
    if view.is_playing:
        return []
    champion = stories.champion(view, names.on_a_page)
    if not players:
        empty = [_("Nobody is at the table yet."), _("Join by phone, or tap the big button.")]
        return [champion, *empty] if champion else empty
    people = [short[each.id] for each in players if not each.is_computer]
    computers = len(players) - len(people)
    with_computers = ngettext(
        "{count} computer plays too.", "{count} computers play too.", computers
    )
    sentences = []
    if people:
        sentences.append(_("Playing: {names}.").format(names=listed(people)))
    if people and computers:
        sentences.append(with_computers.format(count=computers))
    if champion:
        sentences.append(champion)
    sentences.append(played_for(view.next_game) or _("The game is just for fun."))
    if view.night.roster.awaits_guests:
        return [*sentences, _("Wait for more guests: each takes over from a computer.")]
    return [*sentences, _("Press the big button to start.")]


def played_for(game: GameView | NextGame) -> str:
    """Name the stake or the prize, if there is either."""
    if game.stake:
        return _("Each token is worth {amount}.").format(amount=worth(1, game.stake))
    if game.played_for:
        return _("Playing for {prize}.").format(prize=names.isolated(game.played_for))
    return ""


def results(view: TableView) -> dict[int, str]:
    """Give each player's own result, while the game that was just won is on show."""
    game = view.game
    if not game or not (winner := view.last_winner) or not view.shows_game:
        return {}
    put_in = game.staked
    if not game.stake:
        found = {each.id: _for_fun(game, seat) for seat, each in enumerate(game.players, 1)}
        return found | {winner.id: _("You won")}
    lost = _("You lost {amount}")
    gain = worth(game.prize - put_in[winner.id], game.stake)
    found = {who: lost.format(amount=worth(tokens, game.stake)) for who, tokens in put_in.items()}
    return found | {winner.id: _("You won {amount}").format(amount=gain)}


def _for_fun(game: GameView, seat: int) -> str:
    if game.before_last_roll.held_by(seat):
        return _("You lasted until the last roll")
    # The view holds only the recent rolls, so a longer game's comebacks cannot be counted.
    count = sum(seat in roll.comebacks for roll in game.rolls)
    if count and len(game.rolls) == game.turn:
        form = ngettext("You came back once", "You came back {count} times", count)
        return form.format(count=count)
    return _("Better luck next game")
