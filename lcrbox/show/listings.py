"""Builds the rows of scores, odds and money, for both the screen and a screen reader."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lcrbox.game import CENTER
from lcrbox.money import Account
from lcrbox.money.payments import Payment, alike_together
from lcrbox.night.roster import Roster
from lcrbox.night.scores import Scores
from lcrbox.night.view import GameView, TableView
from lcrbox.scenes import menu
from lcrbox.show import stories
from lcrbox.show.amounts import money, net, payment, percent, players, pot, rolls, signed
from lcrbox.show.labels import Who
from lcrbox.show.language import _
from lcrbox.standings.rankings import Standing

MOST_NAMED = 8


class Row(NamedTuple):
    """One line of a list.

    A `share` from 0 to 1 is drawn as a bar.
    """

    name: Who
    value: str
    share: float | None = None


def listing(content: menu.Listing, view: TableView) -> tuple[str, Sequence[Row]]:
    """Return a page's title and rows."""
    match content:
        case menu.Wins(rows, most):
            return _("Wins"), [Row(player, str(won), won / most) for player, won in rows]
        case menu.Ranking(period, ranked):
            return stories.period(period, view), [Row(each.person, _tally(each)) for each in ranked]
        case menu.Winnings(ranked):
            even = _("even")
            return _("Won or lost"), [Row(each.person, net(each.net) or even) for each in ranked]
        case menu.Chances(chances, best, is_exact):
            title = _("Odds") if is_exact else _("Rough odds")
            return title, [Row(who, _percent(chance), chance / best) for who, chance in chances]
        case menu.Statement():
            return _statement(content, view.night.roster)
        case menu.TakeBack(coins, page, pages):
            title = _("Hand back")
            if pages > 1:
                title += f" {page}/{pages}"
            return title, [Row(view.night.roster[each.payee], coins_back(each)) for each in coins]
    scores = view.night.scores
    return _("Tonight"), [
        Row(_("Games"), str(scores.games)),
        Row(_("Biggest pot"), pot(scores.biggest_pot)),
        Row(_("Longest game"), rolls(scores.longest_game)),
    ]


def record(scores: Scores, account: Account, names: Mapping[int, str]) -> list[str]:
    """Sum up a night in a few lines, for the twin and for `lcrbox history`."""
    winners = ", ".join(f"{names[player]} ({wins})" for player, wins in scores.ranking())
    records = [
        _("Wins: {winners}").format(winners=winners),
        _("Biggest pot: {amount}").format(amount=pot(scores.biggest_pot)),
        _("Longest game: {rolls}").format(rolls=rolls(scores.longest_game)),
    ]
    if not scores.games:
        records = []
    return [
        *records,
        *(payment(mark.payment, names, mark) for mark in account.marks),
        *(payment(due, names) for due in account.due),
    ]


def debts(payments: Iterable[Payment], names: Mapping[int, str]) -> str:
    """Say who pays whom. Many who each owe one person the same sum get one sentence."""
    sentences = []
    for alike in alike_together(payments):
        if len(alike) <= MOST_NAMED:
            sentences += [f"{payment(due, names)}." for due in alike]
        else:
            due = alike[0]
            form = _("{players} each pay {payee} {amount}.")
            amount = money(due.cents, due.currency)
            sentences.append(
                form.format(players=players(len(alike)), payee=names[due.payee], amount=amount)
            )
    return " ".join(sentences)


def all_in_the_pot(cents: int, currency: str) -> str:
    """Word the first step in handing back a given-up game's coins."""
    return _("Put every coin in the pot: {amount} in all.").format(amount=money(cents, currency))


def coins_back(coins: Payment) -> str:
    """Word what someone takes from the pot of a game that was given up."""
    # Translators: in a list, beside a player's name. They take it from the pot.
    return _("takes {amount}").format(amount=money(coins.cents, coins.currency))


def _statement(page: menu.Statement, roster: Roster) -> tuple[str, list[Row]]:
    bill = page.bill

    def row(alike: Sequence[Payment]) -> Row:
        due = alike[0]
        amount = money(alike[0].cents, alike[0].currency)
        if len(alike) > 1:
            # Translators: in a list, beside a number of players.
            return Row(players(len(alike)), _("{amount} each").format(amount=amount))
        if due.payer == bill.leaver:
            # Translators: in a list, beside a player's name.
            return Row(roster[due.payee], _("gets {amount}").format(amount=amount))
        return Row(roster[due.payer], _("pays {amount}").format(amount=amount))

    stakes = [bill.stake] if bill.stake else []
    # Translators: these are the parts of a bill, each beside a sum.
    parts = {_("Finished games"): bill.shown, _("This game's stake"): stakes}
    rows = [Row(name, signed(bill.cents(due), bill.currency)) for name, due in parts.items() if due]
    rows += map(row, page.rows)
    title = _("Pay {amount}") if bill.total < 0 else _("Get {amount}")
    return title.format(amount=money(abs(bill.total), bill.currency)), rows


def hand_over(game: GameView) -> list[Row]:
    """List what the last roll moves, for a table with real coins. The roller comes first."""
    roll = game.rolls[-1]
    stake = game.stake
    assert stake
    changes: Counter[int] = Counter({roll.seat: 0})
    for move in roll.moves:
        changes[move.source] -= move.count
        changes[move.target] += move.count
    rows = []
    for seat, change in changes.items():
        who = _("The pot") if seat == CENTER else game.player(seat)
        if change:
            rows.append(Row(who, signed(change * stake.cents, stake.currency)))
    return rows


def _tally(standing: Standing) -> str:
    # Translators: wins, of so many games. Keep it as short as this.
    return _("{wins} of {games}").format(wins=standing.wins, games=standing.games)


def _percent(chance: float) -> str:
    """While a game lasts, nobody is certain either way."""
    if chance < 0.005:
        return percent("<1")
    if chance > 0.995:
        return percent(">99")
    return percent(f"{100 * chance:.0f}")
