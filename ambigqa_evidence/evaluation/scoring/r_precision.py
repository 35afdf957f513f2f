"""KILT's page-level R-precision (Petroni et al. 2021)."""

from collections.abc import Iterable

from ambigqa_evidence.dataset.questions import title_key
from ambigqa_evidence.model import Question
from ambigqa_evidence.wiki import decode_title


def r_precision(question: Question, pages: Iterable[str]) -> float:
    """The share of a set of R gold pages that is among the first R distinct pages, for the best set.

    A page is named by its title, or by the id that the benchmark gives it.
    """
    titles = [title_key(decode_title(page.title)) for page in question.gold_pages]
    by_id = {page.page_id: title for page, title in zip(question.gold_pages, titles, strict=True) if page.page_id}
    ranking = list(dict.fromkeys(by_id.get(page) or title_key(decode_title(page)) for page in pages))
    sets = [{titles[position] for position in each} for each in question.gold_page_sets] or [set(titles)]
    return max((len(gold.intersection(ranking[: len(gold)])) / len(gold) for gold in sets if gold), default=0.0)
