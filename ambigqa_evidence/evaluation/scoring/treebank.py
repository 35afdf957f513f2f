"""The words that the official script sees in a question, without Java.

That script runs Stanford's Penn Treebank tokenizer (CoreNLP 3.4.1) and then deletes ASCII punctuation, so only two
things about a token matter: where it ends, and whether it is respelled. The rules here describe those two, and
`scripts/reproduce/compare_tokenizer.py` checks them against the real tokenizer. As in any lexer, the longest match
wins, and of equals the first. A rule's `token` group, if it has one, is what it consumes; the rest is context that
counts towards the length.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from ambigqa_evidence.text import normalize_answer

# Character classes. Stanford's lexer knows only the Basic Multilingual Plane, and drops what it does not know.
ASTRAL = re.compile("[\U00010000-\U0010ffff]")
NUMERAL_SIGNS = "²³¹¼-¾\u2070\u2074-\u2079\u2080-\u2089\u2150-\u2182\u2185-\u2189\u2460-\u2793\u3007\u3021-\u3029"
LETTER = rf"[^\W\d_{NUMERAL_SIGNS}]"
ALPHANUMERIC = rf"[^\W_{NUMERAL_SIGNS}]"
MARKS = (
    "\xad\u02c2-\u0379\u0384\u0385\u0483-\u0487\u055a-\u055f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
    "\u0615-\u061a\u064b-\u065e\u0670\u06d6-\u06ed\u0900-\u0903\u093c-\u0955\u0962\u0963\u0981-\u0983\u09bc-\u09d7"
    "\u0a01-\u0a03\u0a3c-\u0a4f\u0a81-\u0a83\u0abc-\u0acf\u0b82\u0bbe-\u0bcd\u0c01-\u0c03\u0c3e-\u0c56\u0d3e-\u0d48"
    "\u0e31-\u0e3a\u0e47-\u0e4e\u0eb1-\u0ecd"
)
SYMBOLS = (
    "!-~¡¥-©¬®-´¶-¹¿×÷\u037e\u0387\u0589\u05be\u05c0\u05c3\u05c6\u05f3\u05f4\u0600-\u0603\u0606-\u060c\u061b\u061e"
    "\u061f\u066a\u066d\u06d4\u0700-\u070d\u0964\u0965\u0e3f\u0e4f\u1fbd\u2016\u2017\u201a\u201e-\u2023\u2030-\u2038"
    "\u203b\u203e-\u2042\u2044\u2070\u2074-\u207e\u2080-\u208e\u20a4\u2100-\u214f\u2155-\u215e\u2190-\u2bff\u3001\u3002"
    "\u3012\u30fb\uff01-\uff65\uffe0\uffe1\uffe5\uffe6"
)
APOSTROPHE = r"(?:['’\x92]|&apos;)"
APOSTROPHE_LIKE = r"(?:['’\x92`‘‛\x91]|&apos;)"
HYPHEN = r"[-_\u058a\u2010\u2011]"

# The ranges of MARKS take in some letters. Were those matched in two ways, a long word would take exponential time.
WORD_LETTER = rf"(?:{LETTER}|(?!\w)[{MARKS}]|&[aeiouAEIOU](?i:acute|grave|uml);)"
WORD_PART = rf"{WORD_LETTER}(?:{WORD_LETTER}|\d)*"
WORD = rf"{WORD_PART}(?:[.!?]{WORD_PART})*"
CLITIC = rf"{APOSTROPHE}(?i:[msd]|re|ve|ll)"
NEGATION = rf"[nN]{APOSTROPHE_LIKE}[tT]"
COMPOUND_PART = rf"(?:[dDoOlL]{APOSTROPHE_LIKE}{ALPHANUMERIC})?{ALPHANUMERIC}+"
SLASHED_PART = r"[A-Za-z0-9]+(?:-[A-Za-z]+){0,2}"
INITIALS = r"[A-Za-z](?:\.[A-Za-z])+"
URL_PATH = r"""[^\s"<>|()]+[^\s"<>|.!?(){},-]"""
TAG_NAME = r"[A-Za-z][A-Za-z0-9_:.-]*"
ATTRIBUTE = rf"""{TAG_NAME}(?: *= *(?:'[^']*'|"[^"]*"))?"""

# These keep their period, which shows in "vs.2nd"; those that can end a sentence also part from one letter: "Jr.s".
INNER_ABBREVIATIONS = (
    "adj adm adv alex assoc asst attys? ave brig capt cf cie cmdr col comdr cpl dept det drs? elec ens ft gen govs? "
    "hon insp invt jos lieut lt maj messrs mfg mlle mme mrs? ms msgr mtg? natl pfc ph pres profs? pvt reps? rev sens? "
    "sfc sgt spc ste? supts? treas vs wm"
).replace(" ", "|")
FINAL_ABBREVIATIONS = (
    r"jan feb mar apr jun jul aug sept? oct nov dec mon tues? wed thu thurs fri ala ariz calif colo conn ct dak fla "
    r"ga ind kans? ky md mich minn mo mont neb nev okla penn tenn va vt wisc? wyo (?-i:A)rk (?-i:A)z (?-i:D)el "
    r"(?-i:I)ll (?-i:L)a (?-i:M)[ai]ss (?-i:O)re (?-i:P)a (?-i:T)ex (?-i:W)ash al assn bancorp bhd bldg blvd bros cos? "
    r"corp ed\.d esq est etc ext inc intl jr ltd ph\.d plc pp?t[ey]s? rd rt seq sq sr sys tel univ"
).replace(" ", "|")

TOKEN_RULES = {
    "language": r"(?i:c\+\+|[cf]#)",
    "assimilation": r"(?i:(?P<token>can(?=not)|(?:gon|wan)(?=na)|got(?=ta)|(?:lem|gim)(?=me))(?:not|na|ta|me))",
    "elided it": r"(?i:(?P<token>'t)(?:is|was))",
    "tag": rf"<(?:[!?][A-Za-z-][^>\n]*|{TAG_NAME}(?: +{ATTRIBUTE})* */?|/{TAG_NAME}) *>",
    "entity": r"&(?i:amp|lt|gt|quot|apos|nbsp|mdash|ndash|md|#\d+);",
    "word before a clitic": rf"(?P<token>{WORD}){CLITIC}",
    "word before a negation": rf"(?P<token>[A-Za-z\xad]*[A-MO-Za-mo-z]\xad*){NEGATION}",
    "word": WORD,
    "elided start": rf"{APOSTROPHE}(?i:n{APOSTROPHE}|em|till?|cause|[2-9]0s)",
    "elided and": rf"(?P<token>'[nN])\s|(?!'){APOSTROPHE}[nN]",
    "elided end": rf"(?i:[ldj]|dunkin|somethin|ol){APOSTROPHE}",
    "name with a prefix": rf"[A-HJ-XZn]{APOSTROPHE_LIKE}{LETTER}{{2,}}",
    "glottal stop": rf"{LETTER}+[aeiouyAEIOUY]{APOSTROPHE_LIKE}[aeiouA-Z]{LETTER}*",
    "elided middle": rf"(?i:cont'd\.|nor'easter|c'mon|e'er|s'mores|ev'ry|li'l|nat'l|o{APOSTROPHE_LIKE}o)",
    "elided you": rf"(?P<token>[yY]{APOSTROPHE}){LETTER}",
    "address": r"""(?i:https?)://[^\s"<>|(){}]+[^\s"<>|.!?(){},-]""",
    "www host": rf"""(?i:www)\.(?:[^\s"<>|.!?(){{}},]+\.)+[a-zA-Z]{{2,4}}(?:/{URL_PATH})?""",
    "bare host": rf"""(?:[^\s"`'<>|.!?(){{}},-_$]+\.)+(?i:com|net|org|edu)(?:/{URL_PATH})?""",
    "email": r"""(?:<|&lt;)?[a-zA-Z0-9][^\s"<>|(){}]*@(?:[^\s"<>|(){}.]+\.)*[^\s"<>|(){}.]+>?""",
    "handle": r"@[a-zA-Z_][a-zA-Z_0-9]*",
    "hashtag": rf"#{WORD_LETTER}+",
    "clitic": rf"(?P<token>{CLITIC}|{NEGATION})[^A-Za-z]",
    "typographic clitic": rf"(?!'){CLITIC}|{NEGATION}",
    "date": r"\d{1,2}[-/]\d{1,2}[-/]\d{2,4}",
    "number": r"[-+]?(?:\d*(?:[.:,\xad\u066b\u066c]\d+)+|\d+)",
    "raised or lowered number": r"[⁺⁻₊₋]?(?:[⁰¹²³⁴-⁹]+|[₀-₉]+)",
    "fraction": r"(?:\d{1,4}[- \xa0])?\d{1,4}(?:\\?/|⁄)\d{1,4}",
    "treebank word": rf"(?i:-(?:[rl][rcs]b)-|pro-|anti-|s&(?:amp;)?(?:p-500|ls)|cap{APOSTROPHE}n|c{APOSTROPHE}est)",
    "year": rf"(?P<token>{APOSTROPHE}\d\d)\s",
    "alternatives": rf"{SLASHED_PART}(?:\\?/{SLASHED_PART}){{1,2}}",
    "dollar": r"[A-Z]*\$",
    "abbreviation": rf"(?:{INITIALS}|[A-Za-z]|(?i:{INNER_ABBREVIATIONS}))\.",
    "final abbreviation": rf"(?P<token>(?i:{FINAL_ABBREVIATIONS})\.)[\s\S]{{0,2}}",
    "abbreviation before a number": r"(?P<token>(?i:art|ca|figs?|nos?|op|pp|prop)\.)\s?\d",
    "file name": rf"(?P<token>(?:{WORD_LETTER}|\d)+(?:\.(?:{WORD_LETTER}|\d)+)*\."
    r"(?i:bat|bmp|c|cgi|class|cpp|dll|docx?|exe|gif|gz|h|html?|jar|java|jpe?g|mov|mp3|pdf|php|pl|png|ppt|ps|py|sql|tar"
    r"|txt|wav|x|xml|zip))[\s.?!,]",
    "telephone": r"(?:\([0-9]{2,3}\)[ \xa0]?|\+{0,2}(?:[0-9]{2,4}[- \xa0])?[0-9]{2,4}[- \xa0])"
    r"[0-9]{3,4}[- \xa0]?[0-9]{3,5}",
    "smiley": r"(?P<token>[<>]?[:;=][-o*']?[()DPdpO\\{@|\[\]])[^A-Za-z0-9]",
    "upright smiley": r"\([-^x=~<>'][_.]?[-^x=~<>']\)|\([\^x=~<>']-[\^x=~<>'`]\)|[-^x=~<>']_[-^x=~<>']",
    "ellipsis": r"\.{3,}",
    "dashes": r"-+",
    "compound": rf"{COMPOUND_PART}(?:{HYPHEN}{COMPOUND_PART})*",
    "compound with points": rf"[A-Za-z0-9][A-Za-z0-9.,\xad]*(?:-(?:{INITIALS}\.|[A-Za-z0-9\xad]+))+",
    "company": r"[A-Z]+(?:(?:&(?i:amp);|[+&])[A-Z]+)+",
    "quotes": r"''|[`‘’‚‛“”„‟‹›«»\x91-\x94]{1,2}",
    "run of signs": r"[?!]+|\*+|_+|#+|@+|<<|>>",
    "sign": rf"[{SYMBOLS}¢£¤€₠\x80¼-¾⅓⅔]",
}
# Signs and entities are respelled only in tokens of these rules: the apostrophe of O’Neal stays.
RESPELLED_RULES = {"clitic", "typographic clitic", "quotes", "sign", "entity", "company", "treebank word"}
BRACKETS = {"(": "lrb", ")": "rrb", "[": "lsb", "]": "rsb", "{": "lcb", "}": "rcb"}
SPELLED_OUT = {"¢": "cents", "¼": "1/4", "½": "1/2", "¾": "3/4", "⅓": "1/3", "⅔": "2/3"}
TURNED_TO_ASCII_PUNCTUATION = "£¤€₠\x80‘’‛“”‹›«»\x91\x92\x93\x94"
SPELLINGS = str.maketrans(BRACKETS | SPELLED_OUT | dict.fromkeys(TURNED_TO_ASCII_PUNCTUATION, ""))
NAMED_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|mdash|ndash|md);", re.IGNORECASE)
ROUND_BRACKETS = str.maketrans({"(": "lrb", ")": "rrb"})
BRACKETED_RULES = {"telephone", "smiley", "upright smiley"}

PATTERNS = {name: re.compile(pattern) for name, pattern in TOKEN_RULES.items()}
PLAIN_WORD = re.compile(r"\s*((?!(?i:cannot|gonna|wanna|gotta|lemme|gimme))[A-Za-z]+)(?=\??\s)")


@lru_cache(maxsize=1 << 14)
def question_words(question: str) -> tuple[str, ...]:
    """A question as the official script compares it: tokenised, then normalised like an answer."""
    line = ASTRAL.sub("\0", question).replace("\n", " ") + "\n"
    return tuple(normalize_answer(" ".join(_tokens(line))).split())


def _tokens(text: str) -> Iterator[str]:
    position = 0
    while position < len(text):
        if plain := PLAIN_WORD.match(text, position):  # most words, which no other rule could make longer
            yield plain[1]
            position = plain.end()
            continue
        matches = ((name, match) for name, pattern in PATTERNS.items() if (match := pattern.match(text, position)))
        longest = max(matches, key=lambda found: found[1].end(), default=None)
        if longest is None:
            position += 1
            continue
        rule, match = longest
        token = match.groupdict().get("token") or match[0]
        yield _respell(rule, token)
        position += len(token)


def _respell(rule: str, token: str) -> str:
    if rule in RESPELLED_RULES:
        return NAMED_ENTITY.sub("", token).translate(SPELLINGS)
    if rule in BRACKETED_RULES:
        return token.translate(ROUND_BRACKETS)
    return token.replace("\xad", "")
