"""Remake the lessons' notebooks: python -m tools.make_lessons [NUMBER|CODE...]"""

import sys
from pathlib import Path

import nbformat

from tabletop_widgets.teaching.lessons.editions import editions, map_page
from tabletop_widgets.teaching.lessons.lesson import COURSE, all_editions
from tools.refresh_notebooks import refresh

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
FOLDER = NOTEBOOKS / "lessons"


def folder_of(lesson):
    return NOTEBOOKS / lesson.path.parent.relative_to(COURSE) / "lessons"


if __name__ == "__main__":
    for lesson in all_editions():
        if {str(lesson.number), lesson.language.code} & {*sys.argv[1:]} or not sys.argv[1:]:
            (folder := folder_of(lesson)).joinpath("teacher").mkdir(parents=True, exist_ok=True)
            for path, notebook in editions(lesson).items():
                nbformat.write(notebook, folder / path)
                if lesson.path.parent == COURSE:  # a translation is stored unrun
                    refresh(folder / path)
                print(folder / path)
            nbformat.write(map_page(lesson.language), folder / "teacher" / "course.ipynb")
