"""The one definition of a word, for matching, BM25, search, support, passage lengths and condensing.

English keeps the published rules: white space for lengths, and runs of letters and digits for everything else. Other
languages follow the rules of their scripts, which need no dictionary.
"""

from ambigqa_evidence.text.words.edges import can_end_word, can_start_word, splits_a_word
from ambigqa_evidence.text.words.lengths import UNSPACED_LETTER, count_words, word_pattern, word_spans
from ambigqa_evidence.text.words.letters import plain_letters
from ambigqa_evidence.text.words.rulers import Ruler
from ambigqa_evidence.text.words.scripts import UNSPACED
from ambigqa_evidence.text.words.spelling import plain_spelling, spellings_of
from ambigqa_evidence.text.words.terms import WORD, tokenize

__all__ = [
    "UNSPACED",
    "UNSPACED_LETTER",
    "WORD",
    "Ruler",
    "can_end_word",
    "can_start_word",
    "count_words",
    "plain_letters",
    "plain_spelling",
    "spellings_of",
    "splits_a_word",
    "tokenize",
    "word_pattern",
    "word_spans",
]
