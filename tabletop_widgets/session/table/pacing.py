"""How long a step stays on show. Pages animate by the same figures, which their frames carry."""

from tabletop_widgets.scene import Scene

from .schema import Pacing, Speed

PACING = Pacing(
    speeds={"slow": 1.7, "normal": 1.0, "fast": 0.45, "instant": 0.0},
    beat=620,
    glide=340,
    hop=130,
    tumble=450,
    longest_walk=3200,
)
THINKING = 0.9  # seconds, so that a bot has moved within one


def dwell(scene: Scene, speed: Speed) -> float:
    """The seconds that a scene's animations take, with a pause to take them in."""
    hops = max((len(item.get("via", ())) for item in scene.items), default=0)
    tumbles = any(item.get("effect") == "tumble" for item in scene.items)
    walk = min(PACING["longest_walk"], PACING["glide"] + PACING["hop"] * hops)
    motion = walk + (PACING["tumble"] if tumbles else 0)
    return PACING["speeds"][speed] * (motion + PACING["beat"] * scene.dwell) / 1000
