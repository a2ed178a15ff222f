"""Keep the catalogues in step with the code: python -m tools.translations [CODE...]

It adds new messages, drops those that have gone, and lists what is missing or wrong.
"""

import ast
import json
import re
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

from babel.messages import Catalog, pofile

import tabletop_widgets as tw
from tabletop_widgets.games.catalogue import KINDS
from tabletop_widgets.i18n.catalogues import PAGE, languages, translations
from tabletop_widgets.i18n.languages import PAGE_TEMPLATES
from tabletop_widgets.i18n.message import CASE_MARK, CONTEXT
from tabletop_widgets.session.table.rules_panel import MARK, TEST

PACKAGE = Path(tw.__file__).parent
# Which arguments of a call are templates: their places, and their keywords.
CALLS = {
    "tr": ([0], []),
    "say": ([0], ["otherwise", "fades"]),
    "option": ([1], ["help"]),
    "Row": ([0, 4], ["help"]),
}
UNITS = "chip", "point"  # that `counted` is given in a variable
FIELD = re.compile(r"\{([\w.]*)(?:@(\w*))?(?:!c)?(?::([^{}]*))?\}")
NOUN = re.compile(r",?(?!(?:and|or)$)[^\W\d]")


def constants(node):
    if isinstance(node, ast.IfExp):
        return constants(node.body) + constants(node.orelse)
    if isinstance(node, ast.Tuple | ast.List):
        return [text for each in node.elts for text in constants(each)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def templates_of(node):
    if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in ("title", "summary"):
        return constants(node.value) * (node.col_offset == 4)
    if not (isinstance(node, ast.Call) and node.args):
        return []
    name = getattr(node.func, "attr", getattr(node.func, "id", ""))
    if name == "map" and ast.unparse(node.args[0]) == "tr":
        return constants(node.args[1])
    if name == "tr_as":
        return [CONTEXT.join(constants(each)[0] for each in node.args)]
    if name == "counted":
        return [f"{{number:{noun}}}" for noun in constants(node.args[1]) or UNITS]
    places, keywords = CALLS.get(name, ([], []))
    given = [node.args[n] for n in places if n < len(node.args)]
    given += [keyword.value for keyword in node.keywords if keyword.arg in keywords]
    return [text for each in given for text in constants(each)]


def sources():
    """Each template, and the file that it stands in."""
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in sorted(ast.walk(ast.parse(path.read_bytes())), key=_line):
            yield from ((template, path) for template in templates_of(node))
    for game in map(tw.game, tw.GAMES):
        path = Path(sys.modules[type(game).__module__].__file__)
        yield from ((template, path) for template in game.presets)
    for path in sorted(PACKAGE.glob("games/*/*/*.md")):
        lines = path.read_text(encoding="utf-8").splitlines()
        yield from ((TEST.sub("", line), path) for line in lines if not MARK.search(line))


def _line(node):
    return getattr(node, "lineno", 0)


def is_translatable(template):
    words, fields = FIELD.sub("", template), FIELD.findall(template)
    has_noun = any(NOUN.match(spec) for *_, spec in fields)
    return bool(re.search(r"[^\W_]|“", words) or has_noun or len(fields) > 1)


def domain_of(paths):
    """A game's own catalogue, unless something else says the same."""
    folders = {path.parts[:3] for path in paths}
    if len(folders) == 1 and len(paths[0].parts) > 3 and paths[0].parts[1] in KINDS:
        return f"games/{paths[0].parts[2]}"
    if all({"teaching", "blocks", "live"} & set(path.parts) for path in paths):
        return "classroom"
    return "games" if all(p.parts[0] in ("games", "parts") for p in paths) else "table"


@cache
def wanted():
    """For each catalogue, its templates with their files."""
    places, domains = defaultdict(dict), defaultdict(dict)
    for template, path in sources():
        places[template][path.relative_to(PACKAGE)] = None
    for template in filter(is_translatable, places):
        domains[domain_of(list(places[template]))][template] = list(places[template])
    return {**domains, PAGE: dict.fromkeys(json.loads(PAGE_TEMPLATES.read_bytes()), ())}


def catalogues(language):
    found = {}
    for path in sorted(language.folder.rglob("*.po")):
        with path.open("rb") as file:
            domain = path.relative_to(language.folder).with_suffix("").as_posix()
            found[domain] = {
                CONTEXT.join(filter(None, [m.context, m.id])): "" if m.fuzzy else m.string
                for m in pofile.read_po(file)
                if m.id
            }
    return found


def write(language, domain, texts):
    catalog = Catalog(language.code, header_comment="", fuzzy=False)
    for template, paths in wanted()[domain].items():
        places = [(path.as_posix(), None) for path in paths[:6]]
        context, _, english = template.rpartition(CONTEXT)
        catalog.add(english, texts.get(template, ""), places, context=context or None).flags.clear()
    body = "\n".join(pofile.generate_po(catalog, omit_header=True, width=0)).replace("\n\n", "\n")
    header = f'"Language: {language.code}\\n"\n"Content-Type: text/plain; charset=utf-8\\n"'
    (path := language.folder / f"{domain}.po").parent.mkdir(exist_ok=True)
    path.write_text(f'msgid ""\nmsgstr ""\n{header}\n\n{body.strip()}\n', encoding="utf-8")


def update(language):
    old = catalogues(language)
    known = {k: v for domain in old.keys() - {PAGE} for k, v in old[domain].items() if v}
    for domain in old.keys() - wanted().keys():
        (language.folder / f"{domain}.po").unlink()
    for domain in wanted():
        write(language, domain, old.get(PAGE, {}) if domain == PAGE else known)


def _stray_braces(text):
    return len(re.findall("[{}]", FIELD.sub("", text)))


def fault_in(language, template, text, domain=""):
    if not text:
        return "It is not translated."
    forms = text.split(CASE_MARK)
    if len(forms) > 1 and (len(forms) != len(language.cases) or domain == PAGE):
        return f"Give one form, or outside the page one for each of {language.cases}."
    for form in forms:
        fields = FIELD.findall(form)
        if {name for name, *_ in fields} != {name for name, *_ in FIELD.findall(template)}:
            return "Its fields differ from the English."
        if _stray_braces(form) > _stray_braces(template):
            return "A brace is not part of a field."
        if any(case not in ("", *language.cases) for _, case, _ in fields):
            return f"A case is one of {language.cases}."
        nouns = [spec for *_, spec in fields if NOUN.match(spec.removeprefix("~"))]
        if any(not 0 <= spec.count("/") + 1 - language.plurals <= 1 for spec in nouns):
            return f"A counted noun has {language.plurals} forms, and may have one for fractions."
    return ""


def faults(language):
    found = catalogues(language)
    for domain in sorted(found.keys() | wanted().keys()):
        texts, templates = found.get(domain, {}), wanted().get(domain, {})
        yield from (f"{domain}: {old!r} is stale." for old in texts.keys() - templates.keys())
        for template in templates:
            if fault := fault_in(language, template, texts.get(template), domain):
                yield f"{domain}: {template!r}: {fault}"


if __name__ == "__main__":
    for language in [languages()[code] for code in sys.argv[1:]] or translations():
        update(language)
        for fault in faults(language):
            print(language.code, fault)
