"""The ways in which benchmarks give answers."""

from collections.abc import Callable, Iterable, Sequence

from ambigqa_evidence.dataset.questions.fields import objects_in, parse_aliases, parse_annotations
from ambigqa_evidence.dataset.questions.layouts.choices import chosen
from ambigqa_evidence.io import Record
from ambigqa_evidence.io.field_paths import find, find_all, leaves, unpacked
from ambigqa_evidence.model import Annotation, Answer

ANSWER_FIELDS = ("answer", "answers", "golden_answers", "gold_answers", "gold_answer", "short_answers", "answer_key")
ALIAS_FIELDS = ("aliases", "alias", "answer_aliases")
SPELLING_FIELDS = ("text", "value", "aliases")  # of an answer that is an object
UNCLEAR_ALIASES = "it is not clear which answer these spell; write each answer with its aliases"
WITHHELD = "<unk>"  # the answers of Hugging Face's test splits
# The second spelling marks a verdict, in an evidence file too.
BOOLEANS = {True: ("yes", "true"), False: ("no", "false")}

Annotations = tuple[Annotation, ...]


def annotate(answers: Sequence[Answer]) -> Annotations:
    """The annotations of a data set that has one set of answers to a question."""
    answers = [answer for answer in answers if answer.aliases]
    if len(answers) == 1:
        return (Annotation((Answer(answers[0].aliases),), single=True),)
    return (Annotation(tuple(answers)),) if answers else ()


def aliases_at(*paths: str) -> Callable[[Record, str], Annotations]:
    """One answer, spelt by all the values at these paths."""
    return lambda record, text: annotate([Answer(_distinct(_spellings_at(record, *paths)))])


def answers_at(path: str) -> Callable[[Record, str], Annotations]:
    return lambda record, text: annotate(_answers_in(chosen(record, find(record, path)), text))


def plain_answers(record: Record, text: str) -> Annotations:
    """A field such as `answer`, and one such as `aliases`."""
    answers = _answers_in(chosen(record, find(record, *ANSWER_FIELDS)), text)
    if others := _distinct(_spellings_at(record, *ALIAS_FIELDS)):
        if len(answers) != 1:
            raise (find(record, *ALIAS_FIELDS) or record).error(UNCLEAR_ALIASES)
        answers = [Answer(_distinct((*answers[0].aliases, *others)))]
    return annotate(answers)


def ambignq_answers(record: Record, text: str) -> Annotations:
    return parse_annotations(record)


def asqa_answers(record: Record, text: str) -> Annotations:
    pairs = objects_in(unpacked(record.field("qa_pairs")))
    return annotate(
        [Answer(parse_aliases(pair.field("short_answers")), pair.field("question").text()) for pair in pairs]
    )


def musique_answers(record: Record, text: str) -> Annotations:
    """The full set also has each question without a paragraph that it needs, and leaves the answer in that record."""
    return () if str(record.value.get("answerable")).lower() == "false" else plain_answers(record, text)


def qampari_answers(record: Record, text: str) -> Annotations:
    spellings = (_spellings_at(answer, "answer_text", "aliases") for answer in objects_at(record, "answer_list"))
    return annotate([Answer(_distinct(each), text) for each in spellings])


def tydi_answers(record: Record, text: str) -> Annotations:
    """Each annotator's minimal answer, or yes or no, is a spelling of the one answer."""
    spellings = []
    for annotation in objects_at(record, "annotations"):
        start = find(annotation, "minimal_answer.plaintext_start_byte", "minimal_answers_start_byte")
        end = find(annotation, "minimal_answer.plaintext_end_byte", "minimal_answers_end_byte")
        spellings.append(tydi_span(record, start, end))
        spellings += [word.text().lower() for word in find_all(annotation, "yes_no_answer") if word.value != "NONE"]
    return annotate([Answer(_distinct(spellings))])


def tydi_span(record: Record, start: Record | None, end: Record | None) -> str:
    """The article's text between two offsets in its UTF-8 bytes. An offset of -1 means that there is none."""
    if start is None or end is None or start.integer() < 0:
        return ""
    return record.field("document_plaintext").text().encode()[start.integer() : end.integer()].decode(errors="ignore")


def objects_at(record: Record, path: str) -> list[Record]:
    field = find(record, path)
    return objects_in(unpacked(field)) if field else []


def _answers_in(field: Record | None, text: str) -> list[Answer]:
    """A string, an object or a list of either is one answer with its aliases; a list of lists is several answers."""
    if field is None:
        return []
    field = unpacked(field)
    several = isinstance(field.value, list) and any(isinstance(item, list) for item in field.value)
    groups = field.elements() if several else [field]
    answers = (Answer(tuple(filter(str.strip, _spellings_in(group))), text) for group in groups)
    return [answer for answer in answers if answer.aliases]


def _spellings_in(group: Record) -> Iterable[str]:
    for leaf in leaves(group):
        if not isinstance(leaf.value, dict):
            yield from as_aliases(leaf)
        elif find(leaf, *SPELLING_FIELDS):
            yield from _spellings_at(leaf, *SPELLING_FIELDS)
        else:
            raise leaf.no_field("text", "name the one with the answers, as in --field answers=answer.name")


def _spellings_at(record: Record, *paths: str) -> list[str]:
    return [each for field in find_all(record, *paths) for each in as_aliases(field)]


def as_aliases(field: Record) -> tuple[str, ...]:
    return BOOLEANS[field.value] if isinstance(field.value, bool) else (field.answer(),)


def _distinct(spellings: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.strip() for each in spellings if each.strip() not in ("", WITHHELD)))
