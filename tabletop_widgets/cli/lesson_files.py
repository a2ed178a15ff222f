"""`--print` and `--copy`: write a lesson's papers, or its source, in the current folder."""

from pathlib import Path

from tabletop_widgets.engine import SetupError
from tabletop_widgets.teaching.lessons import paper
from tabletop_widgets.teaching.lessons.lesson import COURSE, Lesson


def write_papers(path: Path) -> None:
    lesson = Lesson(path)
    for is_key in False, True:
        _write(Path(paper.file_name(lesson, is_key)), paper.page(lesson, is_key), "w")


def write_source(path: Path) -> None:
    is_ours = COURSE in path.parents[:2]
    source = path if is_ours else COURSE.with_name("example.md")
    _write(Path(path.name) if is_ours else path, source.read_text(encoding="utf-8"), "x")


def _write(path: Path, text: str, mode: str) -> None:
    try:
        with path.open(mode, encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None
    print(f"Wrote {path}")
