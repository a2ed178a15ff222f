"""Rooms and the served lobby, on Tornado. `docs/rooms.md` says what they guard against."""
