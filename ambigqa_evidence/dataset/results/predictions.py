"""A reader's output: AmbigQA's official object, records with ids, FiD's lines, and other tools' forms."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import orjson

from ambigqa_evidence.dataset.questions.fields import add_unique_id
from ambigqa_evidence.dataset.questions.layouts.answers import as_aliases
from ambigqa_evidence.dataset.questions.layouts.layout import ID_FIELDS
from ambigqa_evidence.errors import InputError, warn
from ambigqa_evidence.io import (
    PathLike,
    Record,
    atomic_output,
    column_name,
    is_parquet,
    listed,
    parse_records,
    parse_rows,
    read_chunks,
    read_parquet,
    shown,
    split_lines,
    starts_as_json,
    with_known_names,
    without_added_decimals,
)
from ambigqa_evidence.io.field_paths import find, find_all, leaves, unpacked
from ambigqa_evidence.model import GoldPage, Prediction

PREDICTION_FIELDS = (
    "prediction",
    "predictions",
    "pred",
    "predicted_answer",
    "predicted_answers",
    "prediction_text",
    "pred_answer",
    "model_answer",
    "generated_answer",
    "response",
    "output",
)
ANSWER_FIELDS = ("answer", "answers")  # taken for the prediction only where there is no other
QUESTION_FIELDS = ("question", "query", "question_text", "input")
KNOWN_FIELDS = (*ID_FIELDS, *QUESTION_FIELDS, *PREDICTION_FIELDS, *ANSWER_FIELDS)
GOLD_FIELDS = ("annotations", "articles_plain_text", "qa_pairs", "viewed_doc_titles")
NUMBERING = re.compile(r"[\W_]*\d+\W*$")  # the end of "prediction_2" or "answer_(2)"
# What a reader adds to its answer. Any other field beside `answer` may be the question, or the real prediction.
BESIDE_A_PREDICTION = re.compile(
    r"(.*_)?(id|idx|index|rank|scores?|prob(ability)?|confidence|logits?|start|end|title|context|passage)",
    re.IGNORECASE,
)
NOT_PREDICTIONS = (
    "these are questions, not predictions; check the order of the arguments, "
    'and give an object such as {"ID": ["an answer"]}'
)
# The official script refuses an empty list. No answer equals this, even after normalisation.
PLACEHOLDER = "[no answer found in the evidence]"


@dataclass(frozen=True, slots=True)
class SystemOutput:
    """What a system gave for each question, which it names by id or, without ids, by text."""

    answers: Mapping[str, tuple[Prediction, ...]]
    pages: Mapping[str, tuple[GoldPage, ...]] = field(default_factory=dict)  # the evidence that it names, best first
    questions: Mapping[str, str] = field(default_factory=dict)  # the text that it gives beside an id

    @property
    def has_rewrites(self) -> bool:
        return any(item.question is not None for items in self.answers.values() for item in items)


def read_system_output(path: PathLike) -> SystemOutput:
    reader = _Reader()
    for record in _records(path):
        reader.add(with_known_names(record, KNOWN_FIELDS))
    if not reader.answers:
        raise InputError(f"{path}: it holds no predictions; check the step that wrote it")
    for doubt in reader.doubts.values():
        warn(doubt)
    return SystemOutput(reader.answers, reader.pages, reader.questions)


def write_predictions(path: PathLike, predictions: Mapping[str, Sequence[Prediction]]) -> None:
    """Write what the official script accepts: one type throughout, and a placeholder for an empty list."""
    with_questions = any(item.question is not None for items in predictions.values() for item in items)
    document = {
        identifier: [
            {"question": item.question or "", "answer": item.answer} if with_questions else item.answer
            for item in items or [Prediction(PLACEHOLDER)]
        ]
        for identifier, items in predictions.items()
    }
    with atomic_output(path) as stream:
        stream.write(orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))


class _Reader:
    def __init__(self) -> None:
        self.answers: dict[str, tuple[Prediction, ...]] = {}
        self.pages: dict[str, tuple[GoldPage, ...]] = {}
        self.questions: dict[str, str] = {}
        self._filter: object = None  # of the harness's first sample
        self.doubts: dict[str, str] = {}  # by kind, the first sign that the file is not read as it was meant
        self._places: dict[str, str] = {}

    def add(self, record: Record) -> None:
        fields = record.mapping()
        has_prediction = any(name in fields for name in PREDICTION_FIELDS)
        if not has_prediction and any(name in fields for name in GOLD_FIELDS):
            raise record.error(NOT_PREDICTIONS)
        if "filtered_resps" in fields:
            self._add_sample(record)
        elif isinstance(fields.get("answer"), dict) and fields.keys() <= {"answer", "sp", "evidence"}:
            self._add_keyed(record.field("answer"))  # HotpotQA's form
            facts = record.get("sp")
            self.pages.update((key, _titles_of(pairs)) for key, pairs in (facts.entries() if facts else ()))
        elif has_prediction or any(name in fields for name in (*ID_FIELDS, *ANSWER_FIELDS, *QUESTION_FIELDS)):
            self._add_record(record)
        else:
            self._add_keyed(record)

    def _add_keyed(self, holder: Record) -> None:
        for key, value in holder.entries():
            identifier = replace(value, value=key).identifier()
            add_unique_id(identifier, value, self._places)
            if isinstance(value.value, dict) and "answer" in value.value:
                self._predicted(value)  # for its doubt: questions are keyed by id too
            self.answers[identifier] = self._predictions(value)

    def _add_sample(self, record: Record) -> None:
        """A line of lm-evaluation-harness's `--log_samples`. Its `doc_id` is only the number of a row."""
        self._filter = self._filter or record.value.get("filter")
        if record.value.get("filter") != self._filter:
            problem = (
                f"it has several filters, and only the first, {shown(str(self._filter))}, is scored; remove the others"
            )
            self._doubt("filters", record, problem)
            return
        responses, document = record.field("filtered_resps"), record.field("doc")
        answers = leaves(responses)
        if not all(isinstance(each.value, str) for each in answers) or _are_likelihoods(responses):
            raise responses.error(
                "these are likelihoods of choices, not answers; run a task of the type generate_until"
            )
        identifier, text = find(document, *ID_FIELDS), find(document, *QUESTION_FIELDS, "problem", "prompt")
        if text is None:
            name = (identifier or document.field("question")).identifier()
        else:
            name = identifier.identifier() if identifier else " ".join(text.label().split())
            self.questions[name] = text.label()
        self._keep(name, tuple(Prediction(each.text()) for each in answers[:1]), record)

    def _keep(self, name: str, predictions: tuple[Prediction, ...], record: Record) -> None:
        if self.answers.setdefault(name, predictions) != predictions:
            problem = "an earlier record has this question and another prediction, which counts; give each an id"
            self._doubt("repeated", record, problem)

    def _add_record(self, record: Record) -> None:
        value = self._predicted(record)
        text = None if record.get(*ID_FIELDS) else record.get(*QUESTION_FIELDS)
        name = " ".join(text.text().split()) if text else record.field(*ID_FIELDS).identifier()
        if text is None:  # data sets do repeat a text
            add_unique_id(name, value, self._places)
            if (asked := record.get(*QUESTION_FIELDS)) and isinstance(asked.value, str):
                self.questions[name] = asked.value
        self._keep(name, self._predictions(value), record)
        sources = find_all(record, "output.provenance")
        # KILT's gold has the form of its predictions, but only gold has several outputs, or a BLEU score.
        is_kilt = sources or (record.get("input") and find(record, "output.1.answer"))
        if is_kilt and len(record.field("output").elements()) > 1:
            raise record.error(NOT_PREDICTIONS)
        if sources:
            if find(record, "output.provenance.bleu_score"):
                problem = "it looks like gold answers of KILT; check that this is the system's output"
                self._doubt("gold", record, problem)
            self.pages[name] = tuple(map(_kilt_page, sources))

    def _predicted(self, record: Record) -> Record:
        """The field that holds the prediction. One that is null is an empty prediction, never a reason to look on."""
        entries = dict(record.entries())
        name = next((name for name in (*PREDICTION_FIELDS, *ANSWER_FIELDS) if name in entries), None)
        if name is None:
            raise record.no_field(
                "prediction", "give the system's answer that name, or check the order of the arguments"
            )
        others = [key for key in entries if key != name and key not in ID_FIELDS]
        if numbered := [key for key in others if NUMBERING.sub("", key) == name]:
            problem = f'only "{name}" is scored, and not {listed(numbered)}; give several answers there as a list'
            self._doubt("numbered", record, problem)
        if name in PREDICTION_FIELDS:
            verdict = record.get("binary_answer")  # MKQA's form
            return verdict if verdict and verdict.value else entries[name]
        if other := next((key for key in others if not (key in numbered or BESIDE_A_PREDICTION.fullmatch(key))), None):
            problem = (
                f'it has {shown(other)} and "{name}" but no "prediction", so it looks like gold answers; '
                f'"{name}" is scored as the prediction, so check that this is the system\'s output'
            )
            self._doubt("gold", record, problem)
        return entries[name]

    def _doubt(self, kind: str, record: Record, problem: str) -> None:
        self.doubts.setdefault(kind, f"{record.where}: {problem}")

    def _predictions(self, value: Record) -> tuple[Prediction, ...]:
        items = value.elements() if isinstance(value.value, list) else [value]
        return tuple(prediction for item in items if item.value is not None for prediction in self._prediction(item))

    def _prediction(self, item: Record) -> tuple[Prediction, ...]:
        if not isinstance(item.value, dict):
            return (Prediction(as_aliases(item)[0]),)
        if any(name in item.value for name in PREDICTION_FIELDS):  # such as FlashRAG's output.pred
            return self._predictions(self._predicted(item))
        if "provenance" in item.value and item.get("answer") is None:  # a retriever's output in KILT's form
            return ()
        question = item.get("question")
        return (Prediction(as_aliases(item.field("answer"))[0], question.text() if question else None),)


def _are_likelihoods(responses: Record) -> bool:
    """The harness gives each choice a number and whether it is the greedy one, both as strings."""
    return any(
        isinstance(each.value, list) and each.value[1:] in (["True"], ["False"]) for each in responses.elements()
    )


def _records(path: PathLike) -> Iterator[Record]:
    if is_parquet(path):
        return read_parquet(path)
    is_json, chunks = starts_as_json(read_chunks(path))
    return parse_records(chunks, str(path)) if is_json else _rows(chunks, str(path))


def _rows(chunks: Iterator[str], file: str) -> Iterator[Record]:
    """A table with a header, or FiD's lines of id, tab and answer, which have no header and no quoting."""
    head = next(chunks, "")
    chunks = chain([head], chunks)
    first = head.lstrip().partition("\n")[0]
    if "\t" not in first or sum(column_name(cell.strip('"')) in KNOWN_FIELDS for cell in first.split("\t")) > 1:
        problem = (
            "neither JSON, lines of id, tab and answer, nor a table (found {found}); give it the header id,prediction"
        )
        for row in without_added_decimals(list(parse_rows(chunks, file, KNOWN_FIELDS, problem))):
            yield replace(row, value={name: _cell_value(name, cell) for name, cell in row.entries()})
        return
    for number, line in enumerate(split_lines(chunks, file), 1):
        identifier, tab, answer = line.partition("\t")
        row = Record({"id": identifier, "prediction": answer.strip()}, file, f"line {number}")
        if "\t" in answer.strip() or (not tab and len(line.split()) > 1):  # an editor may trim an empty answer's tab
            raise row.error(f"{shown(line)} is not an id, a tab and an answer; correct it, or give the table a header")
        if line.strip():
            yield row


def _cell_value(name: str, cell: Record) -> object:
    return unpacked(cell).value if name in (*PREDICTION_FIELDS, *ANSWER_FIELDS) else cell.value


def _titles_of(pairs: Record) -> tuple[GoldPage, ...]:
    return tuple(GoldPage(title.label()) for pair in pairs.elements() for title in pair.elements()[:1])


def _kilt_page(source: Record) -> GoldPage:
    identifier = source.get("wikipedia_id")
    title = source.field("title", "wikipedia_title", "wikipedia_id")
    return GoldPage(title.label(), page_id=identifier.label().strip() if identifier else None)
