"""The English handlers' tables: units, signs, names and labels. Each is read when a page first needs it."""

from pathlib import Path


def read_table(name: str) -> list[list[str]]:
    """The rows of a file whose cells are divided by `|`, without blank lines and `# ` comments."""
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [[cell.strip() for cell in line.split("|")] for line in lines if line and not line.startswith("# ")]
