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
    "remark": "remark|remarks|note|notes|comment|comments|score|total points|примітка",
    "group": "class|group|клас|класс",
    # What a form adds to each reply.
    "time": "timestamp|time stamp|time|date|datetime|date and time|start time|completion time"
    "|submitted|submitted at|last modified time|horodateur|zeitstempel|marca temporal"
    "|позначка часу|дата|отметка времени",
    "address": "email|e mail|email address|username|id|nr|number|student id|student number|номер",
}
_TOTAL = re.compile(r"\b(?:sub)?(?:totals?|totale|gesamt|разом|всього|усього|итого|всего)\b|^σ$")
_SUMS = re.compile("sum|all|class|whole class|everyone|trials|summe|somme|suma|сума|сумма")
# Figures that are worked out from counts, and the words that may go with them in a label.
_DERIVED = re.compile(
    r"%|means?|averages?|avg|median|mode|maximum|minimum|highest|lowest|sd|stdev|deviation|variance"
    r"|expected|expectation|theory|theoretical|predicted|exact|simulation|simulated|cumulative"
    r"|percent(?:ages?)?|pct|shares?|proportions?|relative|probability|ratio|differences?|diff|error"
    r"|example|приклад|зразок|пример|образец"
    r"|moyennes?|pourcentages?|attendus?|théoriques?|écarts?|promedio|porcentajes?|esperad[oa]s?"
    r"|diferencia|percentuale|attes[oi]|mittelwert|durchschnitt|prozent|anteil|erwartet|differenz"
    r"|abweichung|gemiddelde|verwacht|procent|średnia|oczekiwan[aey]|różnica"
    r"|середн(?:є|я|ій)|відсот(?:ок|ки|ків|ках)|частка|відносна|очікуван\w+|теоретичн\w+|різниця"
    r"|відхилення|[ій]мовірність|средн(?:ее|яя|ий)|процент(?:ы|ов|ах)?|доля|относительная"
    r"|ожида\w+|теоретическ\w+|разница|разность|отклонение|вероятность"
)
_FILLERS = re.compile(
    r"\d+\w?|in|en|as|an?|of|the|per|for|from|to|all|our|whole|class|total|counts?|frequenc(?:y|ies)"
    r"|freq|numbers?|values?|results?|students?|pupils?|standard|observed|throws|rolls|trials"
    r"|[ву]|по|клас+[ауі]?|частота|значення|значение|кількість|количество"
)
_NTH_THROW = re.compile(r"(?:throw|roll|toss|trial|try|go|кидок|бросок) ?\d+")
# Any of these might be an outcome or a name, so each is known only where it could be neither.
_ASIDES = re.compile(
    r"year(?: group)?|form|set|period|table|team|pair|seat|age|marks?|grade|.+ so far"
    r"|рік|вік|група|парта|варіант|оцінка|бали?|год|возраст|группа|вариант|оценка|баллы?"
)
_TRIALS = re.compile(
    r"(?:(?:number|no) of )?(?:throws|rolls|tosses|flips|spins|trials|tries|attempts)"
    r"|(?:кількість |количество |число )?(?:кидків|підкидань|спроб|бросков|подбрасываний|попыток)"
)
_UNITS = re.compile(
    r"(?:in |[ву] )?(?:[cmk]?m|[km]?g|m?s|secs?|seconds|min|minutes|hours|years|ml|inches|°[cf]"
    r"|[смк]?м|[км]?г|м?с|сек|хв|мин|мл|роки|років|лет)\.?"
)
_MEASURES = re.compile("height|weight|mass|length|distance|зріст|вага|довжина|рост|вес|длина")
_TALLY_MARKS = re.compile("tall(?:y|ies)(?: marks)?|позначки|підрахунок|отметки|подсч[её]т")
_ABSENT = re.compile("abs|absent|away|ill|sick|n a|н|нб|н б|відсутн(?:ій|я)|отсутствует")
_ANSWERS = re.compile(
    "question answer verdict tries|запитання відповідь оцінка спроби|вопрос ответ оценка попытки"
)
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split("|")}
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}([T ,]+\d{1,2}:\d\d.*)?|\d{4}-\d\d-\d\dT.*")


def role_of(heading: str) -> str:
    """One of the keys above, "total", or "" for any other heading."""
    if heading.casefold() in ("#", "№", "no."):
        return "address"
    words = _plain(heading)
    if words not in _ROLES and row_kind(heading) == "derived":
        return "remark"
    return _ROLES.get(words) or ("total" if _TOTAL.search(words) or _SUMS.fullmatch(words) else "")


def heads_answers(cells: list[str]) -> bool:
    """Do they end as the headings of a sheet of answers in one of our own workbooks?"""
    return bool(_ANSWERS.fullmatch(" ".join(cells[-4:])))


def row_kind(label: str) -> str:
    """One of "total"; "maybe", as Sum is a name too; "derived", as a mean is; "hint", which
    has such a word among others; or "".
    """
    words = _plain(label)
    parts = [*words.split(), "%"] if "%" in label else words.split()
    if others := [part for part in parts if _DERIVED.fullmatch(part)]:
        is_plain = all(part in others or _FILLERS.fullmatch(part) for part in parts)
        return "derived" if is_plain else "hint"
    return "total" if _TOTAL.search(words) else "maybe" if _SUMS.fullmatch(words) else ""


def may_name_outcomes(heading: str) -> bool:
    """Two dice give a sum, and a game a score; but a sheet may use those words otherwise."""
    words = "sum|score|number|total|difference|highest|lowest|сума|сумма|різниця|разность"
    return _plain(heading) in words.split("|")


def is_unit(words: str) -> bool:
    return bool(_UNITS.fullmatch(words.strip(" )").casefold()))


def is_measure(heading: str) -> bool:
    """Is it such as "Height", "Span (cm)" or "Time, s"?"""
    name, *others = re.split("[,(]", heading)
    return bool(_MEASURES.fullmatch(_plain(name))) or any(map(is_unit, others))


def is_score(heading: str) -> bool:
    return _plain(heading) in ("sum", "score", "сума", "сумма")


def is_aside(heading: str) -> bool:
    """Is it a register's column, such as Year or Mark, or a running count?"""
    return bool(_ASIDES.fullmatch(_plain(heading)))


def counts_trials(heading: str) -> bool:
    return bool(_TRIALS.fullmatch(_plain(heading)))


def is_tally_marks(heading: str) -> bool:
    return bool(_TALLY_MARKS.fullmatch(_plain(heading)))


def says_absent(cell: str) -> bool:
    """Is it a dash, or a word for a student who was away?"""
    return cell in ("-", "–", "—") or bool(_ABSENT.fullmatch(_plain(cell)))


def is_throw(heading: str) -> bool:
    return is_nth_throw(f"{heading} 1")


def is_nth_throw(heading: str) -> bool:
    return bool(_NTH_THROW.fullmatch(_plain(heading)))


def _plain(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"['’ʼ]", "", heading.casefold())))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))
