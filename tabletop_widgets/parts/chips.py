"""Chips and pots. A pot is one more place in the tuple, so that none is ever made or lost."""

Chips = tuple[int, ...]


def pay(chips: Chips, payer: int, payee: int, amount: int) -> Chips:
    """Move chips from one place to another, as far as the payer's go."""
    after, paid = list(chips), min(amount, chips[payer])
    after[payer] -= paid
    after[payee] += paid
    return tuple(after)
