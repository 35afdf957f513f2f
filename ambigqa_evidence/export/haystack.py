"""Contexts of a set length with the gold at a set place, to test long-context readers."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import accumulate, tee
from typing import NamedTuple

from ambigqa_evidence.dataset.passages import Passage
from ambigqa_evidence.export.examples import Example, Outcome
from ambigqa_evidence.export.job import ExportJob
from ambigqa_evidence.export.settings import ExportSettings, Place, name_of_place
from ambigqa_evidence.model import Question
from ambigqa_evidence.text import Ruler


class Context(NamedTuple):
    passage: Passage
    length: int
    is_gold: bool


def write_haystack(job: ExportJob) -> None:
    for split, reader in job.splits.items():
        # By these, `evaluate` applies the benchmark's own rules.
        origin = {name: value for name, value in (("layout", reader.layout), ("language", reader.language)) if value}
        for record in job.records(split, _haystacks):
            job.write_json_line(f"{split}.haystack.jsonl", record | origin)


def _haystacks(example: Example, settings: ExportSettings) -> Outcome:
    """A question's records, and a reason for each budget that has none. A budget has all its places or none."""
    question, language = example.asked.question, example.asked.criteria.language
    ruler = Ruler(settings.splitter.tokenizer)
    gold = [Context(each, ruler.count(each.text, language), True) for each in example.gold]
    (distractors,) = tee((Context(each, ruler.count(each.text, language), False) for each in example.negatives), 1)
    records: list[dict[str, object]] = []
    reasons = []
    for budget in settings.budgets:
        if _length(gold) > budget:
            reasons.append(f"the gold is longer than {budget:,} {ruler.unit}")
            continue
        arranged = arrange(gold, copy(distractors), budget, settings.places)
        if arranged is None:
            reasons.append(f"too few distractors fill {budget:,} {ruler.unit}")
            continue
        for place, contexts in arranged.items():
            records.append(
                {
                    "id": f"{question.id}@{budget}@{name_of_place(place)}",
                    "question_id": question.id,
                    "question": question.text,
                    "answers": question.aliases,
                    "budget": budget,
                    "gold_at": place,
                    "length": _length(contexts),
                    "ctxs": [
                        {"id": passage.id, "title": passage.title, "text": passage.text, "is_gold": is_gold}
                        for passage, _, is_gold in contexts
                    ],
                }
            )
    titles = {each.passage.title for each in gold}
    return Outcome(records, reasons, has_partial_gold=bool(records) and _lacks_marked_pages(question, titles))


def _lacks_marked_pages(question: Question, titles: set[str]) -> bool:
    """Whether each set of gold pages that would be enough has one with supporting text that is not among these."""
    lacking = [bool(page.texts or page.sentences) and page.title not in titles for page in question.gold_pages]
    return all(any(lacking[at] for at in pages) for pages in question.gold_page_sets or [range(len(lacking))])


def arrange(
    gold: list[Context], distractors: Iterator[Context], budget: int, places: Sequence[Place]
) -> dict[Place, list[Context]] | None:
    """The context for each place, or None if one cannot be filled."""
    (distractors,) = tee(distractors, 1)  # so that each copy starts afresh
    with_gold = _filled(gold, copy(distractors), budget)
    if with_gold is None:
        return None
    shared = with_gold[len(gold) :]
    lengths_before = list(accumulate((each.length for each in shared), initial=0))
    arranged: dict[Place, list[Context]] = {}
    for place in places:
        if place is not None:
            distances = [abs(length - place * lengths_before[-1]) for length in lengths_before]
            cut = distances.index(min(distances))
            arranged[place] = shared[:cut] + gold + shared[cut:]
        elif without_gold := _filled(shared, copy(distractors), budget):
            arranged[place] = without_gold
        else:
            return None
    return arranged


def _filled(start: Sequence[Context], distractors: Iterator[Context], budget: int) -> list[Context] | None:
    """`start` and further distractors, until less room is left than the longest of them takes. None if they run out.

    A distractor that is too long ends a context that is so full, and is passed over before then.
    """
    contexts, known = list(start), set(start)
    room, longest = budget - _length(start), max((each.length for each in start), default=0)
    for distractor in distractors:
        if distractor in known:
            continue
        if distractor.length <= room:
            contexts.append(distractor)
            room, longest = room - distractor.length, max(longest, distractor.length)
        elif room < longest:
            break
    return contexts if room < longest else None


def _length(contexts: Sequence[Context]) -> int:
    return sum(each.length for each in contexts)
