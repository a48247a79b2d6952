"""Describes what seldom changes: the people, their money, the rules, and how to connect."""

from collections.abc import Iterable
from decimal import Decimal

from lcrbox.money import Mark
from lcrbox.money.payments import Balances, Payment, balances
from lcrbox.night.guests import ApprovalRequest, Guests, Invite, RequestKind, Requests
from lcrbox.night.roster import Roster
from lcrbox.night.snapshot import Night
from lcrbox.night.view import TableView
from lcrbox.people import Person
from lcrbox.scenes import Showing
from lcrbox.scenes.menu import Confirmation, SettingItem, Value
from lcrbox.settings import TOP_LEVEL, Layers
from lcrbox.settings.values import as_text
from lcrbox.show import amounts, invitation, labels, listings, names, stories
from lcrbox.show.frame import PALETTE
from lcrbox.show.language import _, listed, ngettext
from lcrbox.web.views import Json, lobby

# A page has these words for what it asked. Anything else is a request for a place.
ASKED = {RequestKind.HOST: "host", RequestKind.STAY: "stay"}


def night(showing: Showing, guests: Guests) -> Json:
    """Describe tonight, as any guest may see it. private.py adds what only some may."""
    view = showing.view
    roster = view.night.roster
    account = view.account
    short = names.everyone_at_the_table(view)
    owed = balances(account.due)
    won = balances(account.results)
    people = [_person(each, view, guests) | _money(each, won, owed) for each in roster.players]
    marks = [payment(mark.payment, roster, mark) for mark in account.marks]
    coins = view.journal.coins_owed
    request = showing.requests.for_the_host(guests)
    is_about_tonight = request and (not request.player or request.player in roster.visits)
    return {
        "number": view.night.number,
        "people": people,
        "seats": roster.seats,
        "payments": [payment(due, roster) for due in account.due],
        "paid": [each for each in marks if not each["forgiven"]],
        "forgiven": [each for each in marks if each["forgiven"]],
        "earlier": [],
        "settling": _is_settling(showing),
        "requests": requests(request if is_about_tonight else None, roster),
        "lobby": lobby.lobby(view, short),
        "result": lobby.results(view),
        "coins_back": coins_back([each for each in coins if each.payee in roster.visits], roster),
        "coins_pot": listings.all_in_the_pot(*view.journal.coins_in_all) if coins else "",
        "honours": _honours(view.night, short),
        "champion": _champion(view),
        "fingerprint": view.game.fingerprint if view.game else "",
        "length": labels.length(view.next_game.minutes) if view.next_game.is_long else "",
        "playing": view.is_playing,
        "unsaved": showing.is_unsaved,
        "rules": _rules(view),
        "next": _changes(view, short),
    }


def sources(showing: Showing, guests: Guests) -> object:
    """Give all that `night` is made from.

    `night` changes only when this does, which most rolls leave alone.
    """
    view = showing.view
    table = (view.night, view.journal, view.next_game, view.is_playing, view.shows_game)
    return table, guests, showing.requests, _is_settling(showing), showing.is_unsaved


def _person(person: Person, view: TableView, guests: Guests) -> Json:
    roster = view.night.roster
    is_seated = person.id in roster.seats and not person.is_computer
    return {
        "id": person.id,
        "name": names.at_the_table(person, view),
        "typed": person.name,
        "colour": colour(person.colour),
        "computer": person.is_computer,
        "champion": person == view.champion,
        "away": roster.is_away(person),
        "phone": guests.has_phone(person.id),
        "host": guests.hosts_place == person.id,
        "free": is_seated and not guests.has_phone(person.id),
        "played": roster.visit(person).has_played,
        "removed": roster.was_removed(person),
        "wins": view.night.scores.wins.get(person.id, 0),
    }


def _champion(view: TableView) -> Json | None:
    """Every page learns this one name, even on a night when the champion is not here."""
    if not (person := view.champion):
        return None
    return {
        "id": person.id,
        "name": names.on_a_page(person),
        "colour": colour(person.colour),
        "text": stories.champion(view, names.on_a_page),
    }


def _is_settling(showing: Showing) -> bool:
    return showing.is_settling or isinstance(showing.scene, Confirmation)


def auth(guests: Guests, asked: Requests) -> Json:
    """Describe tonight's rights.

    Only the pages' service gets this. It tells each phone or TV its own part, in `you`.
    """
    waiting = {asked.waiting.phone: asked.waiting.kind} if asked.waiting else {}
    return {
        "code": guests.code,
        "phones": guests.phones,
        "host": guests.host,
        "screens": sorted(guests.screens),
        "waiting": {phone: ASKED.get(kind, "place") for phone, kind in waiting.items()},
        "lost": guests.lost_places,
        "declined": {phone: ASKED.get(kind, "place") for phone, kind in asked.declined.items()},
    }


def requests(request: ApprovalRequest | None, roster: Roster) -> list[Json]:
    """Describe the request that the host may answer, if there is one."""
    if not request:
        return []
    name = names.on_a_page(request.about(roster.known))
    return [{"id": request.player, "text": invitation.approval(request.kind, name)}]


def colour(name: str) -> str:
    """Give a player's colour as CSS."""
    return f"#{bytes(PALETTE[name]).hex()}"


def _money(person: Person, won: Balances, owed: Balances) -> Json:
    """Word what someone has won or lost tonight, and apart from that, what is still to be paid."""
    results = {currency: each[person.id] for currency, each in won.items() if person.id in each}
    due = [(currency, each.get(person.id, 0)) for currency, each in owed.items()]
    even = [amounts.money(0, currency) for currency in results]
    return {
        "net": amounts.net(results.items()) or ", ".join(even),
        "owes": ", ".join(amounts.money(-cents, currency) for currency, cents in due if cents < 0),
        "owed": ", ".join(amounts.money(cents, currency) for currency, cents in due if cents > 0),
    }


def payment(due: Payment, roster: Roster, mark: Mark | None = None) -> Json:
    """Describe a payment that is due, or with a `mark` one that was paid or forgiven."""
    facts = {
        "between": [due.payer, due.payee],
        "cents": due.cents,
        "currency": due.currency,
        "text": amounts.payment(due, names.for_a_page(roster.by_ids(due.people)), mark),
    }
    return facts | {"forgiven": mark.is_forgiven} if mark else facts


def _honours(of: Night, short: names.Names) -> list[Json]:
    return [
        {
            "title": labels.feat(honour),
            "text": listed([short[each] for each in honour.ids]),
        }
        for honour in of.scores.honours()
    ]


def coins_back(coins: Iterable[Payment], roster: Roster) -> list[Json]:
    """Describe what each player takes from the pot of a game that was given up."""
    return [
        {
            "id": each.payee,
            "cents": each.cents,
            "text": f"{names.on_a_page(roster[each.payee])} {listings.coins_back(each)}",
        }
        for each in coins
    ]


def _rules(view: TableView) -> list[str]:
    """The rules are those of the game in play, or else of the next."""
    game = view.game if view.is_playing else None
    rules = game.table.rules if game else view.next_game.rules
    lines = [_(rules.explanation), lobby.played_for(game or view.next_game)]
    return [line for line in lines if line]


def _changes(view: TableView, short: names.Names) -> list[str]:
    """Say how the next game will differ from the one that is shown."""
    if not (game := view.game) or not view.shows_game:
        return []
    players, rules, tokens, stake, *_length = view.next_game
    changes = []
    if [player.id for player in players] != [player.id for player in game.players]:
        listed = ", ".join(short[player.id] for player in players)
        changes.append(_("The players are: {names}.").format(names=listed))
    if rules != game.table.rules:
        changes.append(_(rules.explanation))
    if tokens != game.table.starting_tokens:
        each = ngettext(
            "Each starts with {count} token.", "Each starts with {count} tokens.", tokens
        )
        changes.append(each.format(count=tokens))
    if stake != game.stake and stake:
        changes.append(lobby.played_for(view.next_game))
        changes.append(
            _("Cash changes hands on the table.") if stake.is_coins else _("The box keeps a tab.")
        )
    elif stake != game.stake or view.next_game.played_for != game.played_for:
        changes.append(lobby.played_for(view.next_game) or _("The game is just for fun."))
    return changes


def fields(view: TableView, layers: Layers) -> list[Json]:
    """Describe the form of the settings that can change while the box runs."""
    table = layers.reported(view.night.roster.seating)._asdict()
    found = []
    for setting in (each for each in TOP_LEVEL if not each.set_up):
        key = setting.key
        value = table.get(setting.key, layers.value(setting.key))
        field: Json = {
            "key": key,
            "options": setting.options,
            "value": as_text(value),
            "shown": amounts.typed(value) if isinstance(value, Decimal) else as_text(value),
            "free": setting.free,
            "locked": key in layers.flags,
        }
        # The pages edit the seats through the list of people, so those fields have no label.
        if setting.label:
            values = [Value(key, setting.read(typed)) for typed in setting.options]
            field["label"] = labels.heading(SettingItem(key))
            field["choices"] = [labels.option(each, view, layers.settings) for each in values]
        found.append(field)
    return found


def invite(given: Invite | None) -> Json:
    """Make the `invite` message, with its QR codes as rows of 0 and 1."""
    if not given or given.trouble:
        return {"code": given.code if given else ""}
    shared = {"code": given.code, "grouped": invitation.grouped(given.code), "qr": _qr(given.link)}
    if given.wifi_name:
        wifi = {"name": given.wifi_name, "password": given.wifi_password, "qr": _qr(given.wifi)}
        return shared | {"address": given.address, "wifi": wifi}
    return shared | {"address": given.address}


def _qr(text: str) -> list[str]:
    return ["".join(map(str, row)) for row in invitation.qr_modules(text)]
