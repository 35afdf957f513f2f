"""Text in other languages, with its label, transliteration and translation."""

import re

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.english.iso_names import language_name
from ambigqa_evidence.render.templates.markup import (
    Family,
    argument,
    filled,
    in_sequence,
    inline,
    is_no,
    is_yes,
    join,
    labelled,
    quoted,
    series,
    with_notes,
    wrap,
)

_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(?:-[A-Za-z0-9]{1,8}){0,3}")
_NOT_LATIN = re.compile("[\u0370-\u1cff\u1f00-\u1fff\u2c00-\U0003ffff]")
_AUDIO_LABELS = frozenset({"", "listen", "play", "audio", "pronunciation", "pronounced", "help", "listen (help·info)"})
_TIBETAN_LABELS = {
    "t": "Tibetan", "w": "Wylie", "thdl": "THL", "s": "THL", "z": "ZYPY", "c": "Chinese", "p": "pinyin",
}  # fmt: skip
_SCRIPT_WRAPPERS = (
    "Unicode|Polytonic|IAST|ISOtranslit|ArabDIN|Semxlit|PIE|UPA|RTGS|Latinx|Hebrew|Coptic|Cuneiform|Runic|Nastaliq|Nq"
    "|Naskh|Urdu|Uninastaliq|Big Arabic|Rtl|Ltr|Bidi|Vi-nom|MongolUnicode|ManchuSibeUnicode|Bo-textonly|My"
)


def _foreign(call: Call, tag: str, text: str) -> str:
    """A reconstructed word gets a star. Double brackets only tell Wikipedia not to check the script."""
    if text.startswith("((") and text.endswith("))"):
        text = text[2:-2]
    if is_no(call.get("proto")):
        return text.lstrip("*")
    return "*" + text.lstrip("*") if text and (tag.endswith("-x-proto") or is_yes(call.get("proto"))) else text


def _unlabelled(call: Call) -> str:
    return inline(_foreign(call, call.get(1, "code"), call.get(2, "text")))


def _with_language(call: Call, tag: str, first: int) -> str:
    """`Russian: text, romanized: tekst, lit. 'gloss'`, from the arguments at `first` and after."""
    text, label = _foreign(call, tag, call.get(first, "text")), call.get("label") or language_name(tag)
    romanized = call.get(first + 1, "translit", "r") if _NOT_LATIN.search(text) else ""
    gloss = quoted(call.get(first + 2, "lit", "translation", "t"))
    if label == "none":
        return join(", ", text, romanized, gloss)
    return join(", ", wrap(wrap("", label, ": "), text), wrap("romanized: ", romanized), wrap("lit. ", gloss))


def lang_prefixed(call: Call) -> str:
    """{{lang-de}} and the hundreds like it."""
    tag = call.name.partition("-")[2]
    if tag.endswith(("-Latn-Cyrl", "-Cyrl-Latn")):
        return f"{language_name(tag)}: {join(', ', *filled(call))}"
    return _with_language(call, tag, 1)


def _word_for(call: Call) -> str:
    """`Porto (Portuguese for 'harbour')`."""
    glosses = (quoted(gloss) for key in (3, "term1", "term2", "term3") if (gloss := call.get(key)))
    meaning = wrap(f"{call.get('lang-name') or language_name(call.get(1))} for ", " or ".join(glosses))
    if call.get("paren") == "none":
        return join(" ", call.get(2), meaning)
    return with_notes(call.get(2), meaning) if call.get(2) else meaning


def icon_language(template: str) -> str:
    return language_name(template.removeprefix("Ref-").removesuffix(" icon"))


def language_icon(call: Call) -> str:
    """{{de icon}} and its like."""
    return wrap("(in ", icon_language(call.name), ")")


def _in_language(call: Call) -> str:
    names = [language_name(tag) or tag for tag in filled(call)]
    return wrap("(In " if call.get("cap") else "(in ", series(names), ")")


def _native_name(call: Call) -> str:
    return with_notes(call.get(2, "name"), "" if is_no(call.get("paren")) else language_name(call.get(1, "tag")))


def _phonetic(call: Call) -> str:
    """Alone, a transcription is what its sentence is about. With a language's code, it is a pronunciation."""
    return "" if call.get(2) and _LANGUAGE_TAG.fullmatch(call.get(1)) else call.get(1)


def _audio(call: Call) -> str:
    """The label of a recording, if it is more than an invitation to listen."""
    label = call.get(2)
    bare = label.lower().strip("'().")
    is_invitation = bare in _AUDIO_LABELS or bare.endswith("pronunciation") or bare.startswith(("/", "pronounc"))
    return "" if is_invitation else label


def _quoted_glosses(call: Call) -> str:
    return " or ".join(map(quoted, filled(call)))


def _etymology(call: Call) -> str:
    parts = (
        join(" ", language_name(call.get(n)) or call.get(n), call.get(n + 1), quoted(call.get(n + 2)))
        for n in (1, 4, 7)
    )
    return wrap("from ", join(" and ", *parts))


def _tibetan(call: Call) -> str:
    labels = not is_no(call.get("labels"))
    return join(", ", *(wrap(f"{name}: " * labels, call.get(key)) for key, name in _TIBETAN_LABELS.items()))


def _hebrew_name(call: Call) -> str:
    modern = join(" ", wrap("Modern: ", call.get(2)), wrap("Tiberian: ", call.get(3)))
    return join(", ", wrap("Hebrew: ", call.get(1)), modern, call.get(4))


def _ruby(call: Call) -> str:
    return call.get(1) + wrap("(", call.get(2), ")")


def _irish_place_name(call: Call) -> str:
    return wrap("Irish: ", call.get(1)) + wrap(", meaning ", quoted(call.get(2)))


HANDLERS: Family = {
    "Lang|Rtl-lang|Langr|Script|Lang-rtl": _unlabelled,
    "Langx": lambda call: _with_language(call, call.get(1, "code"), 2),
    "Language with name|LangWithName": lambda call: join(": ", call.get(2), call.get(3)),
    "Language with name/for|Langnf": _word_for,
    "Transliteration|Transl|Translit|Tlit|Xlit": argument(3, 2),
    "Wikt-lang|Wt": lambda call: inline(_foreign(call, call.get(1), call.get(3, 2))),
    "In lang|Language icon|Link language|LL": _in_language,
    "Native name|Native phrase": _native_name,
    "ISO 639 name": lambda call: language_name(call.get(1)),
    "Linktext": lambda call: "".join(in_sequence(call)),
    _SCRIPT_WRAPPERS: argument(1),
    "IAST3": lambda call: wrap("IAST: ", call.get(1)),
    "IPA": _phonetic,
    "IPA link|IPAlink": argument(2, 1),
    "IPAblink": lambda call: wrap("[", call.get(2, 1), "]"),
    "IPAslink": lambda call: wrap("/", call.get(2, 1), "/"),
    "Audio|Audio-nohelp": _audio,
    "Literal translation|Lit|Lit.|Literally|Literal": lambda call: join(" ", "lit.", _quoted_glosses(call)),
    "Translation|Trans|Transl.": lambda call: join(" ", "transl.", " – transl. ".join(filled(call))),
    "Plural abbr|Plural form|Pl.": labelled("pl."),
    "Singular|Singular form|Sg.": labelled("sg."),
    "Gloss": _quoted_glosses,
    "Etymology|Ety": _etymology,
    "Bo|Bo-tw|Lang-bo": lambda call: _tibetan(call) or lang_prefixed(call),
    "Hebrew name|Hebrew Name": _hebrew_name,
    "Irish place name": _irish_place_name,
    "Ruby|Ruby-ja|Ruby-zh-p": _ruby,
}
