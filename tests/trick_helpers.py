"""What the tests of the trick games share."""

import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.engine.rules import shares
from tabletop_widgets.games.families.tricks.rules import PLAY, Trick


def position(game, hands, trumps="", **fields):
    """Seat 0 is to lead. Hands read "As Td | 7h 8h"."""
    hands = tuple(tuple(sorted(cards(hand))) for hand in hands.split("|"))
    order = tuple(range(game.players))
    start = game.start()._replace(hands=hands, stock=(), trumps=trumps, order=order, phase=PLAY)
    return start._replace(**fields)


def won(winner, text):
    """A finished trick that seat 0 led."""
    return Trick(tuple(range(len(cards(text)))), cards(text), winner)


def refusal(game, state, text):
    with pytest.raises(tw.TabletopError) as caught:
        game.parse(state, text)
    return str(caught.value)


def play_out(match):
    """The first legal move each time, to the end of the deal."""
    while match.turn >= 0:
        match.play(match.moves()[0])
    return match


def casual_share(game, games):
    """How much of the winning the first team does, playing sensibly against random rivals."""
    rollout_policy = strategy_of(game).rollout_policy
    players = [
        tw.bot(rollout_policy if s in game.teams[0] else "random") for s in range(game.players)
    ]
    results = (tw.Match(game, seed, players=players).result for seed in range(games))
    return sum(part / sides for part, sides in (shares(game, r)[0] for r in results)) / games


def click_through(lab, id, players, **options):
    """One person against random bots."""
    seats = f"['Ann'] + [tw.bot('random')] * {players - 1}"
    call = f"tw.play({id!r}, {seats}, seed=1, speed='instant', **{options!r})"
    return lab.run(f"table = {call}\ntable").to_the_end()
