"""The teacher's desk: one address, and the classes that follow each other there."""
