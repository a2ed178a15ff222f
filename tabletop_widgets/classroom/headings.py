"""The words by which a class file's columns and totals are known, in the languages we have met."""

import re

_WORDS = {
    "name": "name|names|student|students|student name|pupil|pupils|alias|nickname|player|who"
    "|full name|your name|first name|last name|surname"
    "|nom|prénom|élève|nombre|alumno|nome|schüler|vorname|naam"
    "|імя|учень|учні|прізвище|піб|имя|ученик|фамилия|фио",
    "experiment": "experiment|експеримент|эксперимент",
    "outcome": "outcome|результат|исход",
    "count": "count|frequency|кількість|количество",
    "remark": "remark|remarks|note|notes|comment|comments|class|group|score|total points"
    "|примітка|клас|класс",
    # What a form adds to each reply.
    "time": "timestamp|time stamp|time|date|datetime|date and time|start time|completion time"
    "|submitted|submitted at|last modified time|horodateur|zeitstempel|marca temporal"
    "|позначка часу|дата|отметка времени",
    "address": "email|e mail|email address|username|id|nr|number|student id|student number",
}
_TOTAL = re.compile(
    r"(?:\w+ )?(?:sub)?(?:totals?|totale|gesamt|разом|всього|усього|итого|всего)\b|σ$"
)
_SUMS = [
    "sum",
    "all",
    "class",
    "whole class",
    "everyone",
    "trials",
    "summe",
    "somme",
    "suma",
    "сума",
    "сумма",
]
_DERIVED = [
    "mean",
    "average",
    "median",
    "expected",
    "theory",
    "percent",
    "percentage",
    "share",
    "середнє",
    "среднее",
]
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split("|")}
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}([T ,]+\d{1,2}:\d\d.*)?|\d{4}-\d\d-\d\dT.*")


def role_of(heading: str) -> str:
    """One of the keys above, "total", or "" for any other heading."""
    if heading.casefold() in ("#", "№", "no."):
        return "address"
    words = _plain(heading)
    return _ROLES.get(words) or ("total" if _TOTAL.match(words) or words in _SUMS else "")


def row_kind(label: str) -> str:
    """One of "total", "maybe" (Sum is a name too), "derived" (as a mean is), or ""."""
    if _TOTAL.match(words := _plain(label)):
        return "total"
    return "maybe" if words in _SUMS else "derived" if words in _DERIVED else ""


def _plain(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’ʼ]", "", heading.casefold())))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))
