"""What only a pass over a dump can tell of it. The store keeps that, so that every later run says the same."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import orjson

from ambigqa_evidence.wiki.store.database import Database

FINDINGS = b"findings"


@dataclass(frozen=True, slots=True)
class Findings:
    skipped: Mapping[str, int] = field(default_factory=dict)  # the records that the reader left out, by reason
    warnings: Sequence[str] = ()


def read_findings(database: Database) -> Findings:
    return Findings(**orjson.loads(database.get("state", FINDINGS) or b"{}"))


def add_findings(database: Database, found: Findings) -> None:
    if found.skipped or found.warnings:
        known = read_findings(database)
        skipped = dict(sorted((Counter(known.skipped) + Counter(found.skipped)).items()))
        database.put("state", [(FINDINGS, orjson.dumps(Findings(skipped, [*known.warnings, *found.warnings])))])
