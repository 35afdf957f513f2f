"""A copy's folder tree: which files hold its records, and what their names and a manifest add."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from ambigqa_evidence.io import listed
from ambigqa_evidence.language import read_language
from ambigqa_evidence.wiki.dump.archives import ADVICE
from ambigqa_evidence.wiki.dump.completeness import COMPRESSION

DATA_NAME = re.compile(r"(?i)\.(jsonl?|ndjson|parquet|pq|tsv|csv|md|markdown)$|^(wiki)_[0-9]+$")
SAME_KIND = {"markdown": "md", "pq": "parquet", "ndjson": "jsonl", "json": "jsonl"}
# What BEIR, Hugging Face and we keep beside a copy.
COMPANION = re.compile(r"(?:^|/)(?:\.|__MACOSX/|qrels/|(?:queries|dataset_infos?|state|(?:\w+\.)?manifest)\.jsonl?$)")
ATLAS_INFOBOXES = "infobox.jsonl"
LANGUAGE_IN_NAME = re.compile(r"(?:[0-9]{8}\.|miracl-corpus-v[0-9.]+-)([a-z-]+)$|([a-z]{2,3})wiki(?:$|[-_.])")
ONE_OF_MANY = re.compile(r"(.*-)([0-9]{5})(-of-([0-9]{5})\..*)")
NUMBERED = re.compile(r"(wiki_|docs-|passages-)([0-9]{1,5})((?:\..*)?)")


def copy_files(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files of the kind that has the most bytes, and the other files that might have held records."""
    kinds: dict[str, list[Path]] = defaultdict(list)
    for file in folder.rglob("*"):
        found = DATA_NAME.search(COMPRESSION.sub("", file.name))
        if found and not COMPANION.search(COMPRESSION.sub("", file.relative_to(folder).as_posix())) and file.is_file():
            kind = (found[1] or found[2]).lower()
            kinds[ATLAS_INFOBOXES if file.name.startswith(ATLAS_INFOBOXES) else SAME_KIND.get(kind, kind)].append(file)
    if len(kinds) > 1:
        kinds["md"] = [file for file in kinds["md"] if file.stem.lower() != "readme"]

    def weight(kind: str) -> tuple[bool, int, str]:
        return kind != ATLAS_INFOBOXES, sum(file.stat().st_size for file in kinds[kind]), kind

    chosen = kinds.pop(max(kinds, key=weight)) if kinds else []
    return chosen, sorted(file for files in kinds.values() for file in files)


def folder_warnings(folder: Path, parts: Sequence[Path]) -> Iterator[str]:
    if unread := [file.relative_to(folder).as_posix() for file in copy_files(folder)[1]]:
        yield f"{folder} also holds {listed(unread)}, of another kind than {parts[0].name}; those are not read"
    lost = {folder / file["name"] for file in _manifest(folder).get("files", ())} | set(_numbered_siblings(parts))
    present = {part.with_name(COMPRESSION.sub("", part.name)) for part in parts}
    if names := sorted(path.relative_to(folder).as_posix() for path in lost - present):
        yield f"{folder} lacks {listed(names)}, as the other files there show, {ADVICE}"


def hinted_language(given: Path) -> str | None:
    """For records that name none: the language in our manifest, or in a name that the publisher chose."""
    for place in (given, given.parent, given.parent.parent):
        if language := _manifest(place).get("settings", {}).get("language"):
            return str(language)
    found = next(filter(None, map(LANGUAGE_IN_NAME.match, (given.name, given.parent.name))), None)
    return read_language(found[1] or found[2]) if found else None


def _manifest(folder: Path) -> dict[str, Any]:
    """That of a folder which `corpus` wrote."""
    with suppress(OSError, ValueError):
        manifest = orjson.loads((folder / "manifest.json").read_bytes())
        if isinstance(manifest, dict) and manifest.get("command") == "corpus":
            return manifest
    return {}


def _numbered_siblings(parts: Sequence[Path]) -> Iterator[Path]:
    """The files that the parts' numbers imply."""
    counts: dict[tuple[Path, str, int, str], int] = defaultdict(int)
    for part in parts:
        name = COMPRESSION.sub("", part.name)
        if found := ONE_OF_MANY.fullmatch(name):
            counts[part.parent, found[1], 5, found[3]] = int(found[4])
        elif found := NUMBERED.fullmatch(name):
            family = part.parent, found[1], {"wiki_": 2, "docs-": 1, "passages-": 5}[found[1]], found[3]
            counts[family] = max(counts[family], int(found[2]))
    for (parent, start, width, end), count in counts.items():
        yield from (parent / f"{start}{number:0{width}}{end}" for number in range(count))
