"""What people are called, and what a merge or a night's end does to them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lcrbox.people import Directory, Person, runs
from lcrbox.people.colours import COLOURS, are_distinct, least_used, recoloured

# These are above 256, where Python no longer shares one object for each number.
ANN = 1001
BEN = 1002
CY = 1003


@pytest.mark.parametrize(
    ("person", "label"),
    [
        (Person(7, "Sam"), "Sam"),
        (Person(7, "Sam", 2), "Sam 2"),
        (Person(7, number=4), "Player 4"),
        (Person(7, number=4, only_night=12), "Player 4 (night 12)"),
        (Person(7, "🎉", 6), "🎉 Player 6"),
        (Person(7), "Former player 7"),
        (Person(7, number=1, is_computer=True), "Pip"),
        (Person(7, number=3, is_computer=True), "Gizmo"),
        (Person(7, number=10, is_computer=True), "Otto"),
        (Person(7, number=11, is_computer=True), "Computer 11"),
    ],
)
def test_a_label_is_as_the_manual_says(person, label):
    assert person.label == label


@pytest.mark.parametrize(
    ("person", "shown"),
    [
        (Person(7, "a" * 20), "a" * 20),
        (Person(7, "a" * 21), "a" * 17 + "…"),
        (Person(7, "a" * 21, 2), "a" * 17 + "… 2"),
        (Person(7, number=10, only_night=100), "Player 10 (night 100)"),
    ],
)
def test_a_page_cuts_only_a_long_name_and_keeps_its_number(person, shown):
    assert person.shortened(person.label) == shown


def test_names_that_read_alike_are_numbered_from_2_and_no_name_from_1():
    taken = Person(1, "Zoë").readings
    assert Person(2, "ZOE").numbered(taken).label == "ZOE 2"
    assert Person(2, "Ann").numbered(taken).label == "Ann"
    assert Person(2).numbered(taken).label == "Player 1"


@given(st.sets(st.integers(1, 30)), st.sets(st.integers(1, 30)))
def test_runs_hold_any_set_of_games_in_the_fewest_runs(some, more):
    text = runs.joined(runs.joined("", some), more)
    games = some | more
    assert runs.numbers(text) == games
    assert runs.last(text) == max(games, default=0)
    assert len(text.split()) == sum(game - 1 not in games for game in games)


def read_back(number):
    """An id from the store is equal to the one in memory, but is another object."""
    return int(str(number))


def three_with_aliases():
    """Each has an alias, with an id that is 1,000 lower."""
    people = [Person(ANN, "Ann"), Person(BEN, "Ben", phone="b"), Person(CY, "Cy")]
    aliases = [Person(each.id - 1000, merged_into=read_back(each.id)) for each in people]
    return Directory().updated(*people, *aliases)


def test_forgetting_reaches_a_persons_aliases_and_nobody_elses():
    known = three_with_aliases()
    known = known.forgotten(known[BEN], next_game=9)
    assert known[BEN] == Person(BEN, forgotten_before=9)
    assert {each.id for each in known.by_id.values() if each.forgotten_before} == {BEN, 2}


def test_a_merge_leads_every_old_id_to_the_person_who_is_kept():
    known = three_with_aliases()
    known = known.merged(known[BEN], known[CY])
    assert [each.name for each in known.named] == ["Ann", "Cy"]
    assert known[CY].phone == "b"
    assert [known[each].merged_into for each in (1, 2, 3, BEN)] == [ANN, CY, CY, CY]
    assert BEN not in known


def test_a_merge_into_someone_with_no_name_gives_them_the_name():
    named = Person(ANN, "Sam", 2)
    nameless = Person(BEN, number=4, only_night=3)
    assert Directory().updated(named, nameless).merged(named, nameless)[BEN] == Person(
        BEN, "Sam", 2
    )


def test_removing_someone_leaves_the_others_and_frees_no_id():
    known = three_with_aliases().without(read_back(BEN))
    assert ([each.id for each in known.named], known.last_id) == ([ANN, CY], CY)


def test_after_a_night_only_its_own_nameless_people_go_by_it():
    people = [
        Person(1, number=1, phone="a"),
        Person(2, number=1, only_night=3),
        Person(3, number=1, is_computer=True),
        Person(4, "Sam", 2),
        Person(5),
    ]
    known = Directory().updated(*people).after_night(8)
    assert list(known.by_id.values()) == [Person(1, number=1, only_night=8), *people[1:]]


def test_a_newcomers_colour_is_the_rarest_at_the_table_and_then_elsewhere():
    assert least_used(COLOURS[:-2], elsewhere=COLOURS[-2:-1]) == COLOURS[-1]


@given(st.lists(st.sampled_from(COLOURS), min_size=3, max_size=14))
def test_a_table_is_recoloured_so_that_all_neighbours_differ(table):
    colours = recoloured(table, range(len(table)))
    assert all(are_distinct(colours[place - 1], colours[place]) for place in range(len(table)))
    assert len(table) > len(COLOURS) or len(set(colours)) == len(table)
    assert recoloured(colours, range(len(table))) == colours


def test_whoever_must_change_colour_gets_one_that_nobody_has():
    table = ["red", "red", "yellow", "blue", "pink"]
    colours = recoloured(table, [1, 2, 3, 4])
    assert [place for place in range(5) if colours[place] != table[place]] == [1]
