"""How close a generated question is to the annotators' rewrites: the official BLEU and EDIT-F1."""

import math
from collections import Counter
from collections.abc import Sequence

from ambigqa_evidence.evaluation.scoring.treebank import question_words
from ambigqa_evidence.model import Answer

# The official script's guards against dividing by zero. They also decide the score when an order has no match.
ADDED_TO_NUMERATOR, ADDED_TO_DENOMINATOR = 1e-15, 1e-9

Words = tuple[str, ...]


def rewrites_of(answer: Answer) -> list[str]:
    return [rewrite.strip() for rewrite in (answer.question or "").split("|") if rewrite.strip()] or [""]


def bleu(generated: str, rewrites: Sequence[str], order: int) -> float:
    """Sentence-level BLEU against all the rewrites, with the closest one's length."""
    words = question_words(generated)
    references = [question_words(rewrite) for rewrite in rewrites]
    precisions = []
    for size in range(1, order + 1):
        allowed: Counter[Words] = Counter()
        for reference in references:
            allowed |= _ngrams(reference, size)
        ngrams = _ngrams(words, size)
        precisions.append(_ratio((ngrams & allowed).total(), ngrams.total()))
    closest = min(map(len, references), key=lambda length: (abs(length - len(words)), length))
    brevity = math.exp(min(0, 1 - 1 / _ratio(len(words), closest)))
    return brevity * math.pow(math.prod(precisions), 1 / order)


def edit_f1(generated: str, rewrites: Sequence[str], prompt: str) -> float:
    """F1 over the words deleted from and added to the prompt question, against the best rewrite."""
    made = _edits(prompt, generated)

    def f1(wanted: Counter[tuple[str, str]]) -> float:
        edits = made.total() + wanted.total()
        return 2 * (made & wanted).total() / edits if edits else 1.0

    return max(f1(_edits(prompt, rewrite)) for rewrite in rewrites)


def _ngrams(words: Words, size: int) -> Counter[Words]:
    return Counter(words[start : start + size] for start in range(len(words) - size + 1))


def _ratio(numerator: int, denominator: int) -> float:
    return (numerator + ADDED_TO_NUMERATOR) / (denominator + ADDED_TO_DENOMINATOR)


def _edits(prompt: str, question: str) -> Counter[tuple[str, str]]:
    # To the official script, a question without words has one empty word.
    before, after = (Counter(question_words(text) or [""]) for text in (prompt, question))
    deleted = [("deleted", word) for word in (before - after).elements()]
    return Counter(deleted + [("added", word) for word in (after - before).elements()])
