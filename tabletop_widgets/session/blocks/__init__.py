"""The blocks of a lesson: experiments, questions, pools and samplers."""

from .block import Block, Workspace
from .experiment import Experiment, MysteryDie
from .pool import Pool
from .question import Question
from .sampler import Sampler

__all__ = ["Block", "Experiment", "MysteryDie", "Pool", "Question", "Sampler", "Workspace"]
