"""`download`: a whole Wikipedia, for `--dump`."""

from pathlib import Path
from typing import Annotated

import typer

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.shared import counted, printable

ContactOption = Annotated[
    str | None,
    typer.Option(
        "--contact",
        metavar="EMAIL",
        help="Your email address or web page, which Wikimedia requires. It goes into no file.",
        show_default="$AMBIGQA_EVIDENCE_CONTACT",
    ),
]


def download(
    wiki: Annotated[str, typer.Argument(metavar="WIKI", help="A language code or a database: en, simple, enwiki.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="The folder to fill.", show_default="the database's name"),
    ] = None,
    contact: ContactOption = None,
    date: Annotated[
        str | None,
        typer.Option("--date", metavar="YYYY-MM-01", help="The export's month.", show_default="the newest whole one"),
    ] = None,
    mirror: Annotated[
        str | None, typer.Option("--mirror", metavar="URL", help="An address to use in place of dumps.wikimedia.org.")
    ] = None,
) -> None:
    """Download a wiki's monthly export, into a folder that --dump takes. Run it again to resume.

    Example: ambigqa-evidence download simple -o simplewiki --contact you@example.org
    """
    from rich.filesize import decimal

    from ambigqa_evidence.wiki.live import download_wiki

    done = download_wiki(wiki, output, date=date, contact=contact, mirror=mirror, progress=TerminalProgress())
    parts = f"{counted(len(done.parts), 'part')} with {decimal(done.size)}"
    print(printable(f"{done.folder} holds {done.wiki} of {done.date}: {parts}, all checked. Give it as --dump."))
