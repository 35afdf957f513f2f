"""The terms that could be an answer: numbers for "when" and "how many", names for "who" and "where", else both."""

import re

from ambigqa_evidence.condense.terms import Sentences
from ambigqa_evidence.language import is_english
from ambigqa_evidence.text import STOP_WORDS, WORD, stem

# The first question word decides, as in "who was king when the mill opened".
QUESTION_WORD = re.compile(
    r"""\b(?:
        (?P<number>when | how\ (?:many|much|old|long|far|tall|high|big|deep|fast) | (?:what|which)\ (?:year|date|age))
      | (?P<name>who|whom|whose|where)
      | what | which | how | why
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
NUMBER = re.compile(r"\d|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)$")


def candidate_answers(question: str, sentences: Sentences) -> list[set[str]]:
    """For each sentence, its terms of the kind that the question asks for."""
    match = is_english(sentences.language) and QUESTION_WORD.search(question)
    wanted = match.lastgroup if match else None
    spellings = set(WORD.findall("\n".join(sentences.texts)))
    words: set[str] = set()
    if wanted != "name":
        words |= {word.lower() for word in spellings if NUMBER.match(word.lower())}
    if wanted != "number":
        # A capital at the start of a sentence makes no name of a word that is elsewhere written without.
        words |= {word.lower() for word in spellings if word[0].isupper()} - spellings - STOP_WORDS
    return [{stem(word, sentences.language) for word in words.intersection(each)} for each in sentences.words]
