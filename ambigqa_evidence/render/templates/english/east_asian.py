"""Chinese, Japanese and Korean names, which come with several scripts and romanisations."""

import re

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.markup import Family, argument, is_no, is_yes, join, quoted, with_notes, wrap

_CHINESE_READINGS = {
    "p": "pinyin", "hp": "pinyin", "tp": "Tongyong Pinyin", "w": "Wade–Giles", "j": "Jyutping",
    "cy": "Cantonese Yale", "sl": "Sidney Lau", "poj": "Pe̍h-ōe-jī", "tl": "Tâi-lô", "zhu": "Zhuyin Fuhao",
}  # fmt: skip
_KOREAN_FORMS = {"hangul": "Korean", "hanja": "Hanja", "rr": "RR", "mr": "MR"}
_NEIGHBOURING_FORMS = {"j": "Japanese", "r": "rōmaji", "k": "Korean", "rr": "romaja", "v": "Vietnamese"}


def _nihongo(call: Call) -> str:
    english, kanji, romaji = call.get(1), call.get(2), call.get(3)
    name, reading = (english, romaji) if english else (romaji, "")
    if name and is_yes(call.get("lead")):
        kanji, reading = wrap("Japanese: ", kanji), wrap("Hepburn: ", reading)
    return _with_extras(call, name, kanji, reading)


def _with_extras(call: Call, *forms: str) -> str:
    """The first of the forms that is given, and then the others in brackets."""
    name, *others = [form for form in forms if form] or [""]
    return join(" ", with_notes(name, *others, call.get(4, "extra")), call.get(5, "extra2"))


def _labelled(call: Call, forms: list[tuple[str, str]]) -> list[str]:
    has_labels = not is_no(call.get("labels"))
    return [f"{label}: {text}" if has_labels else text for label, text in forms if text]


def _literal(call: Call, *keys: str) -> str:
    return wrap("" if is_no(call.get("labels")) else "lit. ", quoted(call.get(*keys)))


def chinese(call: Call) -> str:
    """{{zh}}, and the older {{zh-cp}} and its like."""
    simplified, traditional = call.get("s"), call.get("t")
    if simplified and traditional and simplified != traditional:
        forms = [("simplified Chinese", simplified), ("traditional Chinese", traditional)]
        forms = forms[::-1] if "t" in call.get("first").split(",") else forms
    else:
        forms = [("Chinese", call.get("c", "s", "t", 1))]
    forms += [(label, call.get(key)) for key, label in _CHINESE_READINGS.items()]
    others = (_literal(call, "l"), wrap('trans. "', call.get("tr"), '"'))
    outside = call.get("out")
    if outside in ("c", "s", "t", "p") and (name := call.get(outside)):
        return with_notes(name, *_labelled(call, [f for f in forms if f[1] != name]), *others, separator="; ")
    text = join("; ", *_labelled(call, forms), *others)
    return text[:1].upper() + text[1:] if call.get("scase") else text


def _in_several_languages(call: Call) -> str:
    """{{CJKV}}, in which `j` is Japanese and not Jyutping."""
    shared = {key: text for key, text in call.args.items() if key in ("c", "s", "t", "p", "w")}
    forms = [(label, call.get(key)) for key, label in _NEIGHBOURING_FORMS.items()]
    return join("; ", chinese(Call(call.name, shared)), *_labelled(call, forms), _literal(call, "l"))


def _korean(call: Call) -> str:
    forms = [(label, call.get(key, n)) for n, (key, label) in enumerate(_KOREAN_FORMS.items(), 1)]
    return join("; ", *_labelled(call, forms), _literal(call, "lit"))


def _korean_auto(call: Call) -> str:
    """Its Hangul holds marks that steer an automatic romanisation, which is not reproduced."""
    hangul = re.sub(r"[%^@$_`]", "", call.get("hangul", 1))
    return join("; ", *_labelled(call, [("Korean", hangul), ("Hanja", call.get("hanja", 2))]), _literal(call, "lit"))


HANDLERS: Family = {
    "Nihongo|Nihongo4|Japanese": _nihongo,
    "Nihongo2": argument(1),
    "Nihongo3": lambda call: _with_extras(call, call.get(3), call.get(2), call.get(1)),
    "Nihongo krt": lambda call: _with_extras(call, call.get(2), call.get(3), call.get(1)),
    "Nihongo foot": lambda call: call.get(1, 3) + call.get("post"),
    "Zh|Lang-zh": chinese,
    "Zhi": lambda call: chinese(Call(call.name, {**call.args, "labels": "no"})),
    "CJKV": _in_several_languages,
    "Korean|Ko-hhrm": _korean,
    "Korean/auto": _korean_auto,
}
