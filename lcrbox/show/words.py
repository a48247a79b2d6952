"""Describes a scene for a screen reader. The text is empty when there is nothing new to say."""

from collections.abc import Sequence
from typing import assert_never

from lcrbox import __version__
from lcrbox.game import CENTER, Beat, Face, Move, Roll
from lcrbox.night.questions import About
from lcrbox.night.scores import Honour
from lcrbox.night.view import GameView, TableView
from lcrbox.scenes import Showing, menu, table
from lcrbox.scenes.texts import Key, Lesson, Outcome, Topic
from lcrbox.show import amounts, invitation, labels, listings, names, questions, stories
from lcrbox.show.amounts import worth
from lcrbox.show.language import N_, _, listed, ngettext
from lcrbox.show.names import called

MARKS = {Beat.OUT: N_("Out for now: {names}."), Beat.COMEBACK: N_("Back in the game: {names}!")}
FACES: dict[str, str] = {
    Face.LEFT: N_("left"),
    Face.RIGHT: N_("right"),
    Face.CENTER: N_("star"),
    Face.DOT: N_("dot"),
    Face.WILD: N_("wild"),
}
ASLEEP = N_("Asleep. Press to wake the box.")


def said(showing: Showing) -> str:
    """Describe what is on the screen."""
    scene = showing.scene
    view = showing.view
    if isinstance(scene, table.InAGame):
        text = _in_a_game(scene, view.shown_game, view)
        game = view.shown_game
        waits_in_a_hand = showing.settings.view == "hand" and isinstance(scene, table.AwaitingRoll)
        if waits_in_a_hand and game.is_passed_on:
            name = called(game.roller)
            return " ".join([_("Pass to {name}.").format(name=name), text])
        return text
    if isinstance(scene, menu.MenuScene):
        return _in_the_menu(scene, showing)
    match scene:
        case table.CountPrompt():
            return _("Everyone tap once, going round clockwise.")
        case table.Counting(people, was_not_counted):
            so_far = ngettext(
                "{count} in. Hold when all are in.", "{count} in. Hold when all are in.", people
            ).format(count=people)
            return f"{_('That was not counted.')} {so_far}" if was_not_counted else so_far
        case table.SamePeople():
            return _same_people(view)
        case table.RollCall(seat):
            name = _called(view.players[seat - 1], view)
            return _("Seat {seat}: {name}.").format(seat=seat, name=name)
        case table.Ready():
            facts = [amounts.players(len(view.players))]
            facts += labels.house_rules(view, showing.settings)
            sentences = [f"{', '.join(facts)}.", stories.champion(view)]
            return " ".join([*filter(None, sentences), _("Tap to start, or hold for the menu.")])
        case table.PutOut():
            tokens = view.shown_game.table.starting_tokens
            stake = view.shown_game.stake
            return _("Everyone puts out {amount}, as {count} of {each}.").format(
                amount=worth(tokens, stake), count=tokens, each=worth(1, stake)
            )
        case table.Paused():
            return _("Everyone is away, so play is paused. Tap when someone is back.")
        case table.Won():
            return " ".join([_wins(view.shown_game, view), _("Tap to play again.")])
    assert_never(scene)


def _same_people(view: TableView) -> str:
    sentences = []
    count = len(view.players)
    if winner := view.last_winner:
        is_you = winner.id == view.you
        won = _("You won the last game.") if is_you else _("{name} won the last game.")
        sentences.append(won.format(name=called(winner)))
    same = ngettext("The same {count} player?", "The same {count} players?", count)
    sentences += [same.format(count=count), _("Tap to start, or hold for a new night.")]
    return " ".join(sentences)


def _in_a_game(scene: table.InAGame, game: GameView, view: TableView) -> str:
    roller = game.roller
    is_you = roller.id == view.you
    match scene:
        case table.RollOff():
            return _("The first to throw a star starts.")
        case table.Starts():
            starts = _("You start.") if is_you else _("{name} starts.").format(name=called(roller))
            return f"{starts} {_('The seed is fixed.')}" if view.on_fixed_seed else starts
        case table.AwaitingRoll():
            return _awaiting(scene, game, view)
        case table.Tumbling() | table.UpNext():
            return ""
        case table.TokenMoves(faces) | table.StoringChoice(faces) if Face.WILD in faces:
            # Otherwise the roll would be told again after each choice.
            return ""
        case table.Landed(faces) | table.TokenMoves(faces) | table.StoringChoice(faces):
            rolled = _("You rolled {faces}.") if is_you else _("{name} rolled {faces}.")
            return rolled.format(name=called(roller), faces=_faces(faces))
        case table.WildChoice(piles, victim):
            return _(
                "Take a token from {name}, who has {count}? Hold to take it, or tap for the next"
                " seat. In {seconds} seconds, the box takes it."
            ).format(
                name=called(game.player(victim)), count=piles.held_by(victim), seconds=scene.seconds
            )
        case table.Settled(beat, seats):
            moves = what_moved(game, game.rolls[-1], view)
            if not beat:
                return moves
            return f"{moves} {_(MARKS[beat]).format(names=_names(game, seats, view))}"
        case table.Refill(seat) if seat:
            return _("{name} has left, so take {amount} from the pot for their seat.").format(
                name=called(game.player(seat)), amount=worth(game.table.starting_tokens, game.stake)
            )
        case table.Refill():
            return ngettext(
                "No tokens are left, so everyone puts in {count} more.",
                "No tokens are left, so everyone puts in {count} more.",
                game.table.starting_tokens,
            ).format(count=game.table.starting_tokens)
        case table.Out(seats):
            out = _("Out for now: {names}. A token from a neighbour brings you back.")
            return out.format(names=_names(game, seats, view))
        case table.TwoLeft(seats):
            return two_left(view, seats)
        case table.Comeback(seats):
            return _(MARKS[Beat.COMEBACK]).format(names=_names(game, seats, view))
        case table.Skipped(seats):
            return _("Skipped, with no tokens: {names}.").format(names=_names(game, seats, view))
        case table.Telling():
            return stories.the_story(view)
        case table.Cheering():
            return _wins(game, view)
    assert_never(scene)


def _awaiting(scene: table.AwaitingRoll, game: GameView, view: TableView) -> str:
    roller = game.roller
    held = game.table.held_by(game.table.roller)
    if roller.id == view.you:
        turn = ngettext(
            "Your turn to roll, with {count} token.",
            "Your turn to roll, with {count} tokens.",
            held,
        )
    else:
        turn = ngettext(
            "{name} to roll, with {count} token.", "{name} to roll, with {count} tokens.", held
        )
    pot = worth(game.pot(), game.stake) or game.table.center
    sentences = [turn.format(name=called(roller), count=held), _("Pot: {pot}.").format(pot=pot)]
    if game.played_for and not game.is_deciding:
        sentences.append(_("Playing for {prize}.").format(prize=game.played_for))
    if game.roller_is_away:
        sentences.append(_("They are away, so the box rolls."))
    if game.is_deciding:
        sentences.append(deciding(game))
    if scene.is_resumed and (victims := game.wild_victims):
        who = listed([*map(called, victims)])
        sentences.append(labels.wild_takes(game).format(names=who) + ".")
    if scene.is_resumed and not scene.is_automatic:
        sentences.append(_("Hold for a new night."))
    return " ".join(sentences)


def deciding(game: GameView) -> str:
    """Say what a deciding roll could win."""
    form = _("This roll could decide {prize}!")
    if game.needs_dots and game.table.rules.has_wilds:
        # Translators: the roller wins by throwing only dots and wilds, which move no token.
        form = _("Keep every token, and win {prize}!")
    elif game.needs_dots:
        form = _("Nothing but dots wins {prize}!")
    return form.format(prize=prize(game))


def two_left(view: TableView, seats: Sequence[int]) -> str:
    """Say who the last two are, and what each holds."""
    game = view.shown_game
    one, other = (_called(game.player(seat), view) for seat in seats)
    held, other_held = map(game.table.held_by, seats)
    return _("Two left: {one} with {count}, and {other} with {other_count}.").format(
        one=one, count=held, other=other, other_count=other_held
    )


def prize(game: GameView) -> str:
    """Word what the winner gets: the prize, the money or the tokens."""
    return game.played_for or worth(game.prize, game.stake) or amounts.tokens(game.prize)


def _honour(honour: Honour, view: TableView) -> str:
    people = view.night.roster.by_ids(honour.ids)
    return f"{labels.feat(honour)}, {listed([*map(called, people)])}."


def _debts(page: menu.DebtPage, view: TableView) -> str:
    ids = {person for due in page.payments for person in due.people}
    people = names.whole(view.night.roster.by_ids(ids))
    if page.mark:
        text = f"{amounts.payment(page.mark.payment, people, page.mark)}."
    else:
        text = listings.debts(page.payments, people)
    return text if page.night == view.night.number else _titled(labels.night(page.night), text)


def _faces(faces: str) -> str:
    return ", ".join(_(FACES[face]) for face in faces)


def _called(who: labels.Who, view: TableView) -> str:
    """A name that stands alone or in a list needs no verb, so it can simply be You."""
    if isinstance(who, str):
        return who
    return _("You") if who.id == view.you else called(who)


def _titled(title: str, text: str) -> str:
    return _("{title}: {text}").format(title=title, text=text)


def _names(game: GameView, seats: Sequence[int], view: TableView) -> str:
    if len(seats) > 3:
        return amounts.seats(len(seats))
    return listed([_called(game.player(seat), view) for seat in seats])


def whole_roll(game: GameView, roll: Roll, view: TableView) -> str:
    """Say who threw what, and where the tokens went."""
    roller = game.player(roll.seat)
    rolled = _("You rolled {faces}.") if roller.id == view.you else _("{name} rolled {faces}.")
    moves = _moves(game, roll, view)
    dice = rolled.format(name=called(roller), faces=_faces(roll.faces))
    return f"{dice} {moves[0].upper()}{moves[1:]}."


def what_moved(game: GameView, roll: Roll, view: TableView) -> str:
    """Say whose roll it was, and where the tokens went."""
    return _titled(_called(game.player(roll.seat), view), _moves(game, roll, view)) + "."


def _moves(game: GameView, roll: Roll, view: TableView) -> str:
    moves = ", ".join(_move_text(move, roll.seat, game, view) for move in roll.moves if move.count)
    return moves or _("nothing moves")


def _move_text(move: Move, roller: int, game: GameView, view: TableView) -> str:
    money = worth(move.count, game.stake) if game.has_coins else ""
    if move.source == CENTER:
        return _("{amount} from the pot").format(amount=money or move.count)
    gives = move.source == roller
    if gives and move.target == CENTER:
        return _("{amount} to the pot").format(amount=money) if money else _("one to the pot")
    other = game.player(move.target) if gives else game.player(move.source)
    if other.id == view.you and gives:
        form = _("{amount} to you") if money else _("one to you")
    elif other.id == view.you:
        form = _("{amount} from you") if money else _("one from you")
    elif gives:
        form = _("{amount} to {name}") if money else _("one to {name}")
    else:
        form = _("{amount} from {name}") if money else _("one from {name}")
    return form.format(amount=money, name=called(other))


def _wins(game: GameView, view: TableView) -> str:
    winner = game.player(game.table.holders[0])
    wins = _("You win {prize}!") if winner.id == view.you else _("{name} wins {prize}!")
    sentences = [wins.format(name=called(winner), prize=prize(game))]
    if game.has_coins:
        pot = worth(game.pot(), game.stake)
        sentences.append(_("Take the {amount} in the pot.").format(amount=pot))
    return " ".join(sentences)


def _in_the_menu(scene: menu.MenuScene, showing: Showing) -> str:
    view = showing.view
    match scene:
        case menu.Choice():
            return _choice(scene, showing)
        case menu.Confirmation(heading, outcome, payments):
            sentences = [labels.heading(heading), labels.outcome(outcome)]
            if payments:
                sentences.append(listings.debts(payments, names.whole(view.night.roster.players)))
            if outcome is not Outcome.GAME_WAITS:
                sentences += [_honour(each, view) for each in view.night.scores.honours()]
            return " ".join([*sentences, _("Hold for yes, or tap to go back.")])
        case menu.Approval(player, kind):
            return invitation.approval_on_the_box(kind, called(player))
        case menu.Notice():
            return _content(scene, showing)
        case menu.Refusal(refused):
            return _titled(*labels.refusal(refused)) + "."
        case menu.Page(content):
            return _content(content, showing)
        case menu.SelfTest():
            return self_test(scene)
        case menu.WhoIsHere():
            return _("Who is here? Hold to pick the names, or tap to skip.")
        case menu.Spelling(text):
            option = scene.option
            offered = labels.key(option) if isinstance(option, Key) else " ".join(option)
            return _titled(text.title() or _("Spell the name"), offered) + "."
        case menu.Blank():
            return ""
    assert_never(scene)


def _choice(scene: menu.Choice, showing: Showing) -> str:
    label, detail = labels.option(scene.option, showing.view, showing.settings)
    title = labels.heading(scene.heading)
    option = _called(label, showing.view)
    if detail:
        option = f"{option} ({detail})"
    if scene.people and scene.is_opening and isinstance(scene.heading, About):
        question = questions.in_full(scene.heading, [*map(called, scene.people)])
        text = f"{question} {option}."
    elif title.endswith("?"):
        # Translators: the question comes without its closing question mark.
        text = _("{question}: {option}.").format(question=title[:-1].rstrip(), option=option)
    else:
        text = _titled(title, option) + "."
    return " ".join([text, _("Tap for the next, hold to pick.")]) if scene.is_opening else text


def _content(content: menu.Content, showing: Showing) -> str:
    view = showing.view
    match content:
        case menu.ConnectPage():
            return invitation.said(content, showing.invite)
        case menu.Notice(Topic.FAULT, error):
            return _("Error: {error}").format(error=error)
        case menu.Notice():
            return ". ".join(labels.notice(content))
        case Lesson():
            title, _dice, lines = labels.lesson(content)
            return _titled(title, lines.replace("\n", " "))
        case menu.DebtPage():
            return _debts(content, view)
        case menu.AllInThePot(cents, currency):
            return listings.all_in_the_pot(cents, currency)
        case Honour():
            return _honour(content, view)
        case menu.Champion():
            return f"{stories.champion(view)} {_(stories.CHAMPIONS_RULE)}"
        case menu.PastRoll(ago):
            roll = view.shown_game.rolls[-1 - ago]
            who = view.shown_game.player(roll.seat)
            threw = _("You threw {faces}.") if who.id == view.you else _("{name} threw {faces}.")
            text = threw.format(name=called(who), faces=_faces(roll.faces))
            return _titled(labels.rolls_ago(ago), text)
        case menu.Fingerprint(digits):
            return _("Fingerprint {digits}").format(digits=digits)
        case menu.RevealedSeed(digits, as_code):
            form = _("The seed as a QR code.") if as_code else _("Seed {digits}")
            return form.format(digits=digits)
    title, rows = listings.listing(content, view)
    return _titled(title, ", ".join(_row(row, view) for row in rows)) + "."


def _row(row: listings.Row, view: TableView) -> str:
    """Brackets keep a figure apart from a name that may end in one."""
    value = row.value if row.share is None else f"({row.value})"
    return f"{_called(row.name, view)} {value}"


def self_test(step: menu.SelfTest) -> str:
    """Say what a step of the self-test should be doing."""
    return {
        "light": _("Light {light} (GPIO {pin}) is lit."),
        "lamp": _("The button's lamp (GPIO {pin}) is lit."),
        "buzzer": _("The buzzer (GPIO {pin}) sounds."),
        "ring": _("From the screen's bottom edge, the ring goes clockwise red, green and blue."),
        "border": _("The screen shows a border on all four sides.") + f" lcrbox {__version__}",
        "switch": _("Try: {switch} (GPIO {pin})."),
    }[step.part].format(light=step.light, pin=step.pin, switch=labels.switch(step.pin))
