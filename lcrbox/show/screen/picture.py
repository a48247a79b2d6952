"""Picks the picture for a scene."""

from collections.abc import Sequence
from typing import assert_never

from PIL.Image import Image

from lcrbox.money.payments import Payment, alike_together
from lcrbox.night.scores import Honour
from lcrbox.night.view import TableView
from lcrbox.people.person import Person
from lcrbox.scenes import Showing, menu, table
from lcrbox.scenes.base import Moment
from lcrbox.scenes.texts import Lesson, Outcome
from lcrbox.show import labels, listings
from lcrbox.show.amounts import money, worth
from lcrbox.show.language import _, pgettext
from lcrbox.show.screen import font, hand, large, naming, pages, phones
from lcrbox.show.screen import map as map_view
from lcrbox.show.screen import menu as menus
from lcrbox.show.screen.canvas import FULL_WIDTH, MIDDLE, chair
from lcrbox.show.screen.far import Far
from lcrbox.show.screen.font import Size
from lcrbox.show.screen.names import Name, shown, shown_or_text, spelt

DEBT_SECONDS = 4
NOTE_SECONDS = 2
# A wait shows the prize at these seconds of each round of its slides, in place of the last roll.
PRIZE_AT = range(4, 6)
WAIT_ROUND = 14
# The start screen shows the champion at these seconds of each ten.
CHAMPION_AT = range(4, 7)


def drawn(showing: Showing) -> Image:
    """Return the picture for this instant, with any warning marks."""
    scene = showing.scene
    if showing.is_stuck:
        title = _("STUCK!") if showing.moment.blink else _("STUCK?")
        return pages.message(title, _(labels.STUCK))
    if isinstance(scene, menu.Choice | menu.Page | menu.WhoIsHere | menu.Spelling):
        return pages.marked_in_the_corner(_menu(scene, showing), showing.is_unsaved)
    if isinstance(scene, menu.MenuScene):
        return _menu(scene, showing)
    if page := phones.request_in_a_game(showing):
        return page
    if isinstance(scene, table.AwaitingRoll) and (page := _after_a_restart(scene, showing)):
        return pages.marked_in_the_corner(page, showing.is_unsaved)
    if showing.invite and (page := phones.between_games(showing)):
        return pages.marked_in_the_corner(page, showing.is_unsaved)
    if isinstance(scene, table.AroundAGame):
        image = _around_a_game(scene, showing)
    elif _is_the_prizes_turn(showing):
        image = Far(showing.view).played_for()
    elif showing.settings.view == "map":
        image = map_view.drawn(scene, showing)
    else:
        image = _layout(showing).drawn(scene, showing.moment)
    image = pages.marked(image, showing.view.on_fixed_seed, showing.is_unsaved)
    is_in_hand = showing.settings.view == "hand" and not isinstance(scene, table.AroundAGame)
    return hand.with_lamp(image) if is_in_hand and showing.takes_tap else image


def _layout(showing: Showing) -> Far:
    layout = hand.Hand if showing.settings.view == "hand" else Far
    return layout(showing.view)


def _is_the_prizes_turn(showing: Showing) -> bool:
    """A prize is too long to stand beside the pot, so it has a slide of its own."""
    moment = showing.moment
    is_waiting = showing.scene == table.AwaitingRoll() and not moment.is_pressing
    is_due = int(moment.elapsed % WAIT_ROUND) in PRIZE_AT
    return is_waiting and is_due and bool(showing.view.shown_game.played_for)


def _after_a_restart(scene: table.AwaitingRoll, showing: Showing) -> Image | None:
    """Now and then in the first wait, show what the table may need to know.

    Each note takes the time of a slide of the last roll, and so keeps the roller's prompt in sight.
    """
    moment = showing.moment
    view = showing.view
    if not scene.is_resumed or moment.is_pressing:
        return None
    if (moment.elapsed < 3 or scene.is_automatic) and (victims := view.shown_game.wild_victims):
        names = ", ".join(shown(victim, view).within(60) for victim in victims)
        title = _("WILD")
        body = labels.wild_takes(view.shown_game).format(names=f"\n{names}")
    elif 4 <= moment.elapsed < 7:
        title = _("New night?")
        body = _("Hold the button for that, or tap to roll on.")
    else:
        return None
    return Far(view).note(title, body)


def _around_a_game(scene: table.AroundAGame, showing: Showing) -> Image:
    view = showing.view
    moment = showing.moment
    has_stick = showing.settings.board == "bonnet"
    match scene:
        case table.CountPrompt():
            return pages.count_prompt(has_stick, moment)
        case table.Counting(people, was_not_counted):
            return pages.counting(people, was_not_counted, has_stick, moment)
        case table.RollCall(seat) if showing.settings.view == "hand":
            return hand.roll_call(view, seat, moment)
        case table.RollCall(seat):
            player = view.players[seat - 1]
            # Translators: this follows "You", and the other follows a name.
            caption = _("SIT HERE") if player.id == view.you else _("SITS HERE")
            canvas = large.headed_or_held(shown(player, view), caption, moment.hold)
            crown = [large.icon("crown", 3)] if seat == view.champions_seat else []
            return large.pointing(canvas, chair(seat, len(view.players)), *crown)
        case table.Ready() if (
            view.champion and int(moment.elapsed % 10) in CHAMPION_AT and not moment.hold
        ):
            return pages.with_button(_champion(view), moment.button_looks_down)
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


def _champion(view: TableView) -> Image:
    assert view.champion
    return menus.honour(_("The champion"), spelt(view.champion, view.night.roster))


def _note(rules: list[str], moment: Moment) -> str:
    """Rules that do not fit on one line are shown one at a time."""
    line = ", ".join(rules)
    if font.width(line, Size.SMALL) <= FULL_WIDTH:
        return line
    lines = [line for rule in rules for line in font.wrap(rule, FULL_WIDTH)]
    return lines[int(moment.elapsed / NOTE_SECONDS) % len(lines)]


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
        case menu.WhoIsHere():
            return naming.who_is_here(showing.moment)
        case menu.Spelling():
            return naming.spelling(scene, showing.moment)
        case menu.Blank():
            return pages.blank()
    assert_never(scene)


def _choice(scene: menu.Choice, showing: Showing) -> Image:
    view = showing.view
    title = labels.heading(scene.heading)
    label, detail = labels.option(scene.option, view, showing.settings)
    canvas = menus.choice(title, scene.index, len(scene.options), showing.moment)
    if scene.people:
        names = [spelt(each, view.night.roster) for each in scene.people]
        return menus.answer_about(canvas, names, shown_or_text(label, view))
    has_chairs = showing.settings.view != "hand"
    seat = view.seat_of(label) if isinstance(label, Person) else None
    if isinstance(scene.heading, menu.Seat):
        seat = scene.heading.number
    if isinstance(label, Person) and has_chairs and seat:
        return menus.person(canvas, shown(label, view), chair(seat, len(view.players)))
    if scene.option == menu.SettingItem("language"):
        return menus.option(menus.with_globe(canvas), shown_or_text(label, view), detail, room=90)
    return menus.option(canvas, shown_or_text(label, view), detail)


def _confirmation(scene: menu.Confirmation, showing: Showing) -> Image:
    """Any warning comes first. The debts and the night's honours then come round in turn."""
    night = showing.view.night
    moment = showing.moment
    title = labels.heading(scene.heading)
    debts = alike_together(scene.payments)
    slides: list[tuple[Payment, ...] | Honour | None] = [*debts]
    if scene.outcome is not Outcome.GAME_WAITS:
        slides += night.scores.honours()
    if scene.outcome.is_warning or not slides:
        slides.insert(0, None)
    match slides[int(moment.elapsed / DEBT_SECONDS) % len(slides)]:
        case None:
            return menus.confirmation(title, labels.outcome(scene.outcome), moment)
        case Honour() as honour:
            return menus.confirmation_with_honour(
                title, *_honour(honour, showing.view, moment), moment
            )
        case payments:
            page = menu.DebtPage(night.number, payments, debts.index(payments) + 1, len(debts))
            return menus.confirmation_with_debt(title, _debt(page, showing.view, moment), moment)


def _content(content: menu.Content, showing: Showing) -> Image:
    view = showing.view
    match content:
        case menu.Notice():
            return pages.message(*labels.notice(content), pages.BESIDE_BUTTON)
        case Lesson():
            return menus.rule(*labels.lesson(content), as_arrows=showing.settings.view != "map")
        case menu.ConnectPage():
            return phones.connect_page(content, showing.invite)
        case menu.DebtPage():
            return menus.payment(_debt(content, view, showing.moment))
        case menu.AllInThePot(cents, currency):
            text = listings.all_in_the_pot(cents, currency)
            return pages.message(_("Hand back"), text, pages.BESIDE_BUTTON)
        case Honour():
            return menus.honour(*_honour(content, view, showing.moment))
        case menu.Champion():
            return _champion(view)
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
    who = [shown_or_text(row.name, view) for row in rows]
    return menus.listing(title, [(name, *row[1:]) for name, row in zip(who, rows, strict=True)])


def _debt(page: menu.DebtPage, view: TableView, moment: Moment) -> menus.DebtWords:
    """Several payers take turns in one slide, unless they are everyone else at the table."""
    roster = view.night.roster
    due = page.payments[0]
    payers = [each.payer for each in page.payments]
    is_tonight = page.night == view.night.number
    who: str | Name = _in_turn(payers, view, moment)
    # Translators: between the name of who pays, and of who is paid.
    verb = _("PAYS")
    if is_tonight and len(payers) > 2 and {*payers, due.payee} == set(roster.seats):
        who = _("EVERYONE")
        verb = pgettext("after EVERYONE", "PAYS")
    elif page.mark and page.mark.is_forgiven:
        # Translators: between two names. The first owed the second, who then forgave the debt.
        verb = _("FORGIVEN BY")
    elif page.mark:
        # Translators: between the name of who paid, and of who was paid.
        verb = _("PAID")
    return menus.DebtWords(
        who,
        verb,
        payee=spelt(roster[due.payee], roster),
        amount=money(due.cents, due.currency),
        place=f"{page.page}/{page.pages}",
        night="" if is_tonight else labels.night(page.night),
    )


def _honour(honour: Honour, view: TableView, moment: Moment) -> tuple[str, Name]:
    return labels.feat(honour), _in_turn(honour.ids, view, moment)


def _in_turn(ids: Sequence[int], view: TableView, moment: Moment) -> Name:
    roster = view.night.roster
    return spelt(roster[ids[int(moment.elapsed) % len(ids)]], roster)
