import sys

import nbformat

from tests.refresh_notebooks import refresh

from .editions import FOLDER, lessons, map_page

for lesson in lessons():
    if str(lesson.number) in sys.argv[1:] or not sys.argv[1:]:
        for path, notebook in lesson.editions().items():
            path.parent.mkdir(parents=True, exist_ok=True)
            nbformat.write(notebook, path)
            refresh(path)
            print(path)
nbformat.write(map_page(), FOLDER / "teacher" / "course.ipynb")
