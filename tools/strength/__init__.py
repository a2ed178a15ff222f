"""How strong the bots are: python -m tools.strength [ID...]

Thinking is counted in steps, so each figure is the same on any machine, except where a rival is
given time. Each batch of games lists its `BOUTS`, the games where `LUCK` alone decides, and its
own `TARGETS`: by a game's id, a function that yields rows of (work, measured, target, met).
"""
