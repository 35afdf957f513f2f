"""AmbigNQ's fields, to and from `Question`, in the native layout and in Hugging Face's."""

from dataclasses import replace
from typing import Any

from ambigqa_evidence.io import Record, shown
from ambigqa_evidence.model import Annotation, Answer, Log, Question, Search, SearchResult

SINGLE, MULTIPLE = "singleAnswer", "multipleQAs"


def parse_text(field: Record) -> str:
    if not field.text().strip():
        raise field.error("the question is empty; write it, or remove the record")
    return field.text()


def parse_annotations(record: Record) -> tuple[Annotation, ...]:
    field = record.optional("annotations")
    return () if field is None else tuple(map(_annotation, objects_in(field)))


def parse_aliases(field: Record) -> tuple[str, ...]:
    aliases = field.labels()
    if not aliases:
        raise field.error("the answer has no spelling; give at least one")
    return aliases


def parse_log(record: Record) -> Log | None:
    clicked, searches = record.optional("viewed_doc_titles"), record.optional("used_queries")
    if clicked is None and searches is None:
        return None
    return Log(clicked.labels() if clicked else (), tuple(map(_search, objects_in(searches))) if searches else ())


def question_fields(question: Question) -> dict[str, Any]:
    """The id, the text and, if there are any, the annotations."""
    fields: dict[str, Any] = {"id": question.id, "question": question.text}
    if question.annotations:
        fields["annotations"] = [_annotation_fields(annotation) for annotation in question.annotations]
    return fields


def add_unique_id(identifier: str, record: Record, places: dict[str, str]) -> None:
    """Record where an id stands in its file, and refuse one that stood there before."""
    if identifier in places:
        raise record.error(f"the id {shown(identifier)} is repeated from {places[identifier]}; keep one of the two")
    places[identifier] = record.place or record.trail


def _annotation_fields(annotation: Annotation) -> dict[str, Any]:
    if annotation.single:
        return {"type": SINGLE, "answer": [alias for answer in annotation.answers for alias in answer.aliases]}
    pairs = [{"question": answer.question or "", "answer": list(answer.aliases)} for answer in annotation.answers]
    return {"type": MULTIPLE, "qaPairs": pairs}


def _annotation(record: Record) -> Annotation:
    kind = record.field("type")
    if kind.value == SINGLE:
        paired = record.get("qaPairs") if record.get("answer") is None else None  # as the Parquet export has it
        holder = next(iter(objects_in(paired)), record) if paired else record
        return Annotation((Answer(parse_aliases(holder.field("answer"))),), single=True)
    if kind.value != MULTIPLE:
        raise kind.mistyped(f'"{SINGLE}" or "{MULTIPLE}"')
    pairs = record.field("qaPairs")
    answers = tuple(
        Answer(parse_aliases(pair.field("answer")), pair.field("question").text() or None) for pair in objects_in(pairs)
    )
    if not answers:
        raise pairs.error("the annotation has no pair; add one, or remove the annotation")
    return Annotation(answers)


def _search(record: Record) -> Search:
    results = (
        SearchResult(result.field("title").label(), _optional_text(result, "snippet"))
        for result in objects_in(record.field("results"))
    )
    return Search(_optional_text(record, "query"), tuple(results))


def _optional_text(record: Record, name: str) -> str:
    field = record.get(name)
    return field.label() if field else ""


def objects_in(field: Record) -> list[Record]:
    """A list of objects, which Hugging Face writes as an object of parallel lists."""
    if not isinstance(field.value, dict):
        return field.elements()
    columns = field.value.values()
    if field.value and all(map(str.isdecimal, field.value)):  # TensorFlow Datasets numbers the entries
        return [entry for _, entry in field.entries()]
    if not all(isinstance(column, list) for column in columns):
        raise field.mistyped("a list")
    if len({len(column) for column in columns}) > 1:
        raise field.error("its parallel lists differ in length; give each one value for every entry")
    rows = [dict(zip(field.value, row, strict=True)) for row in zip(*columns, strict=True)]
    return replace(field, value=rows).elements()
