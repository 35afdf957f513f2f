"""Splitting a text into sentences, by sentencex's rules for its language."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from ambigqa_evidence.language import ENGLISH, language_of
from ambigqa_evidence.text.words import UNSPACED_LETTER

# Abbreviations that stand before a name, and that sentencex lacks: of saints, places, ranks and given names.
BEFORE_A_NAME = """
Ste Sta Sto Sts Ft Mt Mts Pt Pte Cdr Lieut Spc Cdre Wg Sqn Flt Rgt Revd Mgr Br Bp Abp Ven Ms Smt Amb Atty Cllr Asst
Assoc Wm Chas Thos Geo Jas Benj Robt Mohd Cpt Const Mons Bl SSgt MSgt LCpl Cmdt Commr Ald Secy Treas Sra Srta Dra Gral
Gens Cols Lts Profs Govs Sgts Capts Frs Revs Mmes Pto Bro Lk
"""
# Matches at a cut that sentencex makes although the sentence goes on.
FALSE_END = re.compile(
    r"""(?: (?<=\w[!?][ ]) | (?<=\w[!?]["”')][ ]) ) [a-z]  # Grind! was a band
      | (?i: (?<=\bvol\.[ ]) | (?<=\bch\.[ ]) | (?<=\bapprox\.[ ]) ) \d""",
    re.VERBOSE,
)
SMALL_WORD = re.compile(r"(?<=\w\.[ ])[a-zß-öø-ÿ][a-zß-ÿ-]*(?!\w)")  # as in "var. salina", but not "iPhone"
SHORT_FORMS = tuple(f"{word}." for word in [*BEFORE_A_NAME.split(), "feat", "fl", "subsp", "var", "cv"])
SHORT_FORM_ENDS = frozenset(form[-3:] for form in SHORT_FORMS)  # a quicker test, which most sentences fail
SHORT_FORM = re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, SHORT_FORMS))})\s*\Z")
# sentencex knows few abbreviations and ordinals outside English: "19. Jahrhundert", "II. József", "M. Dupont", "พ.ศ."
ORDINAL_OR_INITIAL = re.compile(r"(?<![^\s(–-])(?:[0-9]{1,2}|[IVX]{1,5}|[A-ZА-Я])\.\s*\Z|[\u0e01-\u0e4e]\.\s*\Z")
GEORGIAN = re.compile("[\u10d0-\u10ff]")  # its letters count as small, but start sentences too
# These marks need no space after them. In Japanese, a quotation and "and said" are one sentence.
FULL_WIDTH_END = re.compile(r"(?:(?<=[。！？｡။។])|(?<=[。！？][”’」』）]))(?![”’」』）。！？])(?!(?<=[」』])[とっ])")
# Thai and Lao mark the end of a sentence, or of a clause, with a space alone.
CLAUSE_END = re.compile("(?<=[\u0e01-\u0e45\u0e47-\u0e4e\u0e81-\u0ec4\u0ec8-\u0ece] )(?=[\u0e01-\u0e44\u0e81-\u0ec4])")
CASE_SAMPLE = 500  # characters that tell whether a line has capitals
LONG_RUN = 2000  # characters without a space
MIDDLE_LETTER = re.compile(f"({UNSPACED_LETTER.pattern}){UNSPACED_LETTER.pattern}({UNSPACED_LETTER.pattern})")
SHORTEST_CLAUSE = 60  # characters; shorter pieces are names and the items of a list


def split_sentences(text: str, language: str | None = None) -> list[str]:
    """The sentences of a text, stripped. A line break always ends one, and no cut falls inside a word."""
    if language is None and not UNSPACED_LETTER.search(text):
        language = ENGLISH
    language = language_of(text, language)
    return [sentence for line in text.splitlines() for sentence in _split_line(line.strip(), language)]


def _split_line(line: str, language: str) -> list[str]:
    import sentencex

    pieces = sentencex.segment(language, _for_sentencex(line))
    ends = [end for end in accumulate(map(len, pieces[:-1])) if _ends_a_sentence(line, end, language)]
    if language != ENGLISH:
        ends = sorted({*ends, *_clause_ends(line)})
    sentences = (line[start:end].strip() for start, end in pairwise([0, *ends, len(line)]))
    return [sentence for sentence in sentences if sentence]


def _for_sentencex(line: str) -> str:
    """A stand-in of the same length, so that offsets hold. It has no lone surrogates, which sentencex refuses.

    At each full stop sentencex reads back to the last space, which in Chinese takes quadratic time. So in a long line
    some letters become spaces, where no rule looks: between other letters of such a script.
    """
    line = line.encode(errors="replace").decode()
    has_long_run = len(line) > LONG_RUN and max(map(len, line.split(" "))) > LONG_RUN
    return MIDDLE_LETTER.sub(r"\1 \2", line) if has_long_run else line


def _ends_a_sentence(line: str, end: int, language: str) -> bool:
    if line[end - 1].isspace() or line[end].isspace():
        follows_a_short_form = _follows_an_abbreviation if language == ENGLISH else _follows_a_short_form
        return (line[end].isupper() or not FALSE_END.match(line, end)) and not follows_a_short_form(line, end)
    return language != ENGLISH and bool(FULL_WIDTH_END.match(line, end))


def _follows_an_abbreviation(line: str, end: int) -> bool:
    # Some data sets are all in lower case.
    if line[end].islower() and SMALL_WORD.match(line, end) and not line[:CASE_SAMPLE].islower():
        return True
    start = max(0, end - 8)
    return line[start:end].rstrip()[-3:] in SHORT_FORM_ENDS and bool(SHORT_FORM.search(line, start, end))


def _follows_a_short_form(line: str, end: int) -> bool:
    following = line[end : end + 2].lstrip()[:1]
    if following.islower() and not GEORGIAN.match(following):
        return True
    return bool(ORDINAL_OR_INITIAL.search(line, max(0, end - 8), end))


def _clause_ends(line: str) -> Iterator[int]:
    end = 0
    while space := CLAUSE_END.search(line, end + SHORTEST_CLAUSE):
        end = space.end()
        yield end
