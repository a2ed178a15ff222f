"""Reading and writing class files."""
