"""Reads a number as spreadsheets write it."""

import math
import re

from ambigqa_evidence.io import Record

GROUPED_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")  # 1,234 is also a decimal in much of the world
NUMBER = re.compile(r"(?P<digits>[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?)\s*(?P<percent>%?)", re.IGNORECASE)


def number_in(field: Record) -> float:
    """A finite number, from JSON or as a spreadsheet writes it."""
    written = str(field.value).strip().replace("−", "-")
    if GROUPED_THOUSANDS.fullmatch(written):
        raise field.error(f"the comma in {written} could mark decimals or thousands; write a point or nothing")
    if match := NUMBER.fullmatch(written):
        number = float(match["digits"].replace(",", ".")) / (100 if match["percent"] else 1)
        if math.isfinite(number):
            return number
    raise field.mistyped("a finite number")
