"""The process that the lesson link starts. It serves one class behind a Jupyter server's relay."""

import json
import os
import sys
import threading

from tabletop_widgets.engine import TabletopError

from . import classes
from .announcements import own_relay


def serve(lesson: str) -> None:
    """Print the path of the teacher's page, or else what is wrong, as JSON, which is ASCII.

    The class is served until it ends, or until standard input closes.
    """
    os.environ.pop("JUPYTERHUB_PUBLIC_URL", None)
    sys.path.append(os.getcwd())  # last, for a lesson that imports the teacher's own module
    answer, sys.stdout = sys.stdout, sys.stderr  # nobody reads the pipe after its first line
    try:
        session = classes.open_class(classes.plan_of(lesson), relay=own_relay())
    except TabletopError as error:
        print(json.dumps(str(error)), file=answer, flush=True)
        return
    print(json.dumps(classes.teachers_link(session)), file=answer, flush=True)
    pipe = threading.Thread(target=os.read, args=(0, 1), daemon=True)
    pipe.start()
    classes.wait(session, until=lambda: not pipe.is_alive())


if __name__ == "__main__":
    serve(sys.argv[1])
