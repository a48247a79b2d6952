"""Describes what seldom changes: the people, their money, the rules, and how to connect."""

from decimal import Decimal

from lcrbox.night.guests import Guests, Invite, Request, RequestKind, Requests
from lcrbox.night.honours import honours
from lcrbox.night.ledger import Balances, Payment, balances
from lcrbox.night.snapshot import CoinsBack, Night
from lcrbox.night.view import TableView
from lcrbox.scenes import Showing
from lcrbox.scenes.menu import Confirmation, Setting, Value
from lcrbox.settings import TOP_LEVEL, Layers
from lcrbox.settings.values import as_text
from lcrbox.show import amounts, invitation, labels, listings, names
from lcrbox.show.amounts import signed, worth
from lcrbox.show.frame import PALETTE
from lcrbox.show.language import _, listed, ngettext
from lcrbox.web.views import Json, lobby


def night(showing: Showing, guests: Guests, you: names.Names | None = None) -> Json:
    """`you` has the twin's word for someone who is alone against computers, to use in lists."""
    view, request = showing.view, showing.requests.for_the_host(guests)
    roster, ledger = view.night.roster, view.night.ledger
    short, payments = names.for_a_page(roster.players), ledger.payments()
    owed, in_lists = balances(payments), short | (you or {})
    seated = {person.id for person in roster.people}
    people = [
        {
            "id": player.id,
            "name": short[player.id],
            "typed": player.name,
            "colour": colour(player.colour),
            "computer": player.is_computer,
            "away": player.is_away,
            "phone": guests.has_phone(player.id),
            "host": guests.hosts_place == player.id,
            "free": player.id in seated and not guests.has_phone(player.id),
            "played": player.has_played,
            "removed": roster.was_removed(player),
            "wins": ledger.wins.get(player.id, 0),
            "comebacks": ledger.comebacks.get(player.id, 0),
            "balance": _balance(owed, player.id),
        }
        for player in roster.players
    ]
    last = view.last_night if not (ledger.games or payments) else None
    last_names = names.for_a_page(last.roster.players) if last else {}
    return {
        "people": people,
        "seats": roster.seats,
        "payments": [_payment(due, short) for due in payments],
        "last_payments": [_payment(due, last_names) for due in last.ledger.payments()]
        if last
        else [],
        "paid": [_payment(done, short, is_paid=True) for done in ledger.paid],
        "last_paid": [_payment(done, last_names, is_paid=True) for done in last.ledger.paid]
        if last
        else [],
        "settling": _is_settling(showing),
        "requests": [_request(request, short)] if request else [],
        "lobby": lobby.lobby(view, in_lists),
        "result": lobby.results(view),
        "coins_back": _coins_back(view.coins_back) if view.coins_back else [],
        "honours": _honours(view.night),
        "last_honours": _honours(last) if last else [],
        "fingerprint": view.game.fingerprint if view.game else "",
        "length": labels.length(view.next_game.minutes) if view.next_game.is_long else "",
        "playing": view.is_playing,
        "fewest_for_money": bool(view.next_game.stake) and roster.is_smallest,
        "rules": _rules(view),
        "next": _changes(view, in_lists),
    }


def sources(showing: Showing, guests: Guests) -> object:
    """`night` changes only when this does, which most rolls leave alone."""
    view = showing.view
    shows_game = view.game is not None and view.players is view.game.players
    table = (view.night, view.next_game, view.is_playing, view.coins_back, shows_game)
    return table, guests, showing.requests, _is_settling(showing)


def _is_settling(showing: Showing) -> bool:
    return showing.is_settling or isinstance(showing.scene, Confirmation)


def auth(guests: Guests, requests: Requests) -> Json:
    """Only the pages' service gets this. It tells each phone its own part, in `you`."""
    waiting = {request.phone: request.kind} if (request := requests.waiting) else {}
    return guests._asdict() | {
        key: {
            phone: "host" if kind is RequestKind.HOST else "place" for phone, kind in kinds.items()
        }
        for key, kinds in (("waiting", waiting), ("declined", requests.declined))
    }


def _request(request: Request, short: names.Names) -> Json:
    player_id = request.action.player
    return {"id": player_id, "text": invitation.approval(request.kind, short[player_id])}


def colour(name: str) -> str:
    return f"#{bytes(PALETTE[name]).hex()}"


def _balance(owed: Balances, player_id: int) -> str:
    sums = ((each.get(player_id, 0), currency) for currency, each in owed.items())
    return ", ".join(signed(cents, currency) for cents, currency in sums if cents)


def _payment(due: Payment, short: names.Names, is_paid: bool = False) -> Json:
    return {
        "between": [due.payer, due.payee],
        "cents": due.cents,
        "currency": due.currency,
        "text": amounts.payment(due, short, is_paid),
    }


def _honours(of: Night) -> list[Json]:
    return [
        {"title": labels.feat(each), "text": listed([*names.for_a_page(each.players).values()])}
        for each in honours(of)
    ]


def _coins_back(coins: CoinsBack) -> list[Json]:
    short = names.for_a_page(player for player, _cents in coins.rows)
    return [
        {"id": each.id, "text": f"{short[each.id]} {listings.coins_back(cents, coins.currency)}"}
        for each, cents in coins.rows
    ]


def _rules(view: TableView) -> list[str]:
    """The rules are those of the game in play, or else of the next."""
    game = view.game if view.is_playing else None
    stake = game.stake if game else view.next_game.stake
    return [_explained(game.table.rules if game else view.next_game.rules)] + (
        [_("Each token is worth {amount}.").format(amount=worth(1, stake))] if stake else []
    )


def _explained(rules: str) -> str:
    return {
        "classic": _("The last one with any tokens wins."),
        "dot-to-win": _("Dot to win: hold the last tokens, and then roll nothing but dots."),
        "wild": _(
            "Wild: a cross takes a token from anyone, and three take the pot. The last one with"
            " any tokens wins."
        ),
    }[rules]


def _changes(view: TableView, short: names.Names) -> list[str]:
    """Say how the next game will differ from the one that is shown."""
    if not (game := view.game) or view.players is not game.players:
        return []
    players, rules, tokens, stake, *_length = view.next_game
    changes = []
    if [player.id for player in players] != [player.id for player in game.players]:
        listed = ", ".join(short[player.id] for player in players)
        changes.append(_("The players are: {names}.").format(names=listed))
    if rules != game.table.rules:
        changes.append(_explained(rules))
    if tokens != game.table.starting_tokens:
        each = ngettext(
            "Each starts with {count} token.", "Each starts with {count} tokens.", tokens
        )
        changes.append(each.format(count=tokens))
    if stake != game.stake and stake:
        changes.append(_("Each token is worth {amount}.").format(amount=worth(1, stake)))
        changes.append(
            _("Cash changes hands on the table.") if stake.is_coins else _("The box keeps a tab.")
        )
    elif stake != game.stake:
        changes.append(_("The game is just for fun."))
    return changes


def fields(view: TableView, layers: Layers) -> list[Json]:
    """Describe the form. `help` is from the reference page, and so is always English."""
    table, found = layers.reported(view.night.roster.seating)._asdict(), []
    for setting in (each for each in TOP_LEVEL if not each.at_start):
        key, value = setting.key, table.get(setting.key, layers.value(setting.key))
        field: Json = {
            "key": key,
            "help": setting.help,
            "options": setting.options,
            "live": setting.live,
            "value": as_text(value),
            "shown": amounts.typed(value) if isinstance(value, Decimal) else as_text(value),
            "free": setting.free,
            "locked": key in layers.flags,
        }
        # The pages edit the seats through the list of people, so those fields have no label.
        if setting.label:
            values = [Value(key, setting.read(typed)) for typed in setting.options]
            field["label"] = labels.heading(Setting(key))
            field["choices"] = [labels.option(each, view, layers.settings) for each in values]
        found.append(field)
    return found


def invite(given: Invite | None) -> Json:
    if not given or given.trouble:
        return {"code": given.code if given else ""}
    shared = {"code": given.code, "grouped": invitation.grouped(given.code), "qr": _qr(given.link)}
    if given.wifi_name:
        wifi = {"name": given.wifi_name, "password": given.wifi_password, "qr": _qr(given.wifi)}
        return shared | {"address": given.address, "wifi": wifi}
    return shared | {"address": given.address}


def _qr(text: str) -> list[str]:
    return ["".join(map(str, row)) for row in invitation.qr_modules(text)]
