"""Run notebooks and store their outputs: python -m tools.refresh_notebooks NOTEBOOK...

A stored widget would read "model not found" until it is run, so only its text and its picture
are kept. Cells that are tagged `script` are also written to a .py file beside their notebook.
"""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET = "application/vnd.jupyter.widget-view+json"


def script_of(notebook):
    cells = (cell for cell in notebook["cells"] if "script" in cell["metadata"].get("tags", ()))
    return "\n\n".join("".join(cell["source"]) + "\n" for cell in cells)


def refresh(path):
    notebook = nbformat.read(path, 4)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TABLETOP_WIDGETS_HOME=home, PYTHONPATH=str(Path(__file__).parents[1]))
        os.environ["TQDM_DISABLE"] = "1"
        client = NotebookClient(notebook, record_timing=False)
        client.execute(cwd=home)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET, None)
    notebook.metadata.pop("widgets", None)  # without storing it, nbclient cannot run an Output
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)
    if script := script_of(notebook):
        Path(path).with_suffix(".py").write_text(script, encoding="utf-8")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        refresh(name)
