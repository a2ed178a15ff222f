"""The process that the lesson link starts. It serves a desk behind a Jupyter server's relay."""

import json
import os
import sys
from contextlib import suppress

from tabletop_widgets.engine import TabletopError

from . import classes
from .announcements import own_relay


def serve(lesson: str) -> None:
    """Print the path of the teacher's page, or else what is wrong, as JSON, which is ASCII.

    It serves until standard input gives a byte. If that only closes, Jupyter has crashed.
    """
    os.environ.pop("JUPYTERHUB_PUBLIC_URL", None)
    sys.path.append(os.getcwd())  # last, for a lesson that imports the teacher's own module
    answer, sys.stdout = sys.stdout, sys.stderr  # nobody reads the pipe after its first line
    try:
        desk = classes.open_desk(classes.plan_of(lesson), relay=own_relay())
    except TabletopError as error:
        print(json.dumps(str(error)), file=answer, flush=True)
        return
    print(json.dumps(classes.teachers_link(desk)), file=answer, flush=True)
    with suppress(KeyboardInterrupt):
        if not os.read(0, 1):
            desk.live.release()
            return
    desk.close(is_for_good=False)


if __name__ == "__main__":
    serve(sys.argv[1])
