"""`cache`: what the cache folder holds."""

from typing import Annotated

import typer

from ambigqa_evidence.cli.shared import CacheOption, print_table, printable
from ambigqa_evidence.errors import RunError
from ambigqa_evidence.options import choose

CLEARS = {"show": False, "clear": True}


def cache(
    action: Annotated[str, typer.Argument(metavar="[show|clear]", help="`clear` is the same as --clear.")] = "show",
    clear: Annotated[bool, typer.Option("--clear", help="Delete all that no run is using.")] = False,
    cache: CacheOption = None,
) -> None:
    """Show the stored dumps, downloads and unfinished builds, or delete them.

    Example: ambigqa-evidence cache --clear
    """
    from rich.filesize import decimal

    from ambigqa_evidence.runtime.cache import cache_folder, clear_cache, list_cache

    folder = cache_folder(cache)
    if choose("action", action, CLEARS) or clear:
        entries = clear_cache(folder)
        print(printable(f"Freed {decimal(sum(entry.size for entry in entries if not entry.in_use))} in {folder}"))
        if kept := [entry.name for entry in entries if entry.in_use]:
            raise RunError(printable(f"kept what a run is using ({', '.join(kept)}); clear again when it has ended"))
    elif entries := list_cache(folder):
        rows = [(entry.kind, entry.name, "in use" if entry.in_use else "", decimal(entry.size)) for entry in entries]
        total = ("total", "", "", decimal(sum(entry.size for entry in entries)))
        print_table(str(folder), ("kind", "name", "", "size"), [*rows, total], text_columns=3)
    else:
        print(printable(f"Nothing is stored in {folder}"))
