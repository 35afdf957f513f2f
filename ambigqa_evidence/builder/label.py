"""Stage 3: decide which candidates are positives, and which may be drawn as negatives."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ambigqa_evidence.builder.articles import Articles
from ambigqa_evidence.builder.pool import Pool
from ambigqa_evidence.builder.settings import Settings
from ambigqa_evidence.dataset.evidence import Candidate, Role
from ambigqa_evidence.model import Question
from ambigqa_evidence.text import SUPPORTED, normalize_answer

SUPPORT_DIGITS = 1  # a smaller difference in support does not outweigh a better rank

# The support of each answer, which is named by its aliases so that one which two annotators gave counts once.
Supports = Mapping[frozenset[str], float]


def label_candidates(pools: Iterable[Pool], articles: Articles, settings: Settings) -> list[Pool]:
    return [_label(pool, articles, settings) for pool in pools]


def _label(pool: Pool, articles: Articles, settings: Settings) -> Pool:
    found = ((each, articles.answers.get((pool.name_of(each), pool.number))) for each in pool.candidates)
    candidates = [replace(each, answers=answers) if answers else each for each, answers in found]
    if pool.is_unlabelled:
        taken, negatives = _as("unlabelled", candidates[: settings.articles]), []
    else:
        negatives = _as("negative", (each for each in candidates if not each.answers and each.source != "gold"))
        taken = _as("positive", _positives(pool, candidates, len(negatives), settings))
    return replace(pool, candidates=(*taken, *negatives, *_besides(candidates, taken + negatives)))


def _positives(pool: Pool, candidates: list[Candidate], negatives: int, settings: Settings) -> list[Candidate]:
    matching = [each for each in candidates if each.support is not None and each.support >= settings.min_support]
    examined = [each for each in matching if pool.examines(each)]
    positives = [each for each in candidates if each.source == "gold"]
    positives += [each for each in examined if each.source in ("clicked", "linked")]
    # Short answers occur by chance, so articles that no person chose only fill the free places.
    positives = _extend(pool.question, positives, examined, settings)
    if settings.positives == "seen":
        positives = _extend(pool.question, positives, matching, settings)
    places_without_a_negative = max(0, settings.articles - len(positives) - negatives)
    spare = sorted(_besides(examined, positives), key=lambda each: -round(each.support or 0, SUPPORT_DIGITS))
    return positives + spare[:places_without_a_negative]


def _extend(
    question: Question, chosen: list[Candidate], offered: list[Candidate], settings: Settings
) -> list[Candidate]:
    """Give each free place to the article that adds the most; of equals, to the earliest."""
    chosen, offered = list(chosen), _besides(offered, chosen)
    supports = [_supports(question, [each], settings.min_support) for each in offered]
    while offered and len(chosen) < settings.articles:
        held = _supports(question, chosen, settings.min_support)
        gains = [_gain(each, held) for each in supports]
        if not any(best := max(gains)):
            break
        chosen.append(offered[gains.index(best)])
    return chosen


def _supports(question: Question, candidates: Iterable[Candidate], minimum: float) -> Supports:
    best: dict[frozenset[str], float] = {}
    for found in (found for candidate in candidates for found in candidate.answers):
        if (support := found.support or 0.0) >= minimum:
            aliases = question.annotations[found.annotation].answers[found.answer].aliases
            answer = frozenset(map(normalize_answer, aliases))
            best[answer] = max(support, best.get(answer, 0.0))
    return best


def _gain(offered: Supports, held: Supports) -> tuple[int, float, int]:
    """What an article adds, the weightiest first: answers that it is first to support, support, and new answers."""
    supported = {answer for answer, support in offered.items() if support >= SUPPORTED > held.get(answer, 0.0)}
    new = offered.keys() - held.keys()
    added = sum(support - held.get(answer, 0.0) for answer, support in offered.items() if answer in supported | new)
    return len(supported), round(added, SUPPORT_DIGITS), len(new)


def _as(role: Role, candidates: Iterable[Candidate]) -> list[Candidate]:
    return [replace(candidate, role=role) for candidate in candidates]


def _besides(candidates: Iterable[Candidate], taken: Iterable[Candidate]) -> list[Candidate]:
    titles = {candidate.title for candidate in taken}
    return [candidate for candidate in candidates if candidate.title not in titles]
