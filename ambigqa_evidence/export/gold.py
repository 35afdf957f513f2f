"""Where a benchmark's supporting sentences stand in a gold page.

The benchmark quoted another revision, so a sentence is found by its words and not by its exact text.
"""

from collections.abc import Iterator

from ambigqa_evidence.model import GoldPage
from ambigqa_evidence.text import Span, split_sentences, stop_words, tokenize
from ambigqa_evidence.text.markdown import body_start, without_markers

SHARE_OF_TERMS = 0.6  # that the page's sentence must have of the quoted one's
SHARE_OF_SENTENCE = 1 / 3  # that a passage must hold, if its edge cuts the sentence


def supporting_spans(page: GoldPage, markdown: str, language: str | None) -> list[Span]:
    """The page's sentences that the benchmark quotes, or if it quotes none, those that it numbers."""
    if not page.texts and not page.sentences:
        return []
    spans = list(_sentence_spans(markdown, language))
    if not page.texts:
        return [spans[number] for number in page.sentences if 0 <= number < len(spans)]
    sentences = [(_terms(markdown[start:end], language), (start, end)) for start, end in spans]
    found = []
    for quoted in (_terms(each, language) for text in page.texts for each in split_sentences(text, language)):
        close = [pair for pair in sentences if quoted and len(pair[0] & quoted) >= SHARE_OF_TERMS * len(quoted)]
        if close:
            found.append(max(close, key=lambda pair: len(pair[0] & quoted) / len(pair[0] | quoted))[1])
    return found


def holds_sentence(passage: Span, sentence: Span, holds_answer: bool) -> bool:
    shared = min(passage[1], sentence[1]) - max(passage[0], sentence[0])
    needed = 1 if holds_answer else min(passage[1] - passage[0], SHARE_OF_SENTENCE * (sentence[1] - sentence[0]))
    return shared >= needed


def _sentence_spans(markdown: str, language: str | None) -> Iterator[Span]:
    text, end = without_markers(markdown), body_start(markdown)
    for sentence in split_sentences(text[end:], language):
        start = text.index(sentence, end)
        end = start + len(sentence)
        yield start, end


def _terms(text: str, language: str | None) -> set[str]:
    return set(tokenize(text, language)) - stop_words(language)
