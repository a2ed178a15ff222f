from typing import NamedTuple

import tabletop_widgets as tw


class State(NamedTuple):
    stock: tuple
    hands: tuple = ((), ())
    turned: tuple = ()  # the card that lies face up under the stock, until it is drawn
    trumps: str = ""
    attacker: int = 0
    attacks: tuple = ()
    defences: tuple = ()  # the first covers the first attack, and so on
    taking: bool = False  # the defender has given up this bout
    discards: tuple = ()
    drawing: tuple = ()  # the seats that have yet to fill their hands, in order


def beats(card, attack, trumps):
    return card.rank > attack.rank if card.suit == attack.suit else card.suit == trumps


def without(cards, gone):
    return tuple(card for card in cards if card not in gone)


def with_hand(state, seat, cards):
    hands = list(state.hands)
    hands[seat] = tuple(sorted(cards))
    return state._replace(hands=tuple(hands))


def refilling(state, seats):
    """Those of the seats that are short of cards will draw, while there are any."""
    short = tuple(seat for seat in seats if len(state.hands[seat]) < 6)
    return state._replace(drawing=short if state.turned else ())


class Durak(tw.Game):
    """Get rid of your cards. Whoever is left holding some is the *durak*, the fool.

    Each player gets six of 36 cards. The next is turned up under the stock, and its suit is
    trumps. Whoever holds the lowest trump attacks first, with any card.

    The defender **beats** it with a higher card of its suit, or with a trump. The attacker may
    then attack again with any rank that is on the table: up to six times in a bout, and never with
    more cards than the defender can answer.

    If every attack is beaten, the cards are discarded and the defender attacks next. Otherwise the
    defender **takes** them all, with any more that the attacker may add, and defends again.

    After a bout both draw up to six cards, the attacker first. Once the stock is gone, whoever
    ends a bout with no cards wins. If both do, it is a draw.
    """

    summary = "Beat every attack, or pick the cards up."
    pack = tuple(card for card in tw.CARDS if card.rank >= 6)
    hidden = {"hands": tw.Private(), "stock": tw.Secret()}

    def start(self):
        return State(stock=self.pack)

    def turn(self, state):
        if not state.trumps or state.drawing:
            return tw.CHANCE
        if not state.attacks and not all(state.hands):
            return tw.OVER
        is_unbeaten = len(state.attacks) > len(state.defences)
        return 1 - state.attacker if is_unbeaten and not state.taking else state.attacker

    def chance(self, state):
        if not state.trumps:
            return tw.Deal(state.stock, [6, 6, 1])
        pile = state.stock or state.turned
        return tw.Draw(pile, min(6 - len(state.hands[state.drawing[0]]), len(pile)))

    def resolve(self, state, cards):
        return self.draw(state, cards) if state.trumps else self.deal(*cards)

    def deal(self, first, second, turned):
        trumps = turned[0].suit
        lowest = min((card for card in first + second if card.suit == trumps), default=None)
        attacker = 1 if lowest in second else 0
        self.say("The turned card is {card}. {who} attacks.", card=turned[0], who=attacker)
        stock = without(self.pack, first + second + turned)
        return State(stock, (first, second), turned, trumps, attacker)

    def draw(self, state, cards):
        seat = state.drawing[0]
        self.say("{who} draws {n:card}.", who=seat, n=len(cards))
        state = with_hand(state, seat, state.hands[seat] + cards)
        stock, turned = without(state.stock, cards), without(state.turned, cards)
        return refilling(state._replace(stock=stock, turned=turned), state.drawing)

    def moves(self, state):
        seat = self.turn(state)
        hand = state.hands[seat]
        if seat != state.attacker:
            return [card for card in hand if beats(card, state.attacks[-1], state.trumps)] + [
                "take"
            ]
        if not state.attacks:
            return list(hand)
        ranks = {card.rank for card in state.attacks + state.defences}
        limit = min(6, len(state.hands[1 - seat]) + len(state.defences))
        return [card for card in hand if card.rank in ranks and len(state.attacks) < limit] + [
            "done"
        ]

    def apply(self, state, move):
        seat = self.turn(state)
        if move == "done":
            return self.end_bout(state)
        if move == "take":
            self.say("{who} gives up.", who=seat)
            return state._replace(taking=True)
        state = with_hand(state, seat, without(state.hands[seat], [move]))
        if seat == state.attacker:
            self.say("{who} attacks with {card}.", who=seat, card=move)
            return state._replace(attacks=(*state.attacks, move))
        self.say("{who} beats it with {card}.", who=seat, card=move)
        return state._replace(defences=(*state.defences, move))

    def end_bout(self, state):
        attacker, defender = state.attacker, 1 - state.attacker
        table = state.attacks + state.defences
        if state.taking:
            self.say("{who} picks up {cards}.", who=defender, cards=table)
            state = with_hand(state, defender, state.hands[defender] + table)
        else:
            self.say("{who} has beaten off the attack.", who=defender)
            state = state._replace(
                discards=tuple(sorted(state.discards + table)), attacker=defender
            )
        state = state._replace(attacks=(), defences=(), taking=False)
        return refilling(state, (attacker, defender))

    def result(self, state):
        if not any(state.hands):
            return tw.Result()
        return tw.Result(winners=(state.hands.index(()),))

    def why_not(self, view, text):
        if not view.attacks:
            return "Attack with a card from your hand."
        if self.turn(view) != view.attacker:
            return "Beat the card with a higher one of its suit or with a trump, or take it."
        return "Add only a rank that is on the table, up to six cards that can all be answered."

    def rollout_policy(self, seat):
        """Play the cheapest card, but add no trump to an attack while the stock lasts."""
        view = seat.view
        cards = [move for move in seat.moves if move not in ("take", "done")]
        if "done" in seat.moves and view.turned:
            cards = [card for card in cards if card.suit != view.trumps]
        return min(cards, key=lambda c: (c.suit == view.trumps, c.rank), default=seat.moves[-1])

    def draw_table(self, scene):
        scene.height, scene.backdrop = 640, CLOTH
        draw_piles(scene)
        draw_bout(scene)
        draw_far_hand(scene)
        draw_near_hand(scene)
        draw_names(scene)
        offer_moves(scene)


CLOTH = (
    tw.art.rect(0, 0, 640, 640, "#6d4526", rx=22)
    + tw.art.rect(10, 10, 620, 620, "#1f6b4d", rx=14, stroke="#17523b", stroke_width=4)
    + tw.art.rect(158, 152, 364, 268, "#17523b", rx=28, stroke="#f5c344", stroke_opacity=0.5)
)
STOCK, DISCARDS = (84, 270), (576, 286)


def put(scene, card, x, y, key="", **more):
    """A card that is face up is its own key, so it glides from place to place."""
    label = "" if card in (None, tw.HIDDEN) else card.spoken
    scene.add(key or str(card), tw.art.card(card), x, y, label=label, **more)


def write(scene, key, words, x, y):
    scene.add(key, tw.art.text(words, size=19, fill="white", fit=136), x, y, label=words)


def draw_piles(scene):
    view = scene.view
    for card in view.turned:
        put(scene, card, 84, 322, angle=180)
    for n in range(0, len(view.stock), 6):
        put(scene, None, STOCK[0], STOCK[1] - n / 2, f"stock {n}", angle=90)
    for n in range(0, len(view.discards), 4):
        put(scene, None, *DISCARDS, f"discards {n}", angle=n * 7 % 30 - 15, scale=0.8)
    left = len(view.stock + view.turned)
    write(scene, "left", f"{left} to draw" if left else "No stock", 84, 198)
    if view.trumps:
        write(scene, "trumps", f"Trumps: {view.trumps}", 84, 398)


def draw_bout(scene):
    for cards, shift, angle in (scene.view.attacks, 0, -4), (scene.view.defences, 28, 9):
        for n, card in enumerate(cards):
            x, y = 212 + 114 * (n % 3) + shift, 216 + 126 * (n // 3) + shift / 2
            put(scene, card, x, y, angle=angle, origin=(320, 90))


def draw_far_hand(scene):
    hand = scene.view.hands[1 - scene.anchor]
    for n, card in enumerate(hand):
        x = (n - (len(hand) - 1) / 2) * min(36, 500 / len(hand))
        key = f"far {n}" if card is tw.HIDDEN else ""
        put(scene, card, 320 + x, 98, key, scale=0.8, angle=-x / 40, origin=STOCK)


def draw_near_hand(scene):
    hand = scene.view.hands[scene.anchor]
    if tw.HIDDEN not in hand:  # an onlooker sees neither hand
        hand = sorted(hand, key=lambda card: card.suit == scene.view.trumps)
    rows = [hand[n : n + 12] for n in range(0, len(hand), 12)]
    for row, cards in enumerate(rows):
        for n, card in enumerate(cards):
            x = (n - (len(cards) - 1) / 2) * min(80, 560 / len(cards))
            y = 520 + 46 * row - 20 * len(rows) + x * x / 6000
            key = f"near {row} {n}" if card is tw.HIDDEN else ""
            put(scene, card, 320 + x, y, key, size=(72, 102), angle=x / 50, origin=STOCK)


def draw_names(scene):
    view = scene.view
    for seat, name in enumerate(scene.names):
        role = "attacker" if seat == view.attacker else "taking" if view.taking else "defender"
        scene.notes[seat] = f"cards: {len(view.hands[seat])}"
        words = f"{name}: {role}" if view.trumps and not scene.result else name
        plate = tw.art.rect(-120, -16, 240, 32, tw.art.seat_colour(seat), rx=16)
        plate += tw.art.text(words, size=19, fill="white", bold=True, fit=220)
        scene.add(f"name {seat}", plate, 320, 608 if seat == scene.anchor else 34, label=words)


def offer_moves(scene):
    for move in scene.moves:
        if move in scene.game.pack:
            scene.offer(move, str(move))
    if "take" in scene.moves:
        scene.prompt = "beat the card, or take it"
    elif "done" in scene.moves:
        scene.prompt = "add a card of a rank on the table, or press Done"
    else:
        scene.prompt = "attack with any card"
