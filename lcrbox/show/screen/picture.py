"""Picks the picture for a scene."""

from collections.abc import Sequence
from typing import assert_never

from PIL.Image import Image

from lcrbox.night.honours import Honour, honours
from lcrbox.night.ledger import Payment, alike_together
from lcrbox.night.player import Player
from lcrbox.night.roster import Roster
from lcrbox.scenes import Showing, menu, table
from lcrbox.scenes.base import Moment
from lcrbox.show import labels, listings
from lcrbox.show.amounts import money, worth
from lcrbox.show.language import _, pgettext
from lcrbox.show.screen import font, hand, large, pages, phones
from lcrbox.show.screen import map as map_view
from lcrbox.show.screen import menu as menus
from lcrbox.show.screen.canvas import FULL_WIDTH, MIDDLE, chair
from lcrbox.show.screen.far import Far
from lcrbox.show.screen.font import Size
from lcrbox.show.screen.names import Name, shown, shown_or_text, spelt

DEBT_SECONDS = 4
NOTE_SECONDS = 2


def drawn(showing: Showing) -> Image:
    scene = showing.scene
    if showing.is_stuck:
        return pages.message(_("STUCK!") if showing.moment.blink else _("STUCK?"), _(labels.STUCK))
    if isinstance(scene, menu.MenuScene):
        return _menu(scene, showing)
    if isinstance(scene, table.AwaitingRoll) and (page := _after_a_restart(scene, showing)):
        return page
    if showing.invite and (page := phones.between_games(showing)):
        return page
    if isinstance(scene, table.AroundAGame):
        image = _around_a_game(scene, showing)
    elif showing.settings.view == "map":
        image = map_view.drawn(scene, showing)
    else:
        image = _layout(showing).drawn(scene, showing.moment)
    image = pages.marked(image, showing.view.on_fixed_seed, showing.is_unsaved)
    is_in_hand = showing.settings.view == "hand" and not isinstance(scene, table.AroundAGame)
    return hand.with_lamp(image) if is_in_hand and showing.takes_tap else image


def _layout(showing: Showing) -> Far:
    return (hand.Hand if showing.settings.view == "hand" else Far)(showing.view)


def _after_a_restart(scene: table.AwaitingRoll, showing: Showing) -> Image | None:
    """Now and then in the first wait, show what the table may need to know.

    Each note takes the time of a slide of the last roll, and so keeps the roller's prompt in sight.
    """
    moment, view = showing.moment, showing.view
    if not scene.is_resumed or moment.is_pressing:
        return None
    if (moment.elapsed < 3 or scene.is_automatic) and (victims := view.shown_game.wild_victims):
        names = ", ".join(shown(victim, view).within(60) for victim in victims)
        title, body = _("WILD"), labels.wild_takes(view.shown_game).format(names=f"\n{names}")
    elif 4 <= moment.elapsed < 7:
        title, body = _("New night?"), _("Hold the button for that, or tap to roll on.")
    else:
        return None
    return Far(view).note(title, body)


def _around_a_game(scene: table.AroundAGame, showing: Showing) -> Image:
    view, moment, has_stick = showing.view, showing.moment, showing.settings.board == "bonnet"
    match scene:
        case table.CountPrompt():
            return pages.count_prompt(has_stick, moment)
        case table.Counting(people, was_not_counted):
            return pages.counting(people, was_not_counted, has_stick, moment)
        case table.RollCall(seat):
            player = view.players[seat - 1]
            # Translators: this follows "You", and the other follows a name.
            caption = _("SIT HERE") if player.id == view.you else _("SITS HERE")
            canvas = large.headed(shown(player, view), "" if moment.hold else caption)
            canvas = large.with_hold(canvas, _("MENU"), moment.hold)
            return large.pointing(canvas, chair(seat, len(view.players)))
        case table.Ready():
            note = _note(labels.house_rules(view, showing.settings), moment)
            return pages.start(view.players, note, showing.settings.view != "map", moment)
        case table.SamePeople() if (
            view.last_winner and 3 <= moment.elapsed % 8 < 5 and not moment.hold
        ):
            # The plug may have come out before the table saw who won.
            winner = large.banner(shown(view.last_winner, view))
            page = large.row(large.headed(_("WINNER"), _("OF THE LAST GAME")), [winner])
            return pages.with_button(page, moment.blink)
        case table.SamePeople():
            names = [shown(person, view) for person in view.night.roster.people if person.name]
            return pages.same_people(len(view.players), names, moment)
        case table.PutOut():
            game = view.shown_game
            coins = game.table.starting_tokens
            amount = large.amount(worth(coins, game.stake))
            each = _("EACH: {count} X {amount}").format(count=coins, amount=worth(1, game.stake))
            # Translators: lay this much money on the table in front of you.
            return large.row(large.headed(_("PUT OUT"), each), [amount])
        case table.Paused():
            return pages.paused(moment)
    assert_never(scene)


def _note(rules: list[str], moment: Moment) -> str:
    """Rules that do not fit on one line are shown one at a time."""
    line = ", ".join(rules)
    if font.width(line, Size.SMALL) <= FULL_WIDTH:
        return line
    return rules[int(moment.elapsed / NOTE_SECONDS) % len(rules)]


def _menu(scene: menu.MenuScene, showing: Showing) -> Image:
    match scene:
        case menu.Choice():
            return _choice(scene, showing)
        case menu.Confirmation():
            return _confirmation(scene, showing)
        case menu.Approval():
            return phones.approval(scene, showing)
        case menu.Notice():
            return pages.message(*labels.notice(scene))
        case menu.Refusal(refused):
            return pages.message(*labels.refusal(refused))
        case menu.Page(content):
            return menus.with_page_controls(_content(content, showing), showing.moment)
        case menu.SelfTest():
            return pages.self_test(scene)
        case menu.Blank():
            return pages.blank()
    assert_never(scene)


def _choice(scene: menu.Choice, showing: Showing) -> Image:
    view, title = showing.view, labels.heading(scene.heading)
    label, detail = labels.option(scene.option, view, showing.settings)
    canvas = menus.choice(title, scene.index, len(scene.options), showing.moment)
    has_chairs = showing.settings.view != "hand"
    if isinstance(label, Player) and has_chairs and (seat := view.seat_of(label)):
        return menus.person(canvas, shown(label, view), chair(seat, len(view.players)))
    if scene.option == menu.Setting("language"):
        return menus.option(menus.with_globe(canvas), shown_or_text(label, view), detail, room=90)
    return menus.option(canvas, shown_or_text(label, view), detail)


def _confirmation(scene: menu.Confirmation, showing: Showing) -> Image:
    """Any warning comes first. The debts and the night's honours then come round in turn."""
    night, moment, title = showing.view.night, showing.moment, labels.heading(scene.heading)
    debts = alike_together(scene.payments)
    slides: list[tuple[Payment, ...] | Honour | None] = [*debts]
    if scene.outcome is not menu.Outcome.GAME_WAITS:
        slides += honours(night)
    if scene.outcome.is_warning or not slides:
        slides.insert(0, None)
    match slides[int(moment.elapsed / DEBT_SECONDS) % len(slides)]:
        case None:
            return menus.confirmation(title, labels.outcome(scene.outcome), moment)
        case Honour() as honour:
            return menus.confirmation_with_honour(
                title, *_honour(honour, night.roster, moment), moment
            )
        case payments:
            page = menu.Debt(night, payments, debts.index(payments) + 1, len(debts))
            return menus.confirmation_with_debt(title, _debt(page, moment), moment)


def _content(content: menu.Content, showing: Showing) -> Image:
    view = showing.view
    match content:
        case menu.Notice():
            return pages.message(*labels.notice(content), pages.BESIDE_BUTTON)
        case menu.Lesson():
            return menus.rule(*labels.lesson(content), as_arrows=showing.settings.view != "map")
        case menu.ConnectPage():
            return phones.connect_page(content, showing.invite)
        case menu.Debt():
            return menus.payment(_debt(content, showing.moment))
        case Honour():
            return menus.honour(*_honour(content, view.night.roster, showing.moment))
        case menu.PastRoll(ago):
            return _layout(showing).past_roll(ago, labels.rolls_ago(ago))
        case menu.Fingerprint(digits):
            return menus.digits(_("Fingerprint"), digits, Size.LARGE)
        case menu.RevealedSeed(digits, as_code):
            if as_code:
                # In capitals the seed fits the largest code that the screen can show.
                return phones.qr_code(digits.upper(), MIDDLE).image
            return menus.digits(_("Seed"), digits, Size.SMALL)
    title, rows = listings.listing(content, view)
    if isinstance(content, menu.TakeBack) and view.coins_back:
        # These players may be last night's, whom tonight's roster does not know.
        everyone = tuple(player for player, _cents in view.coins_back.rows)
        who: list[str | Name] = [spelt(player, everyone) for player, _cents in content.rows]
    else:
        who = [shown_or_text(row.name, view) for row in rows]
    return menus.listing(title, [(name, *row[1:]) for name, row in zip(who, rows, strict=True)])


def _debt(page: menu.Debt, moment: Moment) -> menus.Debt:
    """Several payers take turns in one slide, unless they are everyone else at the table."""
    roster, due = page.night.roster, page.payments[0]
    payers = [each.payer for each in page.payments]
    who: str | Name = _in_turn(payers, roster, moment)
    if len(payers) > 2 and {*payers, due.payee} == set(roster.seats):
        who = _("EVERYONE")
    # Translators: between the name of who pays, and of who is paid.
    verb = _("PAYS") if isinstance(who, Name) else pgettext("after EVERYONE", "PAYS")
    payee, amount = spelt(roster[due.payee], roster.players), money(due.cents, due.currency)
    return menus.Debt(who, verb, payee, amount, f"{page.page}/{page.pages}")


def _honour(honour: Honour, roster: Roster, moment: Moment) -> tuple[str, Name]:
    who = _in_turn([player.id for player in honour.players], roster, moment)
    return labels.feat(honour), who


def _in_turn(ids: Sequence[int], roster: Roster, moment: Moment) -> Name:
    return spelt(roster[ids[int(moment.elapsed) % len(ids)]], roster.players)
