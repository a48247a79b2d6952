"""Places the breadboard's parts in its holes, and draws it."""

from dataclasses import dataclass

from hardware import pi_end
from hardware.circuit import BREADBOARD, Wire, part_of
from hardware.parts import BY_REF
from hardware.svg import BOARD, FAINT, INK, Spot, box, colour_of, dot, picture, stroke, text

Hole = tuple[str, int]  # a column and a row
RAIL = "-"
ROWS, PITCH, TOP = 30, 18, 250
COLUMN_X = {letter: 410 + PITCH * (n + 2 * (n >= 5)) for n, letter in enumerate("abcdefghij")}
COLUMN_X[RAIL] = 662
SWITCH_X, SCREEN_X = 760, 400
LEVEL_FROM = 330
LIGHT_ROWS = (3, 8, 13)
COMMON_ROW = 19
SENSE_ROW = 23
BLUE, AMBER, METAL = "#1f62c9", "#f5a300", "#8c949b"


@dataclass(frozen=True)
class Layout:
    jumpers: dict[Wire, Hole]
    legs: dict[str, Hole]  # the switch's are on its leads
    resistors: dict[str, tuple[Hole, Hole]]


def lay_out() -> Layout:
    """Gives each wire a row, in the header's order so that none cross.

    Each resistor lies across the middle gap.
    """
    sense, common = BREADBOARD.only("button").wires
    *lights, ground = BREADBOARD.only("lights").wires
    jumpers = {common: ("a", COMMON_ROW), ground: (RAIL, ROWS - 1)}
    layout = Layout(jumpers, {common.end: ("e", COMMON_ROW)}, {})
    rows = dict(zip(sorted(lights, key=pi_end.lane), LIGHT_ROWS, strict=True))
    rows[sense] = SENSE_ROW
    for wire, row in rows.items():
        layout.jumpers[wire] = ("a", row)
        layout.resistors[wire.through[0]] = (("d", row), ("g", row))
        layout.legs[wire.end] = ("j", row)
        if wire in lights:
            layout.legs[f"{part_of(wire.end)} short leg"] = (RAIL, row)
    return layout


def spot(hole: Hole) -> Spot:
    return COLUMN_X[hole[0]], TOP + PITCH * (hole[1] - 1)


def draw_board() -> list[str]:
    middle, rail = TOP + PITCH * (ROWS - 1) // 2, COLUMN_X[RAIL]
    shapes = [
        box(532, middle - 6, 320, PITCH * ROWS + 44, 8, "#f4f1e8", BOARD),
        box(509, middle, 10, PITCH * ROWS, 0, BOARD),
        box(rail + 14, middle, 3, PITCH * ROWS, 0, BLUE),
        *(text(x, TOP - 22, column, FAINT, size=12) for column, x in COLUMN_X.items()),
    ]
    for row in range(1, ROWS + 1):
        shapes += [dot(spot((column, row)), 3, "#c4c4bc") for column in COLUMN_X]
        shapes.append(text(392, spot(("a", row))[1] - 1, str(row), FAINT, size=10))
    return shapes


def draw_resistor(ref: str, holes: tuple[Hole, Hole]) -> list[str]:
    (left, y), (right, _) = map(spot, holes)
    return [
        stroke(f"M{left},{y} H{right}", METAL, 3),
        *(dot(spot(hole), 4, METAL) for hole in holes),
        box((left + right) // 2, y, 70, 22, 8, "#fdf1d6", METAL),
        text((left + right) // 2, y, BY_REF[ref].value),
    ]


def draw_led(name: str, layout: Layout) -> list[str]:
    long, short = (spot(layout.legs[f"{name} {leg} leg"]) for leg in ("long", "short"))
    x, y = (long[0] + short[0]) // 2, long[1]
    return [
        stroke(f"M{long[0]},{y} H{short[0]}", METAL, 3),
        dot(long, 4, METAL),
        dot(short, 4, METAL),
        dot((x, y), 15, AMBER),
        text(x, y, name),
        text(704, y - 9, f"Long leg in j{layout.legs[f'{name} long leg'][1]},", anchor="start"),
        text(704, y + 9, "short leg in the blue rail", anchor="start"),
    ]


def draw_switch(layout: Layout) -> list[str]:
    _, top = spot(("a", COMMON_ROW))
    shapes = [box(SWITCH_X + 50, top + 26, 100, 130, 8, BOARD)]
    shapes.append(text(SWITCH_X + 50, top - 22, "Switch", size=17))
    for wire in BREADBOARD.only("button").wires:
        x, y = start = spot(layout.legs[wire.end])
        arch = f"M{x},{y} Q{(x + SWITCH_X) // 2},{y + 44} {SWITCH_X},{y}"
        shapes += [
            stroke(arch, colour_of(wire), 4),
            dot(start, 5, colour_of(wire)),
            dot((SWITCH_X, y), 5, colour_of(wire)),
            text(SWITCH_X + 12, y, wire.end.split()[1], anchor="start"),
        ]
    return shapes


def draw_breadboard() -> str:
    layout = lay_out()
    shapes = [*pi_end.board(20), *draw_board(), *draw_switch(layout)]
    shapes += [box(SCREEN_X + 110, 112, 220, 156, 8, BOARD), text(510, 52, "Screen", size=17)]
    ends = {wire: spot(hole) for wire, hole in layout.jumpers.items()}
    for index, wire in enumerate(sorted(BREADBOARD.only("screen").wires, key=pi_end.lane)):
        ends[wire] = (SCREEN_X, 82 + 30 * index)
        shapes.append(text(SCREEN_X + 12, ends[wire][1], wire.end.split()[1], INK, "start"))
    for wire, end in ends.items():
        label = text(LEVEL_FROM + 14, end[1] - 13, f"pin {wire.pin}", colour_of(wire), size=13)
        shapes += [pi_end.jumper(wire, end, LEVEL_FROM - 10), label]
    for ref, holes in layout.resistors.items():
        shapes += draw_resistor(ref, holes)
    for wire in BREADBOARD.only("lights").wires[:-1]:
        shapes += draw_led(part_of(wire.end), layout)
    return picture(880, 810, [*shapes, *pi_end.pins(20, BREADBOARD.wires, [])])
