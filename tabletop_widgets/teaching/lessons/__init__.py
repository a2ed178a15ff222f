"""The lesson format, and the sources of the course."""
