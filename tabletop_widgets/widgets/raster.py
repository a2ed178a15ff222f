"""A picture for readers with no kernel. It is PNG, since an untrusted notebook shows no SVG."""

import base64
import io
from importlib.util import find_spec
from pathlib import Path

WIDTH = 480
FAMILY = "DejaVu Sans"


def png(svg: str) -> str:
    """Render SVG as PNG, in base 64. Matplotlib's fonts spare a slow search for the machine's."""
    import resvg_py

    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    folder = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
    raw = resvg_py.svg_to_bytes(
        svg_string=svg,
        width=WIDTH,
        skip_system_fonts=True,
        font_files=[str(folder / name) for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")],
        font_family=FAMILY,
        sans_serif_family=FAMILY,
    )
    return base64.b64encode(_with_a_palette(bytes(raw))).decode()


def _with_a_palette(raw: bytes) -> bytes:
    """Reduce a picture to 256 colours, and so to a third of its size."""
    from PIL import Image

    picture = Image.open(io.BytesIO(raw))
    if picture.getcolors(256):  # a plain chart is small already, and would only lose shades
        return raw
    picture.quantize().save(small := io.BytesIO(), "png")
    return small.getvalue()
