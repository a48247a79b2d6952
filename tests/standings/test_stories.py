"""Every story is true, and none is missed. The count here is made from the games alone."""

from collections import Counter
from itertools import pairwise

import pytest

from lcrbox.night import actions
from lcrbox.night.stories import STORIES
from tests.family import REGULARS, Family
from tests.table import Card, seed_number

MILESTONES = {10, 25, 50, *range(100, 10_000, 100)}


def as_facts(seated):
    report = seated.game.report()
    people = [each for seat, each in enumerate(seated.ids, 1) if seat not in seated.computers]
    piles = [roll["tokens"] for roll in report["rolls"]]
    holders = [
        [each for each, held in zip(seated.ids, pile, strict=True) if held] for pile in piles
    ]
    return {
        "number": seated.number,
        "night": seated.night,
        "ids": seated.ids,
        "people": people,
        "eligible": len(people) >= 2 and not seated.fixed_seed,
        "winner": seated.ids[report["winner"] - 1] if report["winner"] else None,
        "holders": holders,
        "pot": max((roll["center"] for roll in report["rolls"]), default=0),
    }


def crown_after(games, named):
    winners = [game["winner"] for game in games[-20:] if game["winner"] in named]
    most = max(Counter(winners).values(), default=0)
    return next((w for at, w in enumerate(winners, 1) if winners[:at].count(w) == most), None)


def run_of(games, game):
    """How many games in a row end with this one, on its night and with its winner."""
    run = 0
    for each in reversed(games):
        if (each["night"], each["winner"]) != (game["night"], game["winner"]):
            break
        run += 1
    return run


def at_the_start(game, counted, named):
    nights = sorted({each["night"] for each in counted})
    if game["night"] not in nights and len(nights) + 1 in MILESTONES:
        yield "night milestone", (), len(nights) + 1
    here = [each for each in game["ids"] if each in named]
    earlier = [night for night in nights[-20:] if night != game["night"]]
    for person in here:
        last = max((each["night"] for each in counted if person in each["ids"]), default=0)
        if last in earlier and (missed := len(earlier) - 1 - earlier.index(last)) >= 3:
            yield "welcome back", (person,), missed
            break
    new = [person for person in here if not any(person in each["ids"] for each in counted)]
    if len(new) == 1 and len(counted) >= 10:
        yield "newcomer", tuple(new), 0


def at_the_win(game, counted, best_run, run, named):
    winner = game["winner"]
    everything = [*counted, game]
    wins = Counter(each["winner"] for each in everything)
    theirs = [each for each in counted if winner in each["ids"]]
    is_old = len(counted) >= 10
    rolls = len(game["holders"])
    if len(everything) % 100 == 0:
        yield "hundredth game", (), len(everything)
    if run > max(2, best_run):
        yield "record streak", (winner,), run
    tonight = [each["winner"] for each in counted if each["night"] == game["night"]]
    if set(game["ids"]) - set(tonight) == {winner} and game["people"] == list(game["ids"]):
        yield "everyone has won", (), 0
    if is_old and game["pot"] > max(each["pot"] for each in counted):
        yield "record pot", (), game["pot"]
    if is_old and rolls > max(len(each["holders"]) for each in counted):
        yield "longest game", (), rolls
    if is_old and 1 < rolls < min(len(each["holders"]) for each in counted):
        yield "shortest game", (), rolls
    if winner in named:
        if is_old and not theirs:
            yield "beginner's luck", (winner,), 0
        if wins[winner] in MILESTONES:
            yield "win milestone", (winner,), wins[winner]
        if wins[winner] == 1:
            yield "first win", (winner,), 0
        rivals = [count for person, count in wins.items() if person in named - {winner}]
        if is_old and rivals and wins[winner] == max(rivals) + 1:
            yield "most wins", (winner,), wins[winner]
        won = [at for at, each in enumerate(theirs, 1) if each["winner"] == winner]
        if won and (dry := len(theirs) - won[-1]) >= max(10, 2 * len(game["ids"])):
            yield "drought ends", (winner,), dry
    old, new = crown_after(counted, named), crown_after(everything, named)
    if old and new and old != new:
        yield "new champion", (new, old), 0
    for person in (each for each in game["ids"] if each in named):
        if (played := sum(person in each["ids"] for each in everything)) in MILESTONES - {10, 25}:
            yield "game milestone", (person,), played
            break
    has_tokens = [winner in holders for holders in game["holders"]]
    if (back := sum(b and not a for a, b in pairwise(has_tokens))) >= 3:
        yield "from no tokens", (winner,), back


def expected_moments(games, named):
    counted, won, best_run = [], [], 0
    for game in games:
        number, holders = game["number"], game["holders"]
        if game["eligible"]:
            yield from ((number, 0, *story) for story in at_the_start(game, counted, named))
        pairs = [each for each in counted[-1]["holders"][-60:] if len(each) == 2] if counted else []
        if game["eligible"] and pairs and len(game["ids"]) > 3:
            going_on = holders[:-1] if game["winner"] else holders
            again = [at for at, each in enumerate(going_on) if set(each) == set(pairs[-1])]
            if again:
                yield number, again[0] + 1, "rematch", tuple(holders[again[0]]), 0
        if not game["winner"]:
            continue
        won.append(game)
        if (run := run_of(won, game)) > 1:
            yield number, len(holders), "streak", (game["winner"],), run
        if game["eligible"]:
            run = run_of([*counted, game], game)
            stories = at_the_win(game, counted, best_run, run, named)
            yield from ((number, len(holders), *story) for story in stories)
            best_run = max(best_run, run)
            counted.append(game)


@pytest.fixture(scope="module")
def years():
    """Fifty nights, with guests, absences, seats with no name, and games that are given up."""
    family = Family(Card(), seed=1, first_seed=seed_number(7))
    for night in range(50):
        people = family.some_people() + [""] * (night % 7 == 3)
        rules = family.random.choice(["classic", "classic", "wild", "dot-to-win"])
        family.gather(people[:3] if night % 9 == 5 else people, rules=rules, tokens=2)
        for _ in range(family.random.randint(3, 12)):
            family.play(most_rolls=5 if family.random.random() < 0.05 else None)
    return family


def test_over_the_years_the_box_tells_exactly_the_stories_that_the_games_bear_out(years):
    games = [as_facts(game) for game in years.state.storage.games.values()]
    named = {person.id for person in years.state.now.roster.known.named}
    assert sorted(years.moments) == sorted(expected_moments(games, named))


def test_those_years_meet_every_kind_of_story(years):
    assert {kind for _, _, kind, _, _ in years.moments} == {each.kind for each in STORIES}


@pytest.mark.parametrize("seed", range(3))
def test_each_of_ten_evenings_says_something_that_the_last_did_not(seed):
    family = Family(seed=seed)
    last_evening = set()
    for _ in range(10):
        family.moments.clear()
        family.gather(REGULARS)
        for _ in range(8):
            family.play()
        # The box says only the first story of a moment.
        said = {(game, roll): story for game, roll, *story in reversed(family.moments)}
        kinds = {kind for kind, _, _ in said.values()}
        assert kinds - last_evening
        last_evening = kinds


def test_a_game_alone_or_on_a_fixed_seed_is_nobodys_first_win_but_can_be_a_streak():
    family = Family(first_seed=seed_number(1))
    family.gather(["Ann", "Ben", "Cy"])
    family.play()
    assert not family.moments
    family.gather(["Ann"])
    family.do(actions.Set({"tokens": 1}))
    for _ in range(8):
        family.play()
    assert {kind for _, _, kind, _, _ in family.moments} == {"streak"}
