"""Keeps tonight's wins and records, and finds its honours. People are given by id."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from lcrbox.money import Stake

# An honour is left out if more people than this would share it.
MOST_SHARING = 2


class Pot(NamedTuple):
    """A pot's size. Cents come first, so that any pot of money is bigger than one of tokens."""

    cents: int = 0
    tokens: int = 0
    currency: str = ""

    @classmethod
    def of(cls, tokens: int, stake: Stake | None) -> "Pot":
        """Return the pot that so many tokens make at a stake."""
        return cls(tokens * stake.cents, tokens, stake.currency) if stake else cls(tokens=tokens)


class Feat(Enum):
    """What an honour can be for."""

    WINS = auto()
    COMEBACKS = auto()
    STARS = auto()


class Honour(NamedTuple):
    """Names those who did something most often tonight."""

    feat: Feat
    ids: tuple[int, ...]
    times: int


@dataclass(frozen=True)
class Scores:
    """A night's counts and records. `longest_game` is in rolls."""

    wins: Mapping[int, int] = field(default_factory=dict)
    comebacks: Mapping[int, int] = field(default_factory=dict)
    stars: Mapping[int, int] = field(default_factory=dict)
    biggest_pot: Pot = field(default_factory=Pot)
    longest_game: int = 0

    @property
    def games(self) -> int:
        """How many games have been won."""
        return sum(self.wins.values())

    def ranking(self) -> list[tuple[int, int]]:
        """List each winner's id and wins, most wins first."""
        return sorted(self.wins.items(), key=lambda row: (-row[1], row[0]))

    def honours(self) -> list[Honour]:
        """List who did each feat most. There are none until a game is won."""
        if not self.games:
            return []
        counts = {Feat.WINS: self.wins, Feat.COMEBACKS: self.comebacks, Feat.STARS: self.stars}
        found = []
        for feat, by_id in counts.items():
            most = max(by_id.values(), default=0)
            best = sorted(each for each, times in by_id.items() if times == most)
            if most and len(best) <= MOST_SHARING:
                found.append(Honour(feat, tuple(best), most))
        return found

    def after_roll(self, roller: int, stars: int, came_back: Iterable[int]) -> "Scores":
        """Count a roll's stars, and the comebacks that it caused."""
        return replace(
            self,
            comebacks=Counter(self.comebacks) + Counter(came_back),
            stars=Counter(self.stars) + Counter({roller: stars}),
        )

    def after_win(self, winner: int, biggest_pot: Pot, rolls: int) -> "Scores":
        """Count a win, and any record that its game set."""
        return replace(
            self,
            wins=Counter(self.wins) + Counter([winner]),
            biggest_pot=max(self.biggest_pot, biggest_pot),
            longest_game=max(self.longest_game, rolls),
        )

    def merged(self, source: int, target: int) -> "Scores":
        """Give the source's counts to the target."""

        def moved(counts: Mapping[int, int]) -> Counter[int]:
            kept = Counter(counts)
            return kept + Counter({target: kept.pop(source, 0)})

        return replace(
            self, wins=moved(self.wins), comebacks=moved(self.comebacks), stars=moved(self.stars)
        )
