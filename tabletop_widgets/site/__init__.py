"""The box as a static site: its builder, and the Python that runs in its web worker."""
