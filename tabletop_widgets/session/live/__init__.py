"""A live class: one lesson, a teacher, and students on their own devices."""
