"""The command `tabletop-widgets`, which `docs/command.md` describes."""

import sys
from collections.abc import Sequence

from tabletop_widgets.engine import TabletopError

from . import flags


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command. With no `arguments`, it reads the command line."""
    try:
        _run(flags.parse(arguments))
    except TabletopError as error:
        sys.exit(str(error))
    return 0


def _run(options: flags.Options) -> None:
    """Each job is imported only if it is chosen, since each takes a second to load."""
    if options.site:
        from . import site

        site.write(options.site, options)
    elif options.lesson and (options.print or options.copy):
        from . import lesson_files

        (lesson_files.write_papers if options.print else lesson_files.write_source)(options.lesson)
    elif options.lobby or options.lesson:
        from . import serving

        serving.serve(options)
    else:
        from . import lab

        lab.launch(options)
