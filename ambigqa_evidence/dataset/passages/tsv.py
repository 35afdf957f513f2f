"""Writing tab-separated rows, and noticing the cells that a spreadsheet would run as formulas."""

import re

TSV_HEADER = "id\ttext\ttitle\n"
# At a cell's start, quoted or not. A plain number with a sign, as many AmbigNQ ids are, is no formula.
# `re` skips ahead to one plain character many times faster than to either of two.
FORMULAS = [re.compile(start + r'"? *(?![-+][0-9.]+[\t\n])[-+=@＝＋－＠]') for start in "\t\n"]


def tsv_row(*cells: str) -> str:
    """Cells without tabs or line breaks, quoted as the csv module reads them."""
    return "\t".join(['"' + cell.replace('"', '""') + '"' if '"' in cell else cell for cell in cells]) + "\n"


def count_formulas(rows: str) -> int:
    lines = "\n" + rows
    return sum(len(formula.findall(lines)) for formula in FORMULAS)


def formula_warning(file: object, count: int) -> str:
    """The cells stay as they are, since any escape would become a word that retrievers read."""
    return (
        f"{file}: {count:,} {'cell starts' if count == 1 else 'cells start'} with =, +, - or @, which a "
        "spreadsheet would run as a formula; import the columns as text if you open it in one"
    )
