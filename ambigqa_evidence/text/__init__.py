"""Text analysis: words and sentences in any script, matching answers in an article, BM25, and support."""

from ambigqa_evidence.language import check_language, is_english, language_of
from ambigqa_evidence.text.answers import MATCHERS, AnswerKey, find_answers, prepare
from ambigqa_evidence.text.answers.paraphrases import Paraphrases
from ambigqa_evidence.text.answers.text import Match, SearchableText, Span, normalize_answer
from ambigqa_evidence.text.bm25 import (
    VARIANTS,
    WORD,
    Index,
    TermCounts,
    count_terms,
    index_texts,
    score_texts,
    tokenize,
)
from ambigqa_evidence.text.criteria import Criteria
from ambigqa_evidence.text.fingerprint import Fingerprint, fingerprint
from ambigqa_evidence.text.markdown import section_at, without_markers
from ambigqa_evidence.text.sentences import split_sentences
from ambigqa_evidence.text.stems import STOP_WORDS, stem, stop_words
from ambigqa_evidence.text.support import (
    JUDGES,
    SUPPORTED,
    Claim,
    Judge,
    JudgeChoice,
    Occurrence,
    answer_support,
    answer_supports,
    best_in_passages,
    best_occurrences,
    check_min_support,
    passage_supports,
    support_caveat,
    supported_answers,
)
from ambigqa_evidence.text.words import Ruler, count_words, word_pattern, word_spans

__all__ = [
    "JUDGES",
    "MATCHERS",
    "STOP_WORDS",
    "SUPPORTED",
    "VARIANTS",
    "WORD",
    "AnswerKey",
    "Claim",
    "Criteria",
    "Fingerprint",
    "Index",
    "Judge",
    "JudgeChoice",
    "Match",
    "Occurrence",
    "Paraphrases",
    "Ruler",
    "SearchableText",
    "Span",
    "TermCounts",
    "answer_support",
    "answer_supports",
    "best_in_passages",
    "best_occurrences",
    "check_language",
    "check_min_support",
    "count_terms",
    "count_words",
    "find_answers",
    "fingerprint",
    "index_texts",
    "is_english",
    "language_of",
    "normalize_answer",
    "passage_supports",
    "prepare",
    "score_texts",
    "section_at",
    "split_sentences",
    "stem",
    "stop_words",
    "support_caveat",
    "supported_answers",
    "tokenize",
    "without_markers",
    "word_pattern",
    "word_spans",
]
