"""FreeCell: a patience with every card in sight."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Result, SetupError, Shuffle, option
from tabletop_widgets.engine.cards import KING, PACK_52, SUITS, Card
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.seats import put

COLUMNS, CELLS, HOME, GIVE_UP = "12345678", "abcd", "h", "give up"
FOUNDATION = {suit: index for index, suit in enumerate(SUITS)}  # whose colours alternate
ALL_HOME = (KING,) * len(SUITS)
# In a column only rank and colour matter: each card's kind, and the kind that may lie on it.
KIND = {card: 2 * card.low + card.red for card in PACK_52}
TAKES = {card: 2 * (card.low - 1) + (not card.red) for card in PACK_52}
FOLLOWERS = {card: tuple(c for c in PACK_52 if KIND[c] == TAKES[card]) for card in PACK_52}
WINNABLE = 11_981  # the Internet FreeCell Project won every numbered deal up to this one
_NOTATION = re.compile(r"([1-8a-d])([1-8a-dh])(?:v([1-9][0-9]?))?")

Pile = tuple[Card, ...]  # the card that is free to move comes last


class State(NamedTuple):
    columns: tuple[Pile, ...]  # each with its free card last
    cells: tuple[Card | None, ...]  # the card in each free cell
    homes: tuple[int, ...] = (0, 0, 0, 0)  # the cards on each suit's foundation
    given_up: bool = False  # the player has stopped


def numbered_deal(number: int) -> Pile:
    """The cards, row by row, in the order that Microsoft's FreeCell made well known."""
    pack = sorted(PACK_52, key=lambda card: (card.low, card.suit))
    dealt, seed = [], number
    while pack:
        seed = (214013 * seed + 2531011) % 2**31
        index = (seed >> 16) % len(pack)
        pack[index], pack[-1] = pack[-1], pack[index]
        dealt.append(pack.pop())
    return tuple(dealt)


def run_of(pile: Pile) -> Pile:
    """The cards at the end of a column that go down in alternating colours."""
    if len(pile) > 1 and KIND[pile[-1]] == TAKES[pile[-2]]:
        return run_of(pile[:-1]) + pile[-1:]
    return pile[-1:]


def pile_at(state: State, place: str) -> Pile:
    if place in COLUMNS:
        return state.columns[COLUMNS.index(place)]
    card = state.cells[CELLS.index(place)]
    return () if card is None else (card,)


def reach(state: State) -> int:
    """How many cards can move as one, by way of the empty cells and columns."""
    return (state.cells.count(None) + 1) << state.columns.count(())


def lifted(state: State, move: str) -> Pile:
    """The cards that a legal move carries."""
    source, target = pile_at(state, move[0]), move[1]
    if target not in COLUMNS:
        return source[-1:]
    if below := pile_at(state, target):
        return source[source[-1].low - below[-1].low :]
    # An empty column cannot both receive a run and hold cards on the way.
    return run_of(source)[-int(move[3:] or reach(state) // 2) :]


@lru_cache(1024)
def next_home(homes: tuple[int, ...]) -> frozenset[Card]:
    """The cards that can go home."""
    return frozenset(card for card in PACK_52 if card.low == homes[FOUNDATION[card.suit]] + 1)


@lru_cache(1024)
def safe_home(homes: tuple[int, ...]) -> frozenset[Card]:
    """Those of them that no card that is still out could need to lie on."""
    lowest = {False: min(homes[0::2]), True: min(homes[1::2])}  # of the black suits, and the red
    return frozenset(c for c in next_home(homes) if c.low <= max(2, lowest[not c.red] + 1))


@cache
def moves_to(targets: str) -> dict[str, list[str]]:
    """From each place, the moves to all of these."""
    return {source: [source + target for target in targets] for source in COLUMNS + CELLS}


def moves_to_gaps(source: str, gaps: str, longest: int) -> list[str]:
    """To each empty column, the longest run that can go, and then each shorter one."""
    lengths = ["", *(f"v{n}" for n in range(1, longest))]
    return [source + gap + length for gap in gaps for length in lengths]


class FreeCell(Game[State, str]):
    id = "freecell"
    title = "FreeCell"
    other_names = tr("Solitaire, Patience")
    booklet_title = "Солітер"
    summary = "Sort the whole pack home, with only four free cells to help."
    minutes = 10
    players = 1
    player_counts = (1,)

    deal: int | None = option(None, "A numbered deal, in place of a shuffle", range(1, 1_000_001))
    winnable = option(False, "A random start that is known to be winnable")
    cells = option(4, "Free cells", range(5))
    columns = option(8, "Columns", range(4, 9))
    auto_home = option(True, "Safe cards go home by themselves")

    def prepare(self) -> None:
        if self.winnable and (self.deal, self.cells, self.columns) != (None, 4, 8):
            raise SetupError(
                tr("A deal that is known to be winnable has 4 cells, 8 columns and no number set.")
            )

    def start(self) -> State:
        empty = State((), (None,) * self.cells)
        return empty if self.deal is None else self.laid_out(empty, numbered_deal(self.deal))

    def laid_out(self, state: State, cards: Pile) -> State:
        return State(tuple([cards[n :: self.columns] for n in range(self.columns)]), state.cells)

    def turn(self, state: State) -> int:
        if state.given_up or state.homes == ALL_HOME:
            return OVER
        return 0 if state.columns else CHANCE

    def chance(self, state: State) -> Dice | Shuffle:
        return Dice(1, WINNABLE) if self.winnable else Shuffle(PACK_52)

    def thrower(self, state: State) -> None:
        return None

    def resolve(self, state: State, outcome: Any) -> State:
        if self.winnable:
            self.say("This is deal number {n}, which can be won.", n=outcome[0])
            return self.laid_out(state, numbered_deal(outcome[0]))
        self.say("The cards are dealt.")
        return self.laid_out(state, outcome)

    def moves(self, state: State) -> list[str]:
        return self.plays(state) + [GIVE_UP]

    def plays(self, state: State) -> list[str]:
        columns, cells, homes, _ = state
        runs: dict[str, Pile] = {}
        wanted: dict[int, str] = {}  # the columns that each kind of card could go on
        gaps = free = ""
        for place, pile in zip(COLUMNS, columns):
            if pile:
                runs[place], kind = run_of(pile), TAKES[pile[-1]]
                wanted[kind] = wanted[kind] + place if kind in wanted else place
            else:
                gaps += place
        for place, held in zip(CELLS, cells):
            if held:
                runs[place] = (held,)
            else:
                free += place
        plays, most, homeward, to_cells = [], reach(state), next_home(homes), moves_to(free)
        for source, run in runs.items():
            if run[-1] in homeward:
                plays.append(source + HOME)
            for card in run if len(run) <= most else run[-most:]:
                if KIND[card] in wanted:
                    plays += moves_to(wanted[KIND[card]])[source]
            if gaps:
                plays += moves_to_gaps(source, gaps, min(len(run), most // 2))
            plays += to_cells[source]
        return plays

    def apply(self, state: State, move: str) -> State:
        if move == GIVE_UP:
            self.say("{who} gives up, with {count:card} home.", who=0, count=sum(state.homes))
            return State(state.columns, state.cells, state.homes, given_up=True)
        cards = lifted(state, move)
        if self.telling:
            self.tell(move, cards)
        state = carried(state, move, cards)
        return self.tidied(state) if self.auto_home else state

    def tidied(self, state: State) -> State:
        """Send home every safe card, and those that it frees."""
        sent = []
        while safe := next_safe(state):
            place, card = safe
            state = carried(state, place + HOME, (card,))
            sent.append(card)
        if len(sent) > 3:
            self.say("Safely home: {count:card}.", moved=sent, count=len(sent))
        elif sent:
            self.say("Safely home: {moved}.", moved=sent)
        return state

    def tell(self, move: str, cards: Pile) -> None:
        fields = {"who": 0, "move": move, "card": cards[0], "to": move[1], "moved": cards}
        if move[1] == HOME:
            self.say("{who} moves {card} home ({move}).", **fields)
        elif move[1] in CELLS:
            self.say("{who} moves {card} to cell {to} ({move}).", **fields)
        elif len(cards) == 1:
            self.say("{who} moves {card} to column {to} ({move}).", **fields)
        else:
            self.say("{who} moves the run from {card} to column {to} ({move}).", **fields)

    def result(self, state: State) -> Result:
        return Result(() if state.given_up else (0,), (sum(state.homes),))

    def parse(self, state: State, text: str) -> str:
        """Other programs spell out the length of every run, as in `27v3`."""
        found = _NOTATION.fullmatch(text.strip().casefold())
        is_long = found and found[3] and found[0][:2] in self.moves(state)
        if found and is_long and len(lifted(state, found[0][:2])) == int(found[3]):
            return found[0][:2]
        return super().parse(state, text)

    def why_not(self, view: State, text: str) -> str:
        places = COLUMNS[: self.columns] + CELLS[: self.cells] + HOME
        found = _NOTATION.fullmatch(text)
        if not found or found[1] not in places or found[2] not in places:
            return tr("Name two places on the table, such as 27, 3a or 5h. Home is h.")
        source, target = pile_at(view, found[1]), found[2]
        if not source:
            return tr("There is no card there.")
        if target == HOME:
            return tr("Each suit goes home in order, from the ace up.")
        if target in CELLS:
            return tr("A cell holds only one card.")
        below = pile_at(view, target)
        if below and not set(FOLLOWERS[below[-1]]) & set(run_of(source)):
            return tr("A card goes on one that is one higher, and of the other colour.")
        return tr("That many cards cannot move as one. A long run needs empty cells or columns.")


def next_safe(state: State) -> tuple[str, Card] | None:
    safe = safe_home(state.homes)
    for pile in state.columns:
        if pile and pile[-1] in safe:
            return COLUMNS[state.columns.index(pile)], pile[-1]
    for card in state.cells:
        if card in safe:
            return CELLS[state.cells.index(card)], card
    return None


def carried(state: State, move: str, cards: Pile) -> State:
    (columns, cells, homes, _), source, target = state, move[0], move[1]
    if source in COLUMNS:
        index = COLUMNS.index(source)
        columns = put(columns, index, columns[index][: -len(cards)])
    else:
        cells = put(cells, CELLS.index(source), None)
    if target in COLUMNS:
        index = COLUMNS.index(target)
        columns = put(columns, index, columns[index] + cards)
    elif target == HOME:
        homes = put(homes, FOUNDATION[cards[0].suit], cards[0].low)
    else:
        cells = put(cells, CELLS.index(target), cards[0])
    return State(columns, cells, homes)
