"""Makes .tws files and their scrambles."""


def row(numbers):
    return " ".join(map(str, numbers))


def lights_out(size):
    """The puzzle, and a scramble with every light on."""
    cells = [divmod(cell, size) for cell in range(size * size)]
    places = row(range(1, len(cells) + 1))
    puzzle = f"Set L {len(cells)} 2\nSolved\nEnd\n"
    for y, x in cells:
        cross = row(int(abs(y - v) + abs(x - u) <= 1) for v, u in cells)
        puzzle += f"Move {chr(65 + y)}{chr(65 + x)}\nL\n{places}\n{cross}\nEnd\n"
    return puzzle, f"Scramble lit\nL\n{places}\n{row([1] * len(cells))}\nEnd\n"


def ring(pieces):
    """A 3-cycle and a full cycle, and a scramble with two pieces swapped."""
    puzzle = f"Set P {pieces} 1\nSolved\nEnd\n"
    puzzle += f"Move T\nP\n{row(range(2, pieces + 1))} 1\nEnd\n"
    puzzle += f"Move C\nP\n2 3 1 {row(range(4, pieces + 1))}\nEnd\n"
    return puzzle, f"Scramble swap\nP\n2 1 {row(range(3, pieces + 1))}\nEnd\n"


def shadowed_pancakes():
    """Ten pancakes, and a second set that only shows where three of them are."""
    puzzle = "Set P 10 1\nSet S 10 1\nSolved\nS\n1 2 3 4 4 4 4 4 4 4\nEnd\n"
    for top in range(2, 11):
        flip = row([*range(top, 0, -1), *range(top + 1, 11)])
        puzzle += f"Move {chr(64 + top)}\nP\n{flip}\nS\n{flip}\nEnd\n"
    return puzzle
