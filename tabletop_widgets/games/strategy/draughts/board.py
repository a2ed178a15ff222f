"""How men and kings move, worked out on bitboards."""

from typing import NamedTuple

from tabletop_widgets.parts.grid import Grid, squares_of

PINK, BLUE = 0, 1
Route = tuple[int, ...]


class State(NamedTuple):
    pink: int  # seat 0's pieces: bit n is the square game.board.grid.names[n]
    blue: int
    kings: int  # likewise, the kings of both
    seat: int
    quiet: int = 0  # the moves, by either side, since a capture or a man's move


class Play(str):
    """A move: its text, which also knows the squares that it visits and the pieces that it takes.

    Routes with the same start, end and victims are one move.
    """

    start: int
    end: int
    taken: int
    routes: list[Route]


def _play(text: str, routes: list[Route], taken: int = 0) -> Play:
    play = Play(text)
    play.start, play.end, play.taken, play.routes = routes[0][0], routes[0][-1], taken, routes
    return play


class Board:
    """The fifty squares of one shade. A diagonal step shifts a bitboard by 10 or by 12."""

    def __init__(self, shade: int) -> None:
        self.grid = grid = Grid(10, shade, numbered=True)
        self.far_rows = grid.rows(0), grid.rows(-1)
        self.rays = {s: [grid.ray(s, way) for way in grid.diagonals] for s in grid.places}
        self._slides = {
            start: [[(1 << end, _play(grid.move(start, end), [(start, end)])) for end in ray]
                    for ray in rays]
            for start, rays in self.rays.items()
        }  # fmt: skip
        # For each direction: the step from each square, keyed by that square's bit.
        self._steps = [
            {1 << start: rays[way][0][1] for start, rays in self._slides.items() if rays[way]}
            for way in range(4)
        ]

    def can_move(self, state: State) -> bool:
        pink, blue, kings, seat, _ = state
        own, foe = (blue, pink) if seat else (pink, blue)
        empty = self.grid.all ^ pink ^ blue
        up, down = empty << 10 | empty << 12, empty >> 10 | empty >> 12
        return bool(own & (down if seat else up) or own & (kings & (up | down) | _near(foe, empty)))

    def steps(self, state: State) -> list[Play]:
        """The moves that capture nothing."""
        pink, blue, kings, seat, _ = state
        empty, steps, moves = self.grid.all ^ pink ^ blue, self._steps, []
        if seat:
            men, kings = blue & ~kings, blue & kings
            ways = (men & empty >> 10, steps[2]), (men & empty >> 12, steps[3])
        else:
            men, kings = pink & ~kings, pink & kings
            ways = (men & empty << 12, steps[0]), (men & empty << 10, steps[1])
        for movers, step_from in ways:
            while movers:
                man = movers & -movers
                moves.append(step_from[man])
                movers ^= man
        for king in squares_of(kings) if kings else ():
            for ray in self._slides[king]:
                for end, move in ray:
                    if not empty & end:
                        break
                    moves.append(move)
        return moves

    def captures(self, state: State, longest: bool = False) -> list[Play]:
        pink, blue, kings, seat, _ = state
        own, foe = (blue, pink) if seat else (pink, blue)
        empty = self.grid.all ^ pink ^ blue
        if not (hunters := own & (kings | _near(foe, empty))):
            return []
        found: list[tuple[Route, int]] = []
        for start in squares_of(hunters):
            self._hunt((start,), 0, foe, empty | 1 << start, kings >> start & 1, found)
        if longest and len(found) > 1:
            most = max([len(route) for route, _ in found])
            found = [capture for capture in found if len(capture[0]) == most]
        return self._merged(found)

    def _hunt(
        self,
        route: Route,
        taken: int,
        foe: int,
        empty: int,
        flies: int,
        found: list[tuple[Route, int]],
    ) -> bool:
        """Add each whole capture that goes on from a route to `found`, and say if there is one.

        A victim leaves `foe` but does not join `empty`: it blocks the way until the move ends.
        """
        goes_on = False
        for ray in self.rays[route[-1]]:
            near, last = 0, len(ray) - 1
            while flies and near < last and empty >> ray[near] & 1:
                near += 1
            if near >= last or not (foe >> ray[near] & 1 and empty >> ray[near + 1] & 1):
                continue
            goes_on, victim, far = True, 1 << ray[near], near + 1
            while flies and far < last and empty >> ray[far + 1] & 1:
                far += 1
            routes = [(*route, landing) for landing in ray[near + 1 : far + 1]]
            onward = [
                self._hunt(r, taken | victim, foe ^ victim, empty, flies, found) for r in routes
            ]
            if not any(onward):
                found += [(whole, taken | victim) for whole in routes]
        return goes_on

    def _merged(self, found: list[tuple[Route, int]]) -> list[Play]:
        """One move for each start, end and set of victims, spelled out where two read alike."""
        by_ends: dict[Route, dict[int, list[Route]]] = {}
        for route, taken in found:
            by_ends.setdefault((route[0], route[-1]), {}).setdefault(taken, []).append(route)
        names = self.grid.names
        return [
            _play(
                "x".join([names[s] for s in (routes[0] if len(alike) > 1 else ends)]), routes, taken
            )
            for ends, alike in by_ends.items()
            for taken, routes in alike.items()
        ]


def _near(foe: int, empty: int) -> int:
    """The squares next to a foe that has an empty square behind it."""
    return (
        (foe & empty >> 10) >> 10
        | (foe & empty >> 12) >> 12
        | (foe & empty << 10) << 10
        | (foe & empty << 12) << 12
    )
