"""The blocks of a lesson: experiments, questions and pools."""

from .block import Block, Workspace
from .experiment import Experiment, MysteryDie
from .pool import Pool
from .question import Question

__all__ = ["Block", "Experiment", "MysteryDie", "Pool", "Question", "Workspace"]
