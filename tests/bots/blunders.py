"""Blunders to plant in a game. They come from the rules, or from a plain search written here.

Each finder takes a match in which seat 0 is to move, and gives a plainly bad move or None.
"""

from functools import cache
from random import Random
from statistics import fmean, stdev

import tabletop_widgets as tw
from tabletop_widgets.engine import ANYONE
from tabletop_widgets.engine.seats import choose
from tabletop_widgets.games.cards.black_or_red.rules import reds_in


def after_each(match):
    return {move: match.game.apply(match.state, move) for move in match.moves()}


def by_random_play(match, deals=40, gap=0.7):
    """The worst move, if it trails the best by so many standard deviations of the outcome."""
    game, rng = match.game, Random(0)
    moves = list(match.moves())[:8]
    outcomes = {move: [] for move in moves}
    for deal in range(deals):
        state = game.imagine(match.view(0), rng)
        for move in moves:
            outcomes[move].append(played_out(game, game.apply(state, move), Random(deal)))
    worst, *_, best = sorted(moves, key=lambda move: fmean(outcomes[move]))
    spread = stdev(outcomes[best] + outcomes[worst])
    return worst if fmean(outcomes[best]) - fmean(outcomes[worst]) > gap * spread else None


def played_out(game, state, rng):
    """Seat 0's lead at the end of a deal of cards, or else its share of the win."""
    while (turn := game.turn(state)) != tw.OVER:
        if turn != tw.CHANCE:
            state = game.apply(state, rng.choice(game.moves(state)))
        elif game.hidden and game.thrower(state) == ANYONE:
            break
        else:
            state = game.resolve(state, game.chance(state).sample(rng))
    result = game.result(state)
    if not (game.hidden and result.scores):
        return (0 in result.winners) / max(len(result.winners), 1)
    rivals = [n for seat, n in enumerate(result.scores) if seat not in game.teams[0]]
    return (result.scores[0] - fmean(rivals or [0])) * (-1 if game.low_score_wins else 1)


def forced(game, state, depth):
    """1 or -1 if seat 0 or seat 1 can force a win within so many moves, and otherwise 0."""
    if (turn := game.turn(state)) == tw.OVER:
        winners = game.result(state).winners
        return (0 in winners) - (1 in winners)
    best = -1
    for move in game.moves(state) if depth else ():
        sign = -1 if turn else 1
        if (best := max(best, sign * forced(game, game.apply(state, move), depth - 1))) == 1:
            break
    return (-best if turn else best) if depth else 0


def allows_a_forced_win(depth):
    def find(match):
        values = {move: forced(match.game, s, depth) for move, s in after_each(match).items()}
        worst = min(values, key=values.get)
        return worst if values[worst] == -1 < max(values.values()) else None

    return find


def loses_men(match):
    """Two men or more are lost within two moves each, and no capture is left to be made."""

    def lead(state, depth):
        game = match.game
        if game.turn(state) == tw.OVER or (depth <= 0 and not game.board.captures(state)):
            return state.pink.bit_count() - state.blue.bit_count()
        leads = [lead(game.apply(state, move), depth - 1) for move in game.moves(state)]
        return min(leads) if state.seat else max(leads)

    leads = {move: lead(state, 2) for move, state in after_each(match).items()}
    worst = min(leads, key=leads.get)
    return worst if leads[worst] <= -2 and max(leads.values()) == 0 else None


def jumps_far_back(match):
    game = match.game
    losses = {
        m: game.distance(s, 0) - game.distance(match.state, 0) for m, s in after_each(match).items()
    }
    worst = max(losses, key=losses.get)
    return worst if losses[worst] >= 8 else None


@cache
def can_win(game, state):
    if game.turn(state) == tw.OVER:
        return bool(game.result(state).winners)
    return any(can_win(game, game.apply(state, move)) for move in game.moves(state))


def strands_a_peg(match):
    if match.state.pegs.bit_count() > 8 or not can_win(match.game, match.state):
        return None
    return next((m for m, s in after_each(match).items() if not can_win(match.game, s)), None)


def gives_up(match):
    """Of the first 32,000 deals of FreeCell, only 11982 cannot be won."""
    return next(move for move, state in after_each(match).items() if state.given_up)


def spares_a_leading_horse(match):
    """It could send home a rival's horse that has gone most of the way round."""

    def rivals(state):
        return sum(square for team in state.horses[1:] for square in team)

    setbacks = {move: rivals(match.state) - rivals(s) for move, s in after_each(match).items()}
    if max(setbacks.values()) > 0.7 * match.game.ring:
        return next((move for move in setbacks if not setbacks[move]), None)
    return None


def runs_past_the_line(match):
    left = match.state.to_go
    past = (move for move in match.moves() if move[1:] and move[1] > left[0])
    return next(past, None) if left[0] <= left[1] else None


def throws_away_421(match):
    return "keep" if match.state.cup.dice == (1, 2, 4) else None


def strikes_out_a_row(match):
    """It scores nothing, where another row would give the most that it ever can."""
    game, (sheets, _, cup) = match.game, match.state
    points = {
        game.names[row]: game.points(row, cup.dice, sheets[0])
        for row, filled in enumerate(sheets[0])
        if filled is None
    }
    throws = [throw for throw, _ in game.cups[-1].outcomes()]
    for name, n in points.items():
        if n >= 5 and n == max(game.points(game.names.index(name), t, sheets[0]) for t in throws):
            return next((name for name in points if not points[name]), None)
    return None


def guesses_the_rarer_colour(match):
    lead = 2 * reds_in(match.state.stock) - len(match.state.stock)
    return None if abs(lead) < 2 else "black" if lead > 0 else "red"


def hits_on_twenty(match):
    view = match.view(0)
    if "hit" in match.moves() and all(10 <= card.rank <= 13 for card in view.hands[view.at].cards):
        return "hit"
    return None


def folds_a_great_hand(match):
    """A pair of jacks or better, before the flop."""
    view = match.view(0)
    first, second = view.holes[0]
    is_great = not view.board and first.rank == second.rank >= 11
    return "fold" if is_great and "fold" in match.moves() else None


def misses_a_card_that_was_seen(match):
    """One card would complete the set, and everybody has seen it."""
    game, state = match.game, match.state
    seen = {event.fields.get("place") for event in match.seat(0).events}
    if len(begun := game.begun(state)) != game.size - 1:
        return None
    fits = {
        p: game.kind(state.layout[p - 1]) == game.kind(state.layout[begun[0]])
        for p in match.moves()
    }
    if any(fits[place] and place in seen for place in fits):
        return next((place for place in fits if not fits[place] and place in seen), None)
    return None


def touches_too_soon(match):
    """With nothing alike, it costs a weight."""
    ranks = {card.rank for card in match.state.hands[0]}
    return "touch" if "feint" in match.moves() and len(ranks) == 4 else None


def believes_a_last_card(match):
    """It is a lie, and to believe it is to lose."""
    state = match.state
    if "believe" in match.moves() and not all(state.hands) and len(match.history) < 200:
        return "believe" if state.pile[-1].suit not in (state.suit, "") else None
    return None


def asks_the_wrong_player(match):
    """For the last card of a family, which a rival has just been seen to take."""
    hands, events = match.state.hands, match.seat(0).events
    for event in events:
        card, holder = event.fields.get("asked"), event.fields.get("who")
        if "and gets it" in event.template and holder and card in hands[holder]:
            asks = [m for m in match.moves() if str(card) in str(m) and m[1] != holder]
            if asks and sum(own.family == card.family for own in hands[0]) >= 4:
                return asks[0]
    return None


def fails_to_go_out(match):
    """Its last few cards could all be played in this turn."""
    game = match.game

    def goes_out(state):
        moves = game.moves(state) if game.turn(state) == 0 else ()
        return not state.hands[0] or any(goes_out(game.apply(state, move)) for move in moves)

    if len(match.state.hands[0]) <= 4 and goes_out(match.state):
        return next((m for m, state in after_each(match).items() if not goes_out(state)), None)
    return None


def with_few_cards(match):
    """Random play is slow to end a game, unless a hand is nearly empty."""
    return by_random_play(match, gap=0.5) if len(match.state.hands[0]) <= 2 else None


def by_exact_odds(match):
    """The worst move near the finish by `tw.odds`, if it gives up two wins in a hundred."""
    if match.state.squares[0] < 45:
        return None
    wins = {move: tw.odds(match.game, state=s).win[0] for move, s in after_each(match).items()}
    return min(wins, key=wins.get) if max(wins.values()) - min(wins.values()) > 0.02 else None


def claims_the_nearest_goose(match):
    """Over 4,000 simulated games it wins 42%, and any other claim 51% or more."""
    return "claim 9"


FINDERS = {
    "goose_winning": claims_the_nearest_goose,
    "goose_reverse": by_exact_odds,
    "kilograms": touches_too_soon,
    "liar": believes_a_last_card,
    "family_circus": asks_the_wrong_player,
    "rummy": fails_to_go_out,
    "crazy_eights": with_few_cards,
    "draughts": loses_men,
    "one_against_all": allows_a_forced_win(3),
    "five_in_a_row": allows_a_forced_win(1),
    "wolf_and_sheep": allows_a_forced_win(5),
    "halma": jumps_far_back,
    "peg_solitaire": strands_a_peg,
    "freecell": gives_up,
    "ludo": spares_a_leading_horse,
    "ludo_express": spares_a_leading_horse,
    "marathon": runs_past_the_line,
    "four_two_one": throws_away_421,
    "yams": strikes_out_a_row,
    "xi_yatzy": strikes_out_a_row,
    "black_or_red": guesses_the_rarer_colour,
    "blackjack": hits_on_twenty,
    "texas_holdem": folds_a_great_hand,
    "memory": misses_a_card_that_was_seen,
    "family_memo": misses_a_card_that_was_seen,
}


def with_a_blunder(id, game, seeds=range(100)):
    """Ann plays as a casual bot does, and blunders at the first chance that any seed gives.

    It returns the match and the blunder's step, which is None if no seed gave a chance.
    """
    find, planted = FINDERS.get(id, by_random_play), None
    for seed in seeds:
        match = tw.Match(game, seed, players=["Ann", *[tw.bot()] * (game.players - 1)])
        while not match.result:
            if planted is None and len(match.moves()) > 1 and (move := find(match)) is not None:
                planted = len(match.history)
            else:
                move = choose("casual", match.seat(0))
            match.play(move)
        if planted is not None:
            break
    return match, planted
