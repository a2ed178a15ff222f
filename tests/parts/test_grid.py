from tabletop_widgets.parts.grid import DARK, LIGHT, Grid, bits_of, squares_of


def test_no_step_wraps_round_an_edge():
    grid = Grid(5)
    for square, (row, column) in grid.places.items():
        near = {grid.places.get(square + way) for way in grid.directions} - {None}
        around = {
            (r, c) for r in range(5) for c in range(5) if max(abs(r - row), abs(c - column)) == 1
        }
        assert near == around


def test_squares_are_named_as_in_chess_or_numbered_as_in_draughts():
    chess, draughts = Grid(8, DARK), Grid(10, DARK, numbered=True)
    assert chess.places[chess.named["a1"]] == (7, 0)
    assert "h1" in Grid(8, LIGHT).named
    assert [draughts.places[draughts.named[n]] for n in ("1", "6", "50")] == [
        (0, 1),
        (1, 0),
        (9, 8),
    ]


def test_a_move_reads_back():
    grid = Grid(10)
    assert grid.move(*grid.read("a10-c8")) == "a10-c8"
    assert grid.read("a10-k8") == []


def test_sets_of_squares():
    assert squares_of(bits_of([70, 0, 3])) == [0, 3, 70]
    assert squares_of(Grid(2).rows(-1)) == [3, 4]
