"""Evidence small enough to work out by hand, in passages of six words."""

import json

from ambigqa_evidence.dataset.evidence import evidence_path
from ambigqa_evidence.model import Annotation, Answer, Evidence, Question
from tests.evidence import write_evidence

LENGTH = 6
MILL = (
    '# Orlen Mill\n\nThe mill opened in May 1902.\n\nIts wheel is called\t"Old Tom".\n\n'
    "## Dates\n\nFrom 1902 until 1951 only.\n\nA flood shut it in 1951."
)
QUAY = '# The "Quay"\n\nBoats did open trade at Orlen.\n\nNothing else ever happened there since.'
WARD = "# North Ward\n\nIda Venn founded the ward alone."


def evidence(identifier, text, answers, *articles):
    annotations = (Annotation(tuple(Answer((answer,), text) for answer in answers)),) if answers else ()
    return Evidence(Question(identifier, text, annotations), articles, tuple(f"<h1>{each}" for each in articles))


OPENED = evidence("-1", "When did the mill open?", ["1902", "1951"], MILL, QUAY)
FOUNDED = evidence("2", "Who founded the ward?", ["Ida Venn"], WARD, QUAY)
UNANSWERED = evidence("3", "Who drew the map?", ["Zoë Marsh"], QUAY)


def saved(folder, *records, name="dev"):
    path = evidence_path(folder, name)
    write_evidence(path, records)
    return path


def json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
