"""Repairs the punctuation around dropped markup, as in `Orlen ( ; born 1902)`. Other text, like `tide()`, stays."""

import re
from collections.abc import Container
from functools import partial

from ambigqa_evidence.render.marks import CALL_MARK, FOOTNOTE, GAP, INERT, LITERAL, edit_lines

_SEPARATORS = " ,;:，、；：،؛"
_BRACKETS = {"(": ")", "[": "]", "（": "）", "「": "」", "『": "』", "《": "》", "〈": "〉", "【": "】"}
_QUOTES = {'"': '"', "“": "”", "„": "“", "«": "»", "/": "/"}
_OPENING, _CLOSING = tuple(_BRACKETS), tuple(_BRACKETS.values())
_OPENERS = re.escape("".join(_OPENING))
_PUNCTUATION = re.escape("-–—.!?。！？।" + _SEPARATORS.strip() + "".join(_CLOSING))
_CONTEXT = 200  # characters before a gap that its mending may look at

# Most gaps are footnotes that hang on a word or its full stop, and leave nothing to mend.
_LOOSE = re.compile(
    rf"""{GAP}(?:
        (?<![^\n{_SEPARATORS}{GAP}{INERT}].)[ {INERT}]{{0,4}}[{_PUNCTUATION}]  # between a separator and punctuation
      | (?<=[{_OPENERS}].) | (?<=[{_OPENERS}]{INERT}.)                      # after an opening bracket
      | (?<=[-–—,;(«،][ ].) | (?<=[-–—,;(«،][ ]{INERT}.)                    # after a separator and a space
      | (?<=["“„«/].){INERT}?["”“»/]                                        # in quotation marks
      | (?<![\s{GAP}].){INERT}?[^\W_]                                       # between two words
    )""",
    re.X,
)
_RUN = re.compile(rf"({GAP}(?:[{GAP}{_SEPARATORS}]+|or {GAP})*)")
_BEFORE_WORD = re.compile(rf"{GAP}[{GAP}{INERT}]{{0,40}}(?=[^\W_])")
_SENTENCE_END = re.compile(r"[.!?](?![\w.])|[。！？।]")
_LEFTOVER_START = re.compile(r"^[-–—.] ")
# What, within brackets, introduced a pronunciation that is now gone.
_LABEL = re.compile(r"(?<=[(;,（；，、]) ?(?:[^\W\d][\w .-]{0,30}[:：]|(?:\w+ ){0,2}(?i:pronounced)(?: as)?|or) *$")
_WORD = re.compile(rf"[^\W_]|{LITERAL}")
_BRACKETED = re.compile(r"(?<=\()[^()]{1,400}(?=\))")
_CLAUSE_END = re.compile(r"([,;] )")
_ASIDE_START = rf",[{GAP}{INERT}]{{0,9}} (?:or|equivalent to|equal to|the equivalent of|worth) "
# An aside takes its closing comma along, unless that opens the next one.
_EQUIVALENT = re.compile(rf"{_ASIDE_START}(?:[^(),.]|[,.][0-9]|\([^()]{{1,30}}\)){{1,80}}(?:(?=\.|{_ASIDE_START})|,)")


def mend_gaps(text: str, *, spaced: bool = False) -> str:
    """`text` without the stray separators and empty brackets around its gaps.

    With `spaced`, the space that French sets before `;`, `:`, `!` and `?` stays.
    """
    return edit_lines(text, _LOOSE, partial(_mend_line, spaced=spaced))


def without_asides(line: str, unanswered: Container[str]) -> str:
    """`line` with a gap for each aside that holds the mark of such a call: `£9 (about £… today)` keeps only `£9`."""

    def unless_unanswered(aside: str) -> str:
        return GAP if any(mark in unanswered for mark in CALL_MARK.findall(aside)) else aside

    if not unanswered:
        return line
    line = _BRACKETED.sub(lambda inside: "".join(map(unless_unanswered, _CLAUSE_END.split(inside[0]))), line)
    return _EQUIVALENT.sub(lambda aside: unless_unanswered(aside[0]), line)


def _mend_line(line: str, spaced: bool) -> str:
    if not _WORD.search(line):
        return ""
    parts = _RUN.split(_BEFORE_WORD.sub(_part_words, line).replace(INERT, ""))
    done = []
    tail = parts[0]
    for run, after in zip(parts[1::2], parts[2::2], strict=True):
        done.append(tail[:-_CONTEXT])
        tail = _join(tail[-_CONTEXT:], run.replace(f"or {GAP}", "").replace(GAP, ""), after, spaced)
    return "".join(done) + tail


def _part_words(gap: re.Match[str]) -> str:
    """Add a space where a footnote was all that parted two words or sentences. Scripts without capitals need none."""
    before, after = gap.string[max(gap.start() - 8, 0) : gap.start()].rstrip(INERT), gap.string[gap.end()]
    word = before.rstrip(".,;!?")
    was_visible = FOOTNOTE in gap[0] or (word != before and not after.isdigit())
    is_spaced = all(edge.isdigit() or edge.lower() != edge.upper() for edge in (word[-1:], after))
    return gap[0] + " " if was_visible and is_spaced else gap[0]


def _join(before: str, run: str, after: str, spaced: bool) -> str:
    """The texts on both sides of a gap. `run` is the separators that follow the gap."""
    if after.startswith(_CLOSING) or run.lstrip().startswith(tuple(",;，、；")):
        before = _without_label(before)
    words = before.rstrip(_SEPARATORS)
    separators = before[len(words) :] + run
    if _encloses_nothing(words, separators, after):
        before, after = words[:-1], after[1:]
        words, rest = before.rstrip(_SEPARATORS), after.lstrip(_SEPARATORS)
        separators, after = before[len(words) :] + after[: len(after) - len(rest)], rest
    if not words:
        return _LEFTOVER_START.sub("", after)
    if words.endswith(_OPENING) or after.startswith(_CLOSING):
        return words + after
    if _SENTENCE_END.match(after):
        if spaced and after[0] in "!?" and " " in separators:
            return f"{words} {after}"
        return words + (after.removeprefix(".") if words.endswith(".") and separators else after)
    sign = separators.replace(" ", "")[-1:]
    if not after and sign != ":" and before.endswith(" "):
        return words
    if spaced and sign in (";", ":") and f" {sign}" in separators:
        words += " "
    return words + sign + (" " if " " in separators else "") + after


def _encloses_nothing(words: str, separators: str, after: str) -> bool:
    if words.endswith(_OPENING):
        return after.startswith(_BRACKETS[words[-1]])
    if words.endswith("«"):  # French sets spaces inside these
        separators = separators.strip()
    return _QUOTES.get(words[-1:]) == after[:1] and not separators and words[-2:-1] in ("", " ", "(")


def _without_label(before: str) -> str:
    opening = max(before.rfind("("), before.rfind("（"))
    label = opening > max(before.rfind(")"), before.rfind("）")) and _LABEL.search(before, opening + 1)
    return before[: label.start()] if label else before
