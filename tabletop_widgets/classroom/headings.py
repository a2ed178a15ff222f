"""The words by which a class file's columns and totals are known, in the languages we have met."""

import re

_WORDS = {
    "name": "name|names|student|students|student name|pupil|pupils|alias|nickname|player|who"
    "|full name|your name|first name|nom|prénom|élève|nombre|alumno|nome|schüler|vorname|naam"
    "|імя|учень|учні|прізвище|піб|имя|ученик|фамилия|фио",
    "experiment": "experiment|експеримент|эксперимент",
    "outcome": "outcome|результат|исход",
    "count": "count|frequency|кількість|количество",
    "total": "total|totals|grand total|class total|sum|trials|gesamt|summe|somme|suma|totale"
    "|разом|всього|усього|сума|итого|всего|сумма",
    "remark": "remark|remarks|note|notes|comment|comments|class|group|примітка|клас|класс",
    # What a form adds to each reply.
    "time": "timestamp|time stamp|time|date|datetime|date and time|start time|completion time"
    "|submitted|submitted at|last modified time|horodateur|zeitstempel|marca temporal"
    "|позначка часу|дата|отметка времени",
    "address": "email|e mail|email address|username|id|nr",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split("|")}
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}([T ,]+\d{1,2}:\d\d.*)?|\d{4}-\d\d-\d\dT.*")


def role_of(heading: str) -> str:
    """One of the keys above, or "" for any other heading."""
    if heading in ("#", "№"):
        return "address"
    words = re.sub(r"['’ʼ]", "", heading.casefold())
    return _ROLES.get(" ".join(re.findall(r"[^\W_]+", words)), "")


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))
