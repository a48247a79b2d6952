"""Writes an old store's games and money to a new store, a night at a time."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from lcrbox.money import Entry, Journal, Kind, Payment, Stake
from lcrbox.money.journal import staking
from lcrbox.money.payments import balances
from lcrbox.night.snapshot import PLAYING, Loss, Lost, SeatedGame, Snapshot
from lcrbox.progress import Progress, first_half, second_half
from lcrbox.records import Json
from lcrbox.store import tables, writer
from lcrbox.store.games import write_game
from lcrbox.store.migrate.old_night import Family, OldNight
from lcrbox.store.migrate.old_store import (
    BAD_JSON,
    OldStore,
    from_raw_pages,
    is_from,
    is_older,
    is_sound,
)
from lcrbox.store.migrate.tonight import tonights_snapshot
from lcrbox.store.secret import Secret

KEPT_AS = "before-upgrade.db"


def convert(
    path: Path, target: sqlite3.Connection, on_progress: Progress
) -> tuple[Secret, list[Loss], str] | None:
    """Fill a new store from an old file. Return None if the file has nothing that can be read.

    Otherwise return its secret, its losses, and a name to keep it under if it is undamaged.
    """
    is_damaged = not (is_older(path) and is_sound(path))
    if is_damaged:
        rows = from_raw_pages(path, first_half(on_progress))
        on_progress = second_half(on_progress)
    else:
        rows = sqlite3.connect(path, timeout=2)
    with closing(rows):
        old = OldStore(rows, path.stat().st_size, is_damaged)
        if is_damaged and old.is_empty:
            return None
        migration = _Migration(old, target)
        for game in old.games():
            on_progress(game.number / old.last_game)
            migration.add(game)
        snapshot = migration.finish()
    tables.LOSSES.put(target, old.losses)
    is_whole = not (old.is_damaged or old.losses)
    copy_name = KEPT_AS if is_whole else ""
    return Secret.of(snapshot), old.losses, copy_name


class _Migration:
    """Writes an old store's nights in order. It holds only one at a time."""

    def __init__(self, old: OldStore, target: sqlite3.Connection) -> None:
        self._old = old
        self._target = target
        self._family = Family()
        self._night = self._opened(1)
        stated: Any = old.place.get("night", old.format_1_state("night").get("number"))
        # This is 0 if the row that gives it is damaged.
        self._tonight: int = stated if is_from(1, old.last_game + 1, stated) else 0

    def add(self, game: SeatedGame) -> None:
        """Write the next game."""
        self._go_to(min(game.night, self._tonight or game.night))
        night = self._night
        game = night.with_new_ids(game)
        is_in_play = self._is_last(game) and night.number >= self._tonight
        if game.status == PLAYING and not is_in_play:
            game = replace(game, given_up=True)
        write_game(self._target, game)
        night.last_game = game
        night.entries += self._entries_of(game)
        if winner := game.winner_id:
            night.scores = night.scores.after_win(winner, game.biggest_pot, game.rolls)

    def finish(self) -> Snapshot:
        """Write tonight, and return it."""
        next_night = self._night.number + 1
        if not self._tonight and self._old.has_state(f"night {next_night}"):
            self._tonight = next_night
        self._go_to(self._tonight)
        self._check_format_1_sums()
        self._family.update(self._night.people.values())
        latest = self._night.last_game
        if latest and not self._is_last(latest):
            latest = None
        snapshot = tonights_snapshot(self._old, self._night, self._family)
        snapshot = snapshot._replace(latest=latest, journal=self._journal())
        tables.TONIGHT.put(self._target, [tables.TonightRow()])
        writer.write(self._target, Snapshot(), snapshot, games=[])
        return snapshot

    def _is_last(self, game: SeatedGame) -> bool:
        return game.number == self._old.last_game

    def _opened(self, number: int) -> OldNight:
        return OldNight(number, self._old.state(f"night {number}") or {}, self._family)

    def _go_to(self, number: int) -> None:
        """Write out every night before this one. Those with no name end with their night."""
        while self._night.number < number:
            night = self._night
            writer.write_journal(self._target, Journal(), self._journal())
            self._family.update(night.people.values())
            for person in night.people.values():
                if person.id not in self._family.lasting:
                    tables.PEOPLE.put(self._target, [person._replace(only_night=night.number)])
            self._night = self._opened(night.number + 1)

    def _entries_of(self, game: SeatedGame) -> list[Entry]:
        """Return the money of a game that is over."""
        if game.stake and game.winner_id:
            stakes = self._stakes(game, game.stake)
            cents = sum(each.cents for each in stakes)
            prize = Payment(0, game.winner_id, cents, game.stake.currency)
            return [*stakes, Entry.of(Kind.WINNINGS, prize, game.number)]
        has_coins_owed = self._is_last(game) and self._old.place.get("coins_back")
        if game.stake and game.given_up and has_coins_owed:
            stakes = self._stakes(game, game.stake)
            return [Entry.of(Kind.COINS_OWED, each.payment.refund, game.number) for each in stakes]
        return []

    def _stakes(self, game: SeatedGame, stake: Stake) -> list[Entry]:
        """What a leaver did not put into a refill is known only for the latest game."""
        tokens = dict.fromkeys(game.ids, game.game.table.put_in)
        if self._is_last(game):
            final = self._night.by_new_id(self._night.record.get("final_stakes", {}))
            tokens = {person: final.get(person, count) for person, count in tokens.items()}
        return staking(game.number, stake, tokens)

    def _journal(self) -> Journal:
        """Return the night's games, its marks, its debts as shown, and then any game in play."""
        night = self._night
        due = night.due()
        should_have_a_record = night.needs_a_record or self._old.has_state(f"night {night.number}")
        if due and should_have_a_record and not night.record:
            self._doubt("its record was damaged, so its debts were counted again from its games")

        game = night.last_game
        deposits = night.payments("deposits", "advances")
        in_play = []
        if game and game.stake and game.status == PLAYING:
            in_play = self._stakes(game, game.stake)
            in_play += [Entry.of(Kind.DEPOSIT, each, game.number) for each in deposits]
        else:
            due += [deposit.refund for deposit in deposits]

        entries = list(night.entries)
        entries += [Entry.of(Kind.PAID, each) for each in night.payments("paid", "advances")]
        if entries or due:
            entries += [Entry(Kind.SUMMED_UP), *(Entry.of(Kind.OWED, each) for each in due)]
        return Journal().added([*entries, *in_play], night.number, night.number)

    def _check_format_1_sums(self) -> None:
        """Format 1 kept running sums by name, which vouch for the stakes in its games."""

        def amounts(owed: Json) -> list[int]:
            return sorted(cents for each in owed.values() for cents in each.values() if cents)

        if self._night.record or not self._old.has_state("night"):
            return
        with suppress(*BAD_JSON):
            stored = self._old.format_1_state("night")["balances"]
            if amounts(stored) == amounts(balances(self._night.due())):
                return
        self._doubt("its games give other sums than it had")

    def _doubt(self, cause: str) -> None:
        self._old.losses.append(Loss(Lost.MONEY, self._night.number, cause))
