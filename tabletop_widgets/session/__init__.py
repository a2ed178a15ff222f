"""A table or a classroom block with its clients. It knows no Jupyter and no network."""
