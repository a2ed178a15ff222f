"""The keys of a class's blocks, which outlast an edit of the lesson and tell nothing of it."""

import hmac
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from secrets import token_hex

from tabletop_widgets.session.blocks import Block, Experiment, MysteryDie, Pool, Question, Sampler
from tabletop_widgets.session.blocks.block import id_for

from .plan import Plan
from .records import BlockIdentity, StoredClass

ALIKE = 0.9  # the share of two wordings that must agree, for one to be a correction of the other


def identify(plan: Plan, known: Sequence[BlockIdentity]) -> dict[int, BlockIdentity]:
    """Give each block of a lesson the key that it had among the `known`, or else a new one."""
    blocks = {n: block for n, block in enumerate(plan.templates) if isinstance(block, Block)}
    fresh = list(map(_identity, blocks.values()))
    keys = _inherited_keys(known, fresh)
    identities = {
        number: replace(identity, key=keys.get(place, identity.key))
        for place, (number, identity) in enumerate(zip(blocks, fresh))
    }
    for number, block in blocks.items():
        if isinstance(block, Pool):
            source = identities[plan.number_of(block.experiment)].key
            identities[number] = replace(identities[number], source=source)
    return identities


def lesson_version(plan: Plan, identities: dict[int, BlockIdentity], secret: str) -> str:
    """A text that changes with what the pages show, and reveals none of that."""
    blocks = [(each.key, each.wording, each.answer) for each in identities.values()]
    content = json.dumps([plan.title, plan.up_to(None, True), blocks])
    return hmac.new(secret.encode(), content.encode(), "sha256").hexdigest()[:16]


def _identity(block: Block) -> BlockIdentity:
    kind = block.key.partition("/")[0]
    key = f"{kind}/{token_hex(8)}"
    if isinstance(block, Question):
        problem = block.problem
        form = id_for(kind, problem.choices, problem.is_several, problem.is_written)
        return BlockIdentity(key, block.key, form, problem.prompt, str(problem.answer))
    if isinstance(block, Sampler):
        return BlockIdentity(key, block.key, block.key, block.setup.title)
    experiment = block.experiment if isinstance(block, Pool) else block
    assert isinstance(experiment, Experiment)
    trial = experiment.trial
    chances = [] if trial.exact.trials else [(o, f"{float(p):.6g}") for o, p in trial.exact.items()]
    # A result code, and so a stored tally, fits only an experiment with the same title.
    form = id_for(kind, trial.title, isinstance(experiment, MysteryDie), sorted(chances))
    return BlockIdentity(key, block.key, form, trial.title)


def _inherited_keys(old: Sequence[BlockIdentity], new: Sequence[BlockIdentity]) -> dict[int, str]:
    """The old key of each new block that has one, by its place.

    The two are aligned first, so that blocks with one wording are told apart by their neighbours.
    """
    looks = ([(each.form, each.wording, each.answer) for each in side] for side in (old, new))
    runs = SequenceMatcher(None, next(looks), next(looks), autojunk=False).get_matching_blocks()
    keys = {run.b + n: old[run.a + n].key for run in runs for n in range(run.size)}
    for is_same in _is_moved, _is_corrected:
        for place, block in enumerate(new):
            free = (each for each in old if each.key not in keys.values())
            same = (each for each in free if each.form == block.form and is_same(each, block))
            if place not in keys and (found := next(same, None)):
                keys[place] = found.key
    return keys


def _is_moved(old: BlockIdentity, new: BlockIdentity) -> bool:
    """Has it the same `id:`, or else the same wording and answer?"""
    return old.lesson_key == new.lesson_key


def _is_corrected(old: BlockIdentity, new: BlockIdentity) -> bool:
    """Does it differ only in its answer, or only by a few letters?"""
    if old.wording == new.wording:
        return True
    has_same_numbers = re.findall(r"\d+", old.wording) == re.findall(r"\d+", new.wording)
    likeness = SequenceMatcher(None, old.wording, new.wording, autojunk=False)
    return old.answer == new.answer and has_same_numbers and likeness.ratio() >= ALIKE


def follow_sections(stored: StoredClass, headings: list[str]) -> None:
    """Keep each person, and the hold, at the section that they had in the lesson's last version."""
    record = stored.record
    old, record.sections = record.sections, headings
    if record.held is not None and record.held < len(old):
        record.held = held_section(old, record.held, headings)
    for person in stored.people:
        if person.work.section < len(old):
            person.work.section = _same_section(old, person.work.section, headings)


def held_section(old: list[str], held: int, new: list[str]) -> int:
    """Where to hold a class in an edited lesson, so that no more of it opens."""
    closed = [new.index(title) for title in {*old[held + 1 :]} - {*old[: held + 1]} if title in new]
    return min(_same_section(old, held, new), min(closed, default=len(new)) - 1)


def _same_section(old: list[str], section: int, new: list[str]) -> int:
    is_known = old[section] in new and old.count(old[section]) == 1
    return new.index(old[section]) if is_known else min(section, len(new) - 1)
