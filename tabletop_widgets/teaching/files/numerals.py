"""Cells that hold numbers."""

import re


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\d[\d.,' ]*(?:[Ee][-+]\d+)?", cell))


def written_out(text: str) -> str:
    """`1.2E+01` as 12. `1.2E+03` stays, since digits may have been rounded away."""
    found = re.fullmatch(r"(\d)[.,]?(\d*)E\+?(\d{1,2})", text, re.I)
    if not found or len(found[2]) < (power := int(found[3])):
        return text
    return f"{found[1]}{found[2][:power]}.{found[2][power:].rstrip('0') or 0}"


def counts_up(cells: list[str]) -> bool:
    """Are they whole numbers that go up one by one, as outcomes and row numbers do?"""
    numbers = [int(cell) for cell in cells if re.fullmatch(r"-?[0-9]{1,9}", cell)]
    return bool(numbers) and numbers == list(range(numbers[0], numbers[0] + len(cells)))
