"""The blocks of a lesson: experiments, questions and pools."""

from .block import Block, Desk
from .experiment import Experiment, MysteryDie, mystery_trial
from .pool import Pool
from .question import Question

__all__ = ["Block", "Desk", "Experiment", "MysteryDie", "Pool", "Question", "mystery_trial"]
