"""The geometry of a square board. A square is a number, and a set of squares is an int's bits."""

from collections.abc import Iterable
from dataclasses import dataclass
from string import ascii_lowercase

LIGHT, DARK = 0, 1  # the bottom left square of an even board is dark


@dataclass(unsafe_hash=True)
class Grid:
    """Rows count from the top. An unused column ends each, so that no step wraps round the edge.

    A `shade` keeps only the light or the dark squares. They are named as in chess, or `numbered`
    in reading order.

    >>> grid = Grid(3)
    >>> [grid.names[square] for square in grid.ray(grid.named["a1"], 1)]
    ['b1', 'c1']
    """

    size: int
    shade: int | None = None
    numbered: bool = False

    def __post_init__(self) -> None:
        size = self.size
        self.stride = stride = size + 1
        self.straights = (-stride, -1, 1, stride)
        self.diagonals = (-stride - 1, -stride + 1, stride - 1, stride + 1)  # the upward two first
        self.directions = self.straights + self.diagonals
        self.places = {
            row * stride + column: (row, column)
            for row in range(size)
            for column in range(size)
            if self.shade in (None, (row + column) % 2)
        }
        self.names = {
            square: str(number) if self.numbered else f"{ascii_lowercase[column]}{size - row}"
            for number, (square, (row, column)) in enumerate(self.places.items(), 1)
        }
        self.named = {name: square for square, name in self.names.items()}
        self.all = bits_of(self.places)

    def rows(self, *rows: int) -> int:
        """The squares of these rows. The bottom one is also -1."""
        wanted = {row % self.size for row in rows}
        return bits_of(square for square, (row, _) in self.places.items() if row in wanted)

    def ray(self, square: int, direction: int) -> tuple[int, ...]:
        """The squares that lie that way, nearest first."""
        squares = []
        while (square := square + direction) in self.places:
            squares.append(square)
        return tuple(squares)

    def jumps(self, square: int, directions: Iterable[int]) -> list[tuple[int, int]]:
        """Each neighbour that has a square behind it, with that square."""
        rays = (self.ray(square, direction) for direction in directions)
        return [(ray[0], ray[1]) for ray in rays if len(ray) > 1]

    def move(self, start: int, end: int) -> str:
        return f"{self.names[start]}-{self.names[end]}"

    def read(self, text: str) -> list[int]:
        """The squares in a text such as 'a1-c3'; none, unless it holds nothing else."""
        try:
            return [self.named[name] for name in text.replace("-", " ").split()]
        except KeyError:
            return []


def bits_of(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


def squares_of(bits: int) -> list[int]:
    """In rising order."""
    squares = []
    while bits:
        lowest = bits & -bits
        squares.append(lowest.bit_length() - 1)
        bits ^= lowest
    return squares
