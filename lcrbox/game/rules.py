"""Applies a throw to a table. Seats count from 1, clockwise, and left is the next seat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from lcrbox.translatable import N_

MAX_DICE = 3
CENTER = 0  # A move to or from the center has this in place of a seat.


class Trait(Enum):
    """A way in which some rules differ from the classic ones."""

    WILDS = auto()
    DOTS_TO_WIN = auto()


class Rules(StrEnum):
    """The house rules. Each is declared here, and all else goes by its two traits and its words.

    With `has_wilds`, one dot on each die is wild. With `needs_dots`, the last holder wins only by
    a throw that moves none of their tokens. `hint` goes under its name in the menu.
    """

    CLASSIC = (
        N_("classic"),
        N_("last with tokens wins"),
        N_("The last one with any tokens wins."),
    )
    DOT_TO_WIN = (
        # Translators: the last holder must then throw only dots, which are a face of the dice.
        N_("dot-to-win"),
        N_("then they must roll dots"),
        N_("Dot to win: hold the last tokens, and then roll nothing but dots."),
        Trait.DOTS_TO_WIN,
    )
    WILD = (
        N_("wild"),
        N_("wilds take from anyone"),
        N_(
            "Wild: a cross takes a token from anyone, and three take the pot. The last one with"
            " any tokens wins."
        ),
        Trait.WILDS,
    )
    WILD_DOT_TO_WIN = (
        N_("wild-dot-to-win"),
        N_("wilds, then dots to win"),
        N_(
            "Wild, with dot to win: a cross takes a token from anyone, and three take the pot."
            " Hold the last tokens, and then roll nothing but dots and crosses."
        ),
        Trait.WILDS,
        Trait.DOTS_TO_WIN,
    )

    hint: str
    explanation: str
    has_wilds: bool
    needs_dots: bool

    def __new__(cls, name: str, hint: str = "", explanation: str = "", *traits: Trait) -> "Rules":
        rules = str.__new__(cls, name)
        rules._value_ = name
        rules.hint = hint
        rules.explanation = explanation
        rules.has_wilds = Trait.WILDS in traits
        rules.needs_dots = Trait.DOTS_TO_WIN in traits
        return rules

    @property
    def can_run_away(self) -> bool:
        """Whether a game may never end, as refills add tokens and three wilds bring all back."""
        return self.has_wilds and self.needs_dots


class Face(StrEnum):
    """What a die shows, as the letter that records and reports use."""

    LEFT = "L"
    CENTER = "C"
    RIGHT = "R"
    DOT = "."
    WILD = "W"


def sides(rules: Rules) -> str:
    """Return the six faces of a die under these rules, in the order that a seed indexes."""
    return "LCRW.." if rules.has_wilds else "LCR..."


def holders(tokens: Sequence[int]) -> list[int]:
    """Return the seats that hold any of these tokens."""
    return [seat for seat, held in enumerate(tokens, 1) if held]


def dice_for(tokens: int) -> int:
    """Return how many dice someone throws who holds this many tokens."""
    return min(tokens, MAX_DICE)


@dataclass(frozen=True)
class Move:
    """What the die at index `die` did. A die that moves nothing has a count of 0."""

    die: int
    source: int
    target: int
    count: int = 1


@dataclass(frozen=True)
class Table:
    """A position in a game: each seat's tokens, the pot, and whose turn it is."""

    tokens: tuple[int, ...]
    roller: int = 1
    center: int = 0
    rules: Rules = Rules.CLASSIC
    starting_tokens: int = 3
    winner: int | None = None

    @property
    def seats(self) -> int:
        """The number of seats, with or without tokens."""
        return len(self.tokens)

    @property
    def holders(self) -> list[int]:
        """The seats that hold a token."""
        return holders(self.tokens)

    @property
    def prize(self) -> int:
        """Every token in the game, as the winner takes the center and keeps their own."""
        return self.center + sum(self.tokens)

    @property
    def put_in(self) -> int:
        """The tokens that each seat has brought to the game, including refills."""
        return self.prize // self.seats

    def held_by(self, seat: int) -> int:
        """Return how many tokens a seat holds."""
        return self.tokens[seat - 1]

    def left_of(self, seat: int) -> int:
        """Return the next seat, which gets a token on an L."""
        return seat % self.seats + 1

    def right_of(self, seat: int) -> int:
        """Return the seat before, which gets a token on an R."""
        return (seat - 2) % self.seats + 1

    def others(self) -> list[int]:
        """List every seat but the roller's, going left."""
        return [*range(self.roller + 1, self.seats + 1), *range(1, self.roller)]

    def victims(self) -> list[int]:
        """List the seats that a wild die may take from. The first is the default."""
        holders = filter(self.held_by, self.others())
        return sorted(holders, key=self.held_by, reverse=True)

    def moved(self, move: Move) -> "Table":
        """Return the table after one die's move. The turn does not pass."""
        piles = [self.center, *self.tokens]
        piles[move.source] -= move.count
        piles[move.target] += move.count
        return replace(self, center=piles[CENTER], tokens=tuple(piles[1:]))


@dataclass(frozen=True)
class Roll:
    """One turn, with all that happened in it."""

    seat: int
    faces: str
    moves: tuple[Move, ...]
    after: Table
    # These are the seats that wild dice took from. It is empty if all took the default.
    takes: tuple[int, ...] = ()
    comebacks: tuple[int, ...] = ()
    skipped: tuple[int, ...] = ()
    refilled: bool = False


def settle(before: Table, faces: str, takes: Sequence[int] = ()) -> Roll:
    """Play the roller's throw. Wild dice take from `takes` in order, then from the default."""
    seat = before.roller
    if before.winner:
        raise ValueError("the game is over")
    if len(faces) != dice_for(before.held_by(seat)):
        raise ValueError(f"seat {seat} throws {dice_for(before.held_by(seat))} dice")

    table = before
    moves = _passes(before, faces)
    for move in moves:
        table = table.moved(move)
    table, wild_moves, chosen = _wilds(table, faces, takes)
    comebacks = tuple(other for other in table.holders if not before.held_by(other))

    refilled = not table.holders
    if refilled:
        table = replace(table, tokens=(table.starting_tokens,) * table.seats)

    skipped: list[int] = []
    if winner := _winner(before, faces, table):
        table = replace(table, winner=winner)
    else:
        roller = table.left_of(seat)
        while not table.held_by(roller):
            skipped.append(roller)
            roller = table.left_of(roller)
        table = replace(table, roller=roller)
    return Roll(
        seat=seat,
        faces=faces,
        moves=(*moves, *wild_moves),
        after=table,
        takes=chosen,
        comebacks=comebacks,
        skipped=tuple(skipped),
        refilled=refilled,
    )


def _passes(table: Table, faces: str) -> list[Move]:
    """Return a move for each die that is not wild."""
    seat = table.roller
    targets: dict[str, int] = {
        Face.LEFT: table.left_of(seat),
        Face.RIGHT: table.right_of(seat),
        Face.CENTER: CENTER,
        Face.DOT: seat,
    }
    return [
        Move(die, seat, targets[face], count=int(face != Face.DOT))
        for die, face in enumerate(faces)
        if face != Face.WILD
    ]


def _wilds(
    table: Table, faces: str, takes: Sequence[int]
) -> tuple[Table, list[Move], tuple[int, ...]]:
    """Play the wild dice. Return the table, the moves, and the seats for `Roll.takes`."""
    seat = table.roller
    wild_dice = [die for die, face in enumerate(faces) if face == Face.WILD]
    moves = []
    if len(wild_dice) == MAX_DICE:
        # Three wilds take the pot, and nothing from the other seats.
        moves.append(Move(0, CENTER, seat, table.center))
        table = table.moved(moves[0])
        wild_dice = []

    requested = list(takes)
    all_default = True
    for die in wild_dice:
        victims = table.victims()
        if not victims:
            moves.append(Move(die, seat, seat, count=0))
            continue
        victim = requested.pop(0) if requested else victims[0]
        if victim not in victims:
            raise ValueError(f"seat {seat} cannot take a token from seat {victim}")
        if victim != victims[0]:
            all_default = False
        moves.append(Move(die, victim, seat))
        table = table.moved(moves[-1])
    if requested:
        raise ValueError(f"no wild die is left to take from seat {requested[0]}")
    if all_default:
        return table, moves, ()
    return table, moves, tuple(move.source for move in moves if move.count)


def _winner(before: Table, faces: str, after: Table) -> int | None:
    if before.rules.needs_dots:
        was_alone = before.holders == [before.roller]
        kept_every_token = set(faces) <= {Face.DOT, Face.WILD}
        if was_alone and kept_every_token:
            return before.roller
    elif len(after.holders) == 1:
        return after.holders[0]
    return None
