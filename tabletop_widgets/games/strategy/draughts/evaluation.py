"""A tapered linear evaluation, from the pattern of men in each 3×3 box of the board.

Scores are log-odds, in hundredths. `tools/strength/tune_draughts.py` fits the weights.
"""

from itertools import product

from tabletop_widgets.parts.grid import bits_of

from .bitboards import GRID, WIDTH

Corner = tuple[int, int]


def area(top: int, left: int, height: int, width: int) -> list[int]:
    """The numbers of the bits in a rectangle, in reading order."""
    rows, columns = range(top, top + height), range(left, left + width)
    return [s >> 1 for s, (row, column) in GRID.places.items() if row in rows and column in columns]


# The boxes of blue's half have weights. Pink's half is the same, turned round.
BOXES = [area(top, left, 3, 3) for top in range(4) for left in range(8)]
LEFT, RIGHT = bits_of(area(0, 0, 10, 4)), bits_of(area(0, 6, 10, 4))
FULL_BOARD = 40


def damping(ahead: int, behind: int, kings: int) -> float:
    """The part of a lead that counts: a king can often hold a draw against the odds."""
    if not behind & kings:
        return 1
    return 0.1 if ahead.bit_count() <= 3 else 0.6


class Evaluation:
    """Four boxes make a 4×4 window, whose sums are cached as they are met.

    A sum is complex: its imaginary part counts for more as the board empties.
    """

    def __init__(self, weights: dict[str, list[int]]) -> None:
        self.boxes = [weights[f"box{number}"] for number in range(len(BOXES))]
        self.late, self.balance = weights["late"], weights["balance"]
        self.turn, self.first_king, self.king, self.late_king = weights["others"]
        self.corners: dict[int, Corner] = {}
        for top, left in product(range(0, 8, 2), repeat=2):
            squares = bits_of(area(top, left, 4, 4))
            self.corners[squares | squares << WIDTH] = top, left
        self.windows: list[tuple[int, dict[int, complex]]] = [(mask, {}) for mask in self.corners]
        self.shares = {  # each square's late weight belongs to one window
            (top, left): area(top, left, 4 if top == 6 else 2, 4 if left == 6 else 2)
            for top, left in self.corners.values()
        }

    def score(self, pink: int, blue: int, kings: int, seat: int) -> float:
        """For pink, in a position with no capture."""
        pink_men, blue_men = (pink & ~kings, blue & ~kings) if kings else (pink, blue)
        men, total = pink_men | blue_men << WIDTH, 0j
        for mask, sums in self.windows:
            try:
                total += sums[men & mask]
            except KeyError:
                total += sums.setdefault(men & mask, self._window(men, *self.corners[mask]))
        lateness = 1 - (pink | blue).bit_count() / FULL_BOARD
        score = (
            total.real
            + total.imag * lateness
            + self.balance[abs((pink_men & LEFT).bit_count() - (pink_men & RIGHT).bit_count())]
            - self.balance[abs((blue_men & LEFT).bit_count() - (blue_men & RIGHT).bit_count())]
            + (-self.turn if seat else self.turn)
        )
        if not kings:
            return score
        pinks, blues = (pink & kings).bit_count(), (blue & kings).bit_count()
        score += (pinks - blues) * (self.king + self.late_king * lateness)
        score += ((pinks > 0) - (blues > 0)) * self.first_king
        return score * (damping(pink, blue, kings) if score > 0 else damping(blue, pink, kings))

    def _window(self, men: int, top: int, left: int) -> complex:
        total = 0j
        for row, column in (top, left), (top, left + 1), (top + 1, left), (top + 1, left + 1):
            index = 0
            if row < 4:
                for bit in BOXES[box := 8 * row + column]:
                    index = 3 * index + (men >> bit & 1) + 2 * (men >> WIDTH + bit & 1)
                total += self.boxes[box][index]
            else:
                for bit in BOXES[box := 63 - 8 * row - column]:
                    turned = WIDTH - 1 - bit
                    index = 3 * index + (men >> WIDTH + turned & 1) + 2 * (men >> turned & 1)
                total -= self.boxes[box][index]
        for bit in self.shares[top, left]:
            total += 1j * self.late[bit] * (men >> bit & 1)
            total -= 1j * self.late[WIDTH - 1 - bit] * (men >> WIDTH + bit & 1)
        return total
