"""Questions: reading a student's reply, and marking it."""
