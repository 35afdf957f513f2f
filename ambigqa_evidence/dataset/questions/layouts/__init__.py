"""The layouts of question files. To add a benchmark, add a `Layout` here, a test, and a row in docs/questions.md."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ambigqa_evidence.dataset.questions.fields import parse_log
from ambigqa_evidence.dataset.questions.layouts import answers, languages, pages
from ambigqa_evidence.dataset.questions.layouts.answers import aliases_at, answers_at, objects_at
from ambigqa_evidence.dataset.questions.layouts.layout import Layout
from ambigqa_evidence.dataset.questions.layouts.pages import pages_at, passages_at
from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.io import Record
from ambigqa_evidence.io.field_paths import find, folded
from ambigqa_evidence.model import Question

AMBIGNQ, ASQA, PLAIN = "AmbigNQ", "ASQA", "NQ-open"
HOTPOTQA, TWO_WIKI, TRIVIAQA, POPQA, MKQA = "HotpotQA", "2WikiMultihopQA", "TriviaQA", "PopQA", "MKQA"
FLASHRAG, MUSIQUE, XOR_TYDI, HAYSTACK = "FlashRAG", "MuSiQue", "XOR-TyDi", "haystack"
PLAIN_LAYOUTS = (PLAIN, XOR_TYDI, FLASHRAG)  # known by a field that a file of one's own may have too
FIELD_NAMES = ("id", "question", "answers", "pages")
FRAMES_LINKS = ("wiki_links", *(f"wikipedia_link_{number}" for number in range(1, 12)))


def _squad_questions(record: Record, language: str | None) -> Iterator[Record]:
    """The official file nests questions in paragraphs, and those in articles."""
    if "question" in record.mapping():
        yield record
    for paragraph in objects_at(record, "paragraphs"):
        page = {"title": record.value.get("title"), "context": paragraph.field("context").value}
        yield from (replace(each, value={**page, **each.mapping()}) for each in objects_at(paragraph, "qas"))


# The first layout that fits a record is its own. ASQA and TyDi QA have "annotations" too.
LAYOUTS: dict[str, Layout] = {
    HAYSTACK: Layout(
        marks=("question_id budget ctxs", "question_id budget length"),
        language=languages.stated_language,
        kept=("question_id", "layout", "language"),
    ),
    ASQA: Layout(
        marks=("ambiguous_question", "qa_pairs"),
        question=("ambiguous_question", "question"),
        answers=answers.asqa_answers,
        log=pages.asqa_clicks,
    ),
    "TyDi QA": Layout(
        marks=("document_plaintext document_title",),
        answers=answers.tydi_answers,
        pages=pages.tydi_page,
        language=languages.stated_language,
    ),
    AMBIGNQ: Layout(marks=("annotations question",), answers=answers.ambignq_answers, log=parse_log),
    "KILT": Layout(
        marks=("output.provenance", "input output.answer", "id input !question !answer !answers"),
        question=("question", "input"),
        answers=aliases_at("output.answer"),
        pages=pages.kilt_pages,
        hops=True,
    ),
    TWO_WIKI: Layout(
        marks=("supporting_facts.0.1 evidences", "supporting_facts.title evidences"),
        pages=pages.supporting_facts,
        hops=True,
    ),
    HOTPOTQA: Layout(marks=("supporting_facts.0.1", "supporting_facts.title"), pages=pages.supporting_facts, hops=True),
    MUSIQUE: Layout(
        marks=("paragraphs.paragraph_text", "paragraphs.is_supporting"),
        answers=answers.musique_answers,
        has_unanswerable=True,
        pages=passages_at("paragraphs", "title", "paragraph_text", only_if="is_supporting"),
        hops=True,
        repeats=True,
    ),
    TRIVIAQA: Layout(
        marks=("entity_pages", "answer.normalized_aliases"),
        answers=aliases_at("answer.value", "answer.aliases", "answer.human_answers"),
        pages=pages_at("entity_pages.title"),
        repeats=True,
    ),
    POPQA: Layout(
        marks=("possible_answers s_wiki_title", "answers s_wiki_title", "possible_answers !answer !answers"),
        answers=aliases_at("possible_answers", "answers"),
        pages=pages_at("s_wiki_title"),
    ),
    "FRAMES": Layout(
        marks=("prompt wiki_links", "prompt wikipedia_link_1"),
        id=("id", "unnamed_0"),
        question=("prompt",),
        pages=pages_at(*FRAMES_LINKS, only_addresses=True),
        hops=True,
    ),
    "SimpleQA": Layout(
        marks=("problem answer !question",),
        id=("id", "original_index"),
        question=("problem",),
        pages=pages_at("metadata.urls", "urls", only_addresses=True),
    ),
    FLASHRAG: Layout(marks=("golden_answers",), pages=pages.flashrag_pages, log=parse_log, hops=True),
    "QAMPARI": Layout(marks=("answer_list.answer_text",), answers=answers.qampari_answers, pages=pages.qampari_pages),
    "QAMPARI (ALCE)": Layout(marks=("answer answers.0.0",), answers=answers_at("answers")),
    MKQA: Layout(
        marks=("queries example_id",),
        answers=aliases_at("answers.text", "answers.aliases"),
        unfold=languages.mkqa_translation,
    ),
    "SQuAD": Layout(
        marks=("paragraphs.qas", "context answers.answer_start"),
        answers=aliases_at("answers.text"),
        pages=pages.squad_page,
        language=languages.language_in_id,
        unfold=_squad_questions,
        has_unanswerable=True,
    ),
    "MIRACL": Layout(marks=("query positive_passages",), pages=pages.miracl_pages),
    XOR_TYDI: Layout(
        marks=("question lang",), log=parse_log, language=languages.stated_language, searches_english=True
    ),
    PLAIN: Layout(marks=(), log=parse_log, language=languages.stated_language),
}
_MARKS = [
    (name, {folded(path.partition(".")[0]) for path in mark.split() if path[0] != "!"}, mark.split())
    for name, layout in LAYOUTS.items()
    for mark in layout.marks
]


def recognise(record: Record) -> str:
    """The name of a record's layout."""
    present = set(map(folded, record.mapping()))

    def fits(path: str) -> bool:
        return (find(record, path.removeprefix("!")) is None) == path.startswith("!")

    fitting = (name for name, tops, paths in _MARKS if tops <= present and all(map(fits, paths)))
    return next(fitting, PLAIN)


def is_multi_hop(question: Question, layout: str | None) -> bool:
    """Whether the answer follows only from several pages. KILT and FlashRAG hold benchmarks of both kinds."""
    fewest_pages = min(map(len, question.gold_page_sets), default=len(question.gold_pages))
    return layout in LAYOUTS and LAYOUTS[layout].hops and fewest_pages > 1


def check_fields(fields: Mapping[str, str]) -> None:
    for name, path in fields.items():
        if name not in FIELD_NAMES:
            raise OptionError(f"unknown field {name!r}; --field NAME=PATH takes the names {', '.join(FIELD_NAMES)}")
        if not isinstance(path, str) or not path.strip(". []"):
            raise OptionError(f"the field {name} has no path; name a column or a dotted path, as in {name}=gold.wiki")


def with_fields(layout: Layout, fields: Mapping[str, str]) -> Layout:
    """The layout with the user's paths in the place of its own."""
    return replace(
        layout,
        id=(fields["id"],) if "id" in fields else layout.id,
        question=(fields["question"],) if "question" in fields else layout.question,
        answers=answers_at(fields["answers"]) if "answers" in fields else layout.answers,
        pages=pages_at(fields["pages"]) if "pages" in fields else layout.pages,
    )
