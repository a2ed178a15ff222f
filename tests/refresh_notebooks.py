"""Run notebooks and store their outputs: python -m tests.refresh_notebooks NOTEBOOK...

A stored widget would read "model not found" until it is run, so only its text and its picture
are kept.
"""

import base64
import io
import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

WIDGET = "application/vnd.jupyter.widget-view+json"


def with_a_palette(png):
    """A quarter of the size."""
    picture, small = Image.open(io.BytesIO(base64.b64decode(png))), io.BytesIO()
    picture.quantize(48).save(small, "png", optimize=True)
    return base64.b64encode(small.getvalue()).decode()


def refresh(path):
    notebook = nbformat.read(path, 4)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TABLETOP_WIDGETS_HOME=home, PYTHONPATH=str(Path(__file__).parents[1]))
        os.environ["TQDM_DISABLE"] = "1"
        client = NotebookClient(notebook, store_widget_state=False, record_timing=False)
        client.execute(cwd=home)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            if output.get("data", {}).pop(WIDGET, None) and "image/png" in output.data:
                output.data["image/png"] = with_a_palette(output.data["image/png"])
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        refresh(name)
