"""Exact match, token F1 and answer-in-prediction accuracy, by the rules of each benchmark's own script."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ambigqa_evidence.dataset.questions import (
    FLASHRAG,
    HOTPOTQA,
    MKQA,
    MUSIQUE,
    POPQA,
    TRIVIAQA,
    TWO_WIKI,
)
from ambigqa_evidence.language import base_language, is_english
from ambigqa_evidence.text import normalize_answer, word_spans

VERDICTS = (["yes"], ["no"], ["noanswer"])
PUNCTUATION_TO_SPACES = dict.fromkeys(map(ord, string.punctuation + "‘’´"), " ")
WITHOUT_PUNCTUATION = dict.fromkeys(map(ord, string.punctuation))
# MKQA (Longpre et al. 2021) removes these words, and compares some languages character by character.
MKQA_ARTICLES = {
    "da": "en et",
    "de": "ein eine einen einem eines einer der die das den dem des",
    "en": "a an the",
    "es": "un una unos unas el la los las",
    "fi": "se yks yksi",
    "hu": "a az egy",
    "nl": "de het een des der den",
    "no": "en et ei",
    "pt": "o a os as um uma uns umas",
    "sv": "en ett",
    "vi": "của là cái chiếc những",
}
# In these languages, its script also cuts an article from the start of a longer word, and in Arabic from anywhere.
MKQA_PREFIXES = {"fr": r"\b(le|la|du|de|un)", "it": r"\b(il?|l[oae]|gli|del|degli|un[oa]?)", "ar": "ال"}
MKQA_BY_CHARACTER = ("zh", "yue", "ja", "th", "km")

Words = Callable[[str, str | None], list[str]]


@dataclass(frozen=True, slots=True)
class ShortAnswerScores:
    """From 0 to 1, each for the alias that suits it best."""

    exact_match: float
    token_f1: float
    answer_in_prediction: float


def _squad_words(text: str, language: str | None) -> list[str]:
    """SQuAD's normalisation, which KILT, MuSiQue, HotpotQA and FlashRAG share. It was made for English alone."""
    if is_english(language):
        return normalize_answer(text).split()
    composed = unicodedata.normalize("NFKC", text).translate(WITHOUT_PUNCTUATION).casefold()
    bare = "".join(sign for sign in composed if not unicodedata.category(sign).startswith("P"))
    return [bare[start:end] for start, end in word_spans(bare, language)]


def _triviaqa_words(text: str, language: str | None) -> list[str]:
    return _squad_words(text.translate(PUNCTUATION_TO_SPACES), language)


def _mkqa_words(text: str, language: str | None) -> list[str]:
    code = base_language(language or "en")
    bare = text.lower().translate(WITHOUT_PUNCTUATION)
    if code in MKQA_ARTICLES:
        bare = re.sub(rf"\b({MKQA_ARTICLES[code].replace(' ', '|')})\b", " ", bare)
    elif code in MKQA_PREFIXES:
        bare = re.sub(MKQA_PREFIXES[code], " ", bare)
    return list("".join(bare.split())) if code in MKQA_BY_CHARACTER else bare.split()


def _as_popqa_contains(prediction: str, alias: str) -> bool:
    return any(spelling in prediction for spelling in (alias, alias.lower(), alias.capitalize()))


@dataclass(frozen=True, slots=True)
class Rules:
    """Where a benchmark's script departs from SQuAD's."""

    words: Words = _squad_words
    whole_verdicts: bool = False  # "yes" and "no" earn no partial credit
    empty_agrees: bool = False  # two texts of which nothing is left have an F1 of 1
    contains: Callable[[str, str], bool] | None = None  # in the place of a comparison of normalised texts


RULES = {
    HOTPOTQA: Rules(whole_verdicts=True),
    TWO_WIKI: Rules(whole_verdicts=True),
    FLASHRAG: Rules(whole_verdicts=True),
    TRIVIAQA: Rules(words=_triviaqa_words),
    POPQA: Rules(contains=_as_popqa_contains),
    MKQA: Rules(words=_mkqa_words, empty_agrees=True),
    MUSIQUE: Rules(empty_agrees=True),
}


def score_short_answer(
    prediction: str, aliases: Sequence[str], layout: str | None = None, language: str | None = None
) -> ShortAnswerScores:
    if not prediction.strip():
        return ShortAnswerScores(0.0, 0.0, 0.0)
    rules = RULES.get(layout or "", Rules())
    predicted = rules.words(prediction, language)
    golds = [rules.words(alias, language) for alias in aliases]

    def contains(alias: str, gold: list[str]) -> bool:
        if rules.contains:
            return rules.contains(prediction, alias)
        # Nothing is left of an answer such as "The The", and every text would contain that.
        return " ".join(gold) in " ".join(predicted) if gold else f" {alias.lower()} " in f" {prediction.lower()} "

    return ShortAnswerScores(
        exact_match=float(predicted in golds),
        token_f1=max((_token_f1(predicted, gold, rules) for gold in golds), default=0.0),
        answer_in_prediction=float(any(map(contains, aliases, golds))),
    )


def _token_f1(predicted: list[str], gold: list[str], rules: Rules) -> float:
    if rules.whole_verdicts and predicted != gold and (predicted in VERDICTS or gold in VERDICTS):
        return 0.0
    if not predicted and not gold:
        return float(rules.empty_agrees)
    shared = (Counter(predicted) & Counter(gold)).total()
    return 2 * shared / (len(predicted) + len(gold)) if shared else 0.0
