"""Remake the lessons' notebooks from their sources: python -m tests.make_lessons [NUMBER...]"""

import sys
from pathlib import Path

import nbformat

from tabletop_widgets.lessons.editions import editions, map_page
from tabletop_widgets.lessons.lesson import lessons
from tests.refresh_notebooks import refresh

FOLDER = Path(__file__).parents[1] / "notebooks" / "lessons"

if __name__ == "__main__":
    for lesson in lessons():
        if str(lesson.number) in sys.argv[1:] or not sys.argv[1:]:
            for path, notebook in editions(lesson).items():
                nbformat.write(notebook, FOLDER / path)
                refresh(FOLDER / path)
                print(path)
    nbformat.write(map_page(), FOLDER / "teacher" / "course.ipynb")
