"""`--site`: writes the games and the lessons as a static site."""

from pathlib import Path

from tabletop_widgets.engine import SetupError
from tabletop_widgets.site import build, lite
from tabletop_widgets.teaching.lessons.lesson import Lesson, all_editions

from . import notebooks
from .flags import Options


def write(folder: Path, options: Options) -> None:
    print("Running the lessons, which takes a minute or two.", flush=True)
    own = [Lesson(Path(name).expanduser().resolve()) for name in options.rest]
    has_lite = not options.no_lite and lite.is_installed()
    for_lite = notebooks.originals() if has_lite else None
    try:
        build.build(folder, [*own, *all_editions()], options.pyodide, for_lite, options.game_files)
    except OSError as error:
        raise SetupError(f"Cannot write the site to {folder}: {error.strerror}.") from None
    print(f"Wrote {folder}. To try it: python -m http.server -b localhost -d {folder}")
    if not (has_lite or options.no_lite):
        print("For the notebooks too, install this package with its extra `lite`.")
