"""Small evidence on invented subjects, whose figures can be worked out by hand."""

from dataclasses import replace

from ambigqa_evidence.dataset.evidence import (
    Candidate,
    Miss,
    Provenance,
    ResolvedTitle,
    SkippedTitle,
    digest_of,
    encode_provenance,
    evidence_path,
    provenance_path,
)
from ambigqa_evidence.model import Annotation, Answer, Evidence, Question
from tests.evidence import write_evidence

MILL = "# Tarn Mill\n\nTarn Mill stands on the Vell.\n\n## History\n\nIt opened in 1871, and was sold to Inès Varro."
QUAY = "# Sable Quay\n\nThe quay has two wards.\n\n1. North Ward\n2. South Ward"
TABLE = "# Vell Weir\n\nKeepers\n\n| Year | Keeper |\n| --- | --- |\n| 1839 | |\n| 1840 | Ada Thorne |"


def single(*aliases):
    return Annotation((Answer(aliases),), single=True)


def multi(*answers):
    """Each answer is its aliases joined by "/", with its rewritten question after "=" if it has one."""
    parts = (answer.partition("=") for answer in answers)
    return Annotation(tuple(Answer(tuple(aliases.split("/")), rewrite or None) for aliases, _, rewrite in parts))


def evidence(identifier, text, annotations, *articles):
    return Evidence(Question(identifier, text, tuple(annotations)), articles, articles)


# Coverage 1/3, 1 and 0; bounds 1/2, 1 and 0. The first and the last are multi.
SAMPLE = (
    evidence(
        "-71",
        "When did Tarn Mill open?",
        [multi("1871=When did it first open?", "1904=When did it reopen?", "Ines Varro=Who reopened it?")],
        MILL,
        QUAY,
    ),
    evidence("72", "Which river runs by Tarn Mill?", [multi("Vell", "Osk"), single("the Vell")], MILL),
    evidence("73", "How many wards has Sable Quay?", [multi("2", "three")], QUAY),
)
MISSES = {
    "-71": (Miss(0, 1, "dropped_markup", "Tarn Mill"), Miss(0, 2, "other_spelling", "Tarn Mill")),
    "72": (Miss(0, 1, "nowhere", None),),
    "73": (Miss(0, 0, "page_not_in_dump", "Sable wards"), Miss(0, 1, "page_not_in_dump", "Sable wards")),
}
CANDIDATES = {
    MILL: Candidate("Tarn Mill", 1, 10, "clicked", "positive", 2.5, None, ()),
    QUAY: Candidate("Sable Quay", 2, 20, "seen", "negative", 0.75, 0.625, ()),
}


def write(folder, records=SAMPLE, name="dev"):
    path = evidence_path(folder, name)
    write_evidence(path, records)
    return path


SKIPPED = (SkippedTitle("Sable wards", "clicked", "not_in_dump"),)


def write_with_provenance(folder, skipped=SKIPPED):
    lines = (
        Provenance(
            each.question.id,
            digest_of(each),
            queries=("tarn mill opening",),
            articles=tuple(CANDIDATES[markdown] for markdown in each.markdown),
            other_candidates=(Candidate("Osk Weir", 3, 30, "seen", "negative", 0.25, 0.375, ()),),
            resolved=(ResolvedTitle("Old Tarn Mill", "clicked", "Tarn Mill"),),
            skipped=skipped,
            misses=MISSES[each.question.id],
        )
        for each in SAMPLE
    )
    path = write(folder)
    provenance_path(folder, "dev").write_bytes(b"".join(map(encode_provenance, lines)))
    return path


def without_answers(records=SAMPLE):
    return [replace(each, question=replace(each.question, annotations=())) for each in records]
