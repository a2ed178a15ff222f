"""Words that hint at what a column or a row is. Where they are unknown, the structure decides."""

import re

_WORDS = {
    "name": "name|names|student|students|student name|pupil|pupils|alias|nickname|player|who"
    "|full name|your name|first name|last name|surname"
    "|nom|prénom|élève|nombre|alumno|nome|schüler|vorname|naam"
    "|імя|учень|учні|прізвище|піб|имя|ученик|фамилия|фио",
    "experiment": "experiment|експеримент|эксперимент",
    "outcome": "outcome|outcomes|result|results|face|roll|throw|value|результат|исход|грань",
    "count": "count|counts|frequency|times|кількість|количество",
    "remark": "remark|remarks|note|notes|comment|comments|class|group|score|total points"
    "|примітка|клас|класс",
    # What a form adds to each reply.
    "time": "timestamp|time stamp|time|date|datetime|date and time|start time|completion time"
    "|submitted|submitted at|last modified time|horodateur|zeitstempel|marca temporal"
    "|позначка часу|дата|отметка времени",
    "address": "email|e mail|email address|username|id|nr|number|student id|student number",
}
_TOTAL = re.compile(r"\b(?:sub)?(?:totals?|totale|gesamt|разом|всього|усього|итого|всего)\b|^σ$")
_SUMS = re.compile("sum|all|class|whole class|everyone|trials|summe|somme|suma|сума|сумма")
_DERIVED = re.compile(
    r"\b(?:mean|average|median|expected|theory|theoretical|percent|percentage|середнє|среднее)\b"
    r"|^(?:share|exact|simulation)$"
)
_NTH_THROW = re.compile(r"(?:throw|roll|toss|trial|try|go|кидок|бросок) ?\d+")
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split("|")}
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}([T ,]+\d{1,2}:\d\d.*)?|\d{4}-\d\d-\d\dT.*")


def role_of(heading: str) -> str:
    """One of the keys above, "total", or "" for any other heading."""
    if heading.casefold() in ("#", "№", "no."):
        return "address"
    words = _plain(heading)
    if words in ("mean", "average", "median"):
        return "remark"
    return _ROLES.get(words) or ("total" if _TOTAL.search(words) or _SUMS.fullmatch(words) else "")


def row_kind(label: str) -> str:
    """One of "total", "maybe" (Sum is a name too), "derived" (as a mean is), or ""."""
    if _DERIVED.search(words := _plain(label)):
        return "derived"
    return "total" if _TOTAL.search(words) else "maybe" if _SUMS.fullmatch(words) else ""


def may_name_outcomes(heading: str) -> bool:
    """Two dice give a sum, and a game a score; but a sheet may use those words otherwise."""
    return _plain(heading) in ("sum", "score", "number", "total", "сума", "сумма")


def is_nth_throw(heading: str) -> bool:
    return bool(_NTH_THROW.fullmatch(_plain(heading)))


def _plain(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’ʼ]", "", heading.casefold())))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))
