"""Ludo: race horses round a ring, and up a ladder to the centre.

Each player counts squares from their own start, which is 1. The ring's last square is the foot of
their ladder, and the steps and the centre carry on from there.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Move, Result, option
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.seats import put

STABLE, START = 0, 1
ENTER, FINISH, SPARE = Move("enter"), Move("finish"), Move("spare")
ONE_DIE, TWO_DICE = Dice(1), Dice(2)

Team = tuple[int, ...]  # the squares of one player's horses, sorted, since they are all alike
Horses = tuple[Team, ...]
Rivals = dict[int, tuple[int, int]]  # a square as the mover counts: whose horse, and as they count


class State(NamedTuple):
    horses: Horses  # each seat's squares, counted from its own start; 0 is the stable
    seat: int
    dice: tuple[int, ...] = ()  # thrown, and still to be used
    again: bool = False  # the throw showed a 6
    tired: int | None = None  # in Express, the square of the horse that has used the other die
    sending: bool = False  # in Express, a double 6 is choosing its victim


class Ride(NamedTuple):
    """One horse's move: out to `far`, and if it bounces there, back to `end`."""

    began: int
    far: int
    end: int
    pips: int


class Ludo(Game[State, Move]):
    id = "ludo"
    title = "Ludo"
    other_names = tr("Parcheesi, Pachisi, Little Horses, Petits Chevaux")
    booklet_title = "Гра Лудо"
    summary = "Ride your horses round the cross and up the ladder. No overtaking!"
    minutes = 30
    players = 4
    player_counts = range(1, 5)
    presets = {"short": {"horses": 1, "ring": 32}}

    horses = option(2, "Horses for each player", range(1, 5))
    ring = option(56, "Squares in the ring; a smaller one has shorter ladders", range(24, 57, 8))

    def prepare(self) -> None:
        self.steps = self.ring // 8 - 1  # as many as fit in an arm of the cross
        self.centre = self.ring + self.steps + 1
        self.arms = (0, 2) if self.players == 2 else tuple(range(self.players))

    def start(self) -> State:
        return State(((STABLE,) * self.horses,) * self.players, 0)

    def turn(self, state: State) -> int:
        if state.dice:
            return state.seat
        return OVER if state.horses[state.seat][0] == self.centre else CHANCE

    def thrower(self, state: State) -> int:
        return state.seat

    def chance(self, state: State) -> Dice:
        return ONE_DIE

    def resolve(self, state: State, dice: tuple[int, ...]) -> State:
        self.say("{who} throws {dice}.", who=state.seat, dice=dice)
        return self.go_on(State(state.horses, state.seat, dice, 6 in dice))

    def go_on(self, state: State) -> State:
        """Wait for a move if there is one, or else for the next throw."""
        horses, seat, dice, again, _, _ = state
        if horses[seat][0] == self.centre:
            return State(horses, seat)
        if dice:
            if self.rides(state):
                return state
            self.say("{who} cannot use the {unused}.", who=seat, unused=dice)
        if again:
            self.say("A 6 earns {who} another throw.", who=seat)
        return State(horses, seat if again else (seat + 1) % self.players)

    def rivals(self, horses: Horses, seat: int) -> Rivals:
        """The opposing horses on the ring."""
        ring, arms, found = self.ring, self.arms, {}
        for other, team in enumerate(horses):
            if other != seat:
                lead = (arms[other] - arms[seat]) * ring // 4
                for square in team:
                    if START <= square <= ring:
                        found[(square + lead - 1) % ring + 1] = other, square
        return found

    def needs(self, square: int) -> int | None:
        """The only number that moves a horse on from the stable, the foot or a step."""
        if square >= self.ring:
            return square - self.ring + 1 if square < self.centre - 1 else 6
        return 6 if square == STABLE else None

    def ride(self, team: Team, began: int, pips: int, blockers: Team = ()) -> Ride | None:
        """Where a number takes a horse, if that is legal."""
        ride = self.path(began, pips, blockers)
        return ride if ride and (ride.end not in team or ride.end == self.centre) else None

    def path(self, began: int, pips: int, blockers: Team) -> Ride | None:
        """The same, whatever stands where it ends."""
        if START <= began < self.ring:
            far = min(began + pips, self.ring)
            for square in blockers:
                if began < square < far:
                    far = square
            end = 2 * far - began - pips
            if end < began and (end < START or any(end < square < began for square in blockers)):
                return None
        elif began != self.centre and pips == self.needs(began):
            far = end = began + 1
        else:
            return None
        return Ride(began, far, end, pips)

    def rides(self, state: State) -> list[Ride]:
        team, (pips,) = state.horses[state.seat], state.dice
        blockers = (*team, *self.rivals(state.horses, state.seat))
        rides = [self.ride(team, began, pips, blockers) for began in dict.fromkeys(team)]
        return [ride for ride in rides if ride]

    @lru_cache(10_000)  # noqa: B019 (a game is small, and the cache is bounded)
    def move_of(self, ride: Ride) -> Move:
        if ride.began >= self.ring:
            return FINISH if ride.end == self.centre else Move("climb", ride.pips)
        return ENTER if ride.began == STABLE else Move("move", ride.began, "by", ride.pips)

    def moves(self, state: State) -> list[Move]:
        return list(map(self.move_of, self.rides(state)))

    def ride_of(self, state: State, move: Move) -> Ride:
        return next(ride for ride in self.rides(state) if self.move_of(ride) == move)

    def apply(self, state: State, move: Move) -> State:
        horses, seat, ride = state.horses, state.seat, self.ride_of(state, move)
        horses = self.ridden(horses, seat, ride, self.rivals(horses, seat))
        return self.go_on(State(horses, seat, (), state.again))

    def ridden(self, horses: Horses, seat: int, ride: Ride, rivals: Rivals) -> Horses:
        if self.telling:
            self.tell(seat, ride)
        if victim := rivals.get(ride.end):
            horses = self.stabled(horses, *victim)
        return put(horses, seat, moved(horses[seat], ride.began, ride.end))

    def stabled(self, horses: Horses, seat: int, square: int) -> Horses:
        self.say(
            "A horse of {who} goes back to its stable.",
            who=seat,
            route=(square, STABLE),
            kind="hit",
        )
        return put(horses, seat, moved(horses[seat], square, STABLE))

    def tell(self, seat: int, ride: Ride) -> None:
        began, far, end, _ = ride
        counts = {"on": far - began, "back": far - end, "step": end - self.ring}
        say = partial(self.say, who=seat, route=(began, far, end), **counts)
        if began == STABLE:
            say("{who} brings a horse out.")
        elif end == self.centre:
            say("{who} brings a horse to the centre!")
        elif end > self.ring:
            say("{who} climbs to step {step}.")
        elif end == self.ring:
            say("{who} rides to the foot of the ladder.", kind="foot")
        elif end == far:
            say("{who} rides {on:square}.")
        elif far == self.ring:
            say("{who} overshoots the foot of the ladder: {on} on, and {back} back.", kind="foot")
        else:
            say("{who} bumps into a horse: {on} on, and {back} back.", kind="bump")

    def result(self, state: State) -> Result:
        return Result(winners=(state.seat,))

    def why_not(self, view: State, text: str) -> str | None:
        words, team = text.split(), view.horses[view.seat]
        number = int(words[1]) if words[1:] and words[1].isdecimal() else 0
        squares = {"enter": STABLE, "move": number, "climb": self.ring + number - 1}
        square = (squares | {"finish": self.centre - 1}).get(words[0])
        if square is None:
            return None
        return self.why_stuck(view, square) if square in team else tr("You have no horse there.")

    def why_stuck(self, view: State, square: int) -> str:
        """The rule that keeps the mover's horse on this square from going as asked."""
        if square == self.centre:
            return tr("That horse has finished.")
        if (needed := self.needs(square)) is None:
            return tr(
                "A horse goes as far as the die says. It may not end where it began or on your own "
                "horse, nor back up past a horse or behind its start."
            )
        if needed in view.dice:
            return tr("Your own horse is in the way.")
        if square == STABLE:
            return tr("That horse needs a {n} to leave the stable.", n=needed)
        return tr("That horse needs a {n} to climb.", n=needed)


def moved(team: Team, began: int, end: int) -> Team:
    return tuple(sorted(put(team, team.index(began), end)))


class LudoExpress(Ludo):
    id = "ludo_express"
    title = "Ludo Express"
    other_names = tr("Parcheesi")
    booklet_title = "Лудо. Експрес-гра"
    summary = "Ludo with two dice, where horses overtake and push their rivals back."
    minutes = 20
    player_counts = range(2, 5)

    push = option(3, "Squares that a passed horse goes back", range(7))

    @lru_cache(10_000)  # noqa: B019
    def path(self, began: int, pips: int, blockers: Team) -> Ride | None:
        """Nothing blocks a horse here, so there are few paths."""
        return super().path(began, pips, blockers)

    def chance(self, state: State) -> Dice:
        return TWO_DICE

    def resolve(self, state: State, dice: tuple[int, ...]) -> State:
        if dice == (6, 6) and self.rivals(state.horses, state.seat):
            facts = {"who": state.seat, "dice": dice}
            self.say("{who} throws {dice}, and may send a horse to its stable.", **facts)
            return State(state.horses, state.seat, dice, again=True, sending=True)
        return super().resolve(state, dice)

    def rides(self, state: State) -> list[Ride]:
        return list(self.choices(state.horses[state.seat], state.dice, state.tired).values())

    def ride_of(self, state: State, move: Move) -> Ride:
        return self.choices(state.horses[state.seat], state.dice, state.tired)[move]

    @lru_cache(10_000)  # noqa: B019
    def choices(self, team: Team, dice: tuple[int, ...], tired: int | None) -> dict[Move, Ride]:
        """Horses overtake here, so the rivals' places do not matter."""
        return {self.move_of(ride): ride for ride in self.rides_of(team, dice, tired)}

    def rides_of(self, team: Team, dice: tuple[int, ...], tired: int | None) -> list[Ride]:
        """Those that use both dice, or leave a use for the other; failing that, any."""
        singles = [ride for die in dict.fromkeys(dice) for ride in self.by(team, die, tired)]
        if len(dice) == 1:
            return singles
        total = sum(dice)
        sums = [ride for ride in self.by(team, total) if self.needs(ride.began) is None]
        splits = [
            ride
            for ride in singles
            if any(self.by(moved(team, ride.began, ride.end), total - ride.pips, ride.end))
        ]
        return splits + sums or singles

    def by(self, team: Team, pips: int, tired: int | None = None) -> Iterator[Ride]:
        for began in dict.fromkeys(team):
            if began != tired and (ride := self.ride(team, began, pips)):
                yield ride

    def moves(self, state: State) -> list[Move]:
        if not state.sending:
            return list(self.choices(state.horses[state.seat], state.dice, state.tired))
        victims = self.rivals(state.horses, state.seat).values()
        return [*(Move("send", seat + 1, square) for seat, square in victims), SPARE]

    def apply(self, state: State, move: Move) -> State:
        horses, seat, dice, again, _, sending = state
        if sending:
            if move == SPARE:
                self.say("{who} spares them all.", who=seat)
            else:
                horses = self.stabled(horses, move[1] - 1, move[2])
            return self.go_on(State(horses, seat, dice, again))
        ride, rivals = self.ride_of(state, move), self.rivals(horses, seat)
        horses = self.ridden(horses, seat, ride, rivals)
        for square in range(ride.began + 1, ride.far):
            if square in rivals and square != ride.end:  # one that is hit has gone already
                horses = self.pushed(horses, *rivals[square])
        left = sum(dice) - ride.pips
        return self.go_on(State(horses, seat, (left,) if left else (), again, ride.end))

    def pushed(self, horses: Horses, seat: int, square: int) -> Horses:
        taken = {*horses[seat], *self.rivals(horses, seat)} - {square}
        behind = range(max(square - self.push, START), STABLE, -1)
        end = next((free for free in behind if free not in taken), square)
        if end == square:
            return horses
        facts = {"who": seat, "back": square - end, "route": (square, square, end)}
        self.say("A horse of {who} is passed, and goes back {back:square}.", **facts)
        return put(horses, seat, moved(horses[seat], square, end))

    def why_not(self, view: State, text: str) -> str | None:
        if view.sending:
            return tr("First send an opposing horse on the ring to its stable, or spare them all.")
        return super().why_not(view, text)

    def why_stuck(self, view: State, square: int) -> str:
        team = view.horses[view.seat]
        if square == view.tired:
            return tr("That horse has moved. The other die is for a different horse.")
        if any(self.ride(team, square, pips) for pips in view.dice):
            return tr("Use both dice if you can: their sum for one horse, or one each for two.")
        if self.needs(square) is None:
            return tr("A horse may not end where it began, or on your own horse.")
        return super().why_stuck(view, square)
