"""The pages' own wording. They hold none themselves, so that one catalogue serves all."""

from lcrbox.settings import SETTINGS
from lcrbox.show.labels import STICK
from lcrbox.show.language import _, language_tag, pgettext
from lcrbox.show.stories import CHAMPIONS_RULE
from lcrbox.web.views import Json


def phrases(language: str) -> Json:
    """Give the pages' fixed words, by key, in the current language."""
    return {
        "language": language_tag(language),
        "phrases": _everywhere()
        | _show()
        | _phone()
        | _setting_up()
        | _marking()
        | _known()
        | _standings()
        | _twin(),
    }


def _everywhere() -> dict[str, str]:
    return {
        "game": _("Left Center Right"),
        "roll": _("Roll"),
        "pot": _("Pot"),
        "keep": _("Keep"),
        "wild": _("Wild"),
        "face L": _("left"),
        "face R": _("right"),
        "face C": _("star"),
        "face .": _("dot"),
        "face W": _("wild"),
        "tokens held": _("Tokens: {count}"),
        "wins": _("Wins: {count}"),
        "away": pgettext("tag beside a name", "Away"),
        "tonight": _("Tonight"),
        "no wins": _("No game has been won yet."),
        "last rolls": _("Last rolls"),
        "payments": _("Who pays whom"),
        "paid": _("Paid"),
        "forgiven": _("Forgiven"),
        "earlier": _("Old debts"),
        "night": _("Night {number}"),
        "left out": _("Older debts that are not listed here: {count}."),
        "unsaved": _("The box is not saving! New games and payments may be lost."),
        "next game": _("From the next game"),
        "speak": _("Speak"),
        "sound": _("Sound"),
        "fingerprint": _("Fingerprint"),
        "no socket": _("This browser cannot keep a connection to the box."),
        "try browser": _("Try another browser, and switch off any VPN or proxy."),
        # Translators: the box's address follows.
        "not started": _(
            "This page has not started. It cannot work through a proxy, without JavaScript,"
            " or in a very old browser. Open the box directly:"
        ),
        "try local": _("Or open the box by its name:"),
        "scan": _("Scan to join"),
        "wifi": _("First join this Wi-Fi"),
        "mobile data": _("If the page does not open, switch off mobile data."),
        "code": _("Tonight's code"),
        "code help": _("It is on the box: hold its button for the menu, and pick Phones."),
        "enter": _("Go in"),
        "refused code": _("That is not tonight's code."),
        "refused night": _("A new night has begun, with a new code."),
        "refused wait": _("There have been too many wrong codes. Try again in a minute."),
        "refused full": _("Too many pages are open. Close one, and try again."),
        "offline": _("The box is not answering. Trying again…"),
        "not done": _("Not done: {cause}."),
        "saved": _("Saved."),
        "not saved": _("Not saved yet. Tap Save."),
        "cancel": _("Cancel"),
        "coins back": _("Hand back"),
    }


def _show() -> dict[str, str]:
    return {
        "allow sound": _("Press OK or any key for sound"),
        "beat out": _("Out!"),
        "beat out aside": _("Only for now: one token brings you back."),
        "beat comeback": _("Back in!"),
        "beat two left": _("Two left!"),
        "beat deciding": _("This roll could end it"),
        "beat win": _("We have a winner!"),
        "length": _("A game takes {length}."),
        "at stake": _("For {prize}"),
        "settle up": _("Settle up"),
        "all square": _("All paid up!"),
        "thanks": _("Thanks for playing!"),
        "stay": _("Remember this TV"),
        "asked stay": _("This needs a yes: from the host, or a hold of the big button."),
        "declined stay": _("Nobody said yes. You can ask again."),
        "stays": _("This TV stays from night to night, and needs no code."),
        "forgotten": _("The box has forgotten this TV, so it needs the code again."),
    }


def _phone() -> dict[str, str]:
    return {
        "which": _("Are you one of these?"),
        "your name": _("Your name"),
        "not listed": _("Not listed? Type your name"),
        "place": _("Where do you sit?"),
        "beside": _("{name}, to the left of {neighbour}"),
        "new seat": _("A new seat"),
        "join": _("Join"),
        "your roll": _("Your roll!"),
        "you win": _("You win!"),
        "you are back": _("You are back in!"),
        "next": _("You are next!"),
        "after": _("You are after {name}."),
        # Translators: the count is never under three.
        "turns": _("Your turn is {count} rolls away."),
        "no tokens": _("You have no tokens, but a neighbour can still pass you one."),
        "take": _("Take one from"),
        "in next": _("You are in from the next game."),
        "you sit out": _("You are away, so you sit this game out."),
        "you are away": _("You are away. The box rolls for you."),
        "you left": _("You have left the table."),
        "you were removed": _("Someone has taken you off the table."),
        "place taken": _("Another phone now has {name}'s place. If it is yours, ask for it back."),
        "place freed": _("This phone no longer has {name}'s place. Pick a name or type yours."),
        "ask for it back": _("Ask to have it back"),
        "tonight's result": _("Won or lost tonight"),
        "owes": _("You still owe"),
        "owed": _("You are still owed"),
        "nothing due": _("Nothing is left to pay"),
        "turn sound": _("A sound on my turn"),
        "host is": _("Host: {name}"),
        "me": _("My place"),
        "rename": _("Rename"),
        "step away": _("Step away"),
        "back": _("I am back"),
        "leave": _("Leave"),
        "not me": _("This is not me"),
        "a request": _("The box has a question"),
        "be host": _("Ask to be host"),
        "asked": _("When the box asks, someone must hold the big button to say yes."),
        "asked place": _(
            "That place needs a yes. Ask the host, or hold the big button when the box asks."
        ),
        "declined host": _("Nobody said yes, so you are not the host. You can ask again."),
        "declined place": _("Nobody said yes, so you did not get that place. You can ask again."),
        "host": _("Host"),
        "start": _("Start the game"),
    }


def _setting_up() -> dict[str, str]:
    return {
        "people": _("People"),
        "order": _("Clockwise, from the bottom edge of the box's screen. Drag to move someone."),
        "seat name": _("Name in seat {seat}"),
        "move": _("Move {name}: drag, or use the up and down keys"),
        "remove": _("Remove {name}"),
        "removed": _("Off the table"),
        "computer": pgettext("tag beside a name", "Computer"),
        "has phone": _("Unlink phone"),
        "names": _("Names to add, with commas between"),
        "no name": _("To name someone who has a seat already, type in their row."),
        "add": _("Add"),
        "add computer": _("Add a computer"),
        "no money": _("A game with computer players is never for money."),
        "set-up": _("Set-up"),
        "save": _("Save"),
        "locked": _("This is fixed by a flag."),
        **{f"hint {key}": _(each.hint) for key, each in SETTINGS.items() if each.hint},
        "give up": _("Stop the game"),
        "new night": _("New night"),
        "new night begun": _("A new night has begun."),
        "forget tvs": _("Forget the TVs that stay ({count})"),
        "yes": _("Yes"),
        "no": _("No"),
        "show settle up": _("Settle up on the TV"),
        "back to table": _("Put the table back on the TV"),
        "coins are back": _("It is all handed back"),
    }


def _marking() -> dict[str, str]:
    return {
        # Translators: a small button, to let someone off a debt.
        "forgive": _("Forgive"),
        "undo": _("Undo"),
        "all paid": _("All paid"),
        "all forgiven": _("Forgive all"),
        "still due": _("Still due: {count}"),
        "apart": _("These are never added to tonight's sums."),
    }


def _known() -> dict[str, str]:
    return {
        "known": _("Everyone the box knows"),
        "known help": _("Pick a name to change it, merge it or forget it."),
        "find": _("Find a name"),
        "more known": _("Not shown: {count}. Type a name to find it."),
        "none found": _("The box knows nobody by that name."),
        # Translators: a small button, to bring someone to the table.
        "seat": _("Give a seat"),
        "seated": _("At the table"),
        "money due": _("owes or is owed"),
        "name": _("Name"),
        # Translators: a list of people follows.
        "same as": _("Is the same person as"),
        "merge": _("Merge"),
        "forget": _("Forget this name"),
    }


def _standings() -> dict[str, str]:
    return {
        "standings": _("Standings"),
        "champion": _("The champion"),
        "champion rule": _(CHAMPIONS_RULE),
        "won": _("Wins"),
        "games": _("Games"),
        # Translators: a narrow column, of the wins that luck alone would give.
        "luck": _("By luck"),
        "luck note": _("By luck: the wins to expect, as the game has no skill."),
        "net": _("Won or lost"),
        "chart": _("Wins, night by night"),
        "pick a person": _("Pick a name to see their records."),
        # Translators: how many game nights someone has played on.
        "nights": _("Nights"),
        "best streak": _("Most wins in a row"),
        "biggest pot": _("Biggest pot"),
        "rivals": _("Head to head"),
        # Translators: a narrow column, of the games that each rival won.
        "their wins": _("Their wins"),
        "download": _("Download {file}"),
        "download backup": _("Download a backup"),
        "making backup": _("The box is making it. After years of games, that takes some minutes."),
        "downloading": _("Downloading: {percent}%. Keep this page open."),
        "downloaded": _("{file} is in your downloads."),
        "other download": _("Another download has begun. Try again when it has finished."),
    }


def _twin() -> dict[str, str]:
    return {
        "box": _("The box"),
        "screen": _("The box's screen"),
        "keys": _("Press the big button, or Space, Enter or R. Hold it for the menu."),
        "scoreboard": _("Scoreboard"),
        "pass": _("pass a token that way"),
        "to the pot": _("put a token in the pot"),
        "keep it": _("keep your token"),
        "fast": _("Fast"),
        "seats": _("Seats"),
        "stick keys": _("The arrow keys push the joystick, and X presses it in."),
        **{f"stick {way}": _(label) for way, label in STICK.items()},
        "plain": _("Plain lights"),
        # Translators: a button that does a long press, for someone who cannot.
        "hold": _("Hold it for me"),
        "long": _("Hours that a game like this may last: about {count}."),
        "log": _("Play by play"),
        "stopped": _("The box is off, or not answering. Run lcrbox play to carry on."),
        "tv": _("The table on a TV"),
        "phone": _("One player's phone"),
    }
