"""Text that MediaWiki's extensions keep in attributes: formulas, and the spellings of a wiki with several scripts."""

import json
import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

_STYLED = re.compile(r"\{\\(?:display|text)style (.*)\}", re.S)  # Math wraps every formula in one of these
_SOURCES = (("math[alttext]", "alttext"), ("img[alt]", "alt"))


def formula_of(node: LexborNode) -> str:
    """The TeX of a formula, which is shown as MathML, as a picture, or as both."""
    for selector, attribute in _SOURCES:
        if found := node.css_first(selector):
            tex = found.attributes[attribute] or ""
            break
    else:
        tex = _typed_source(node) or (node.css_first("annotation") or node).text()
    styled = _STYLED.fullmatch(tex.strip())
    return (styled[1] if styled else tex).strip()


def _typed_source(node: LexborNode) -> str:
    """What the editor typed, which Parsoid keeps. MathML's bare text would lose the exponents."""
    try:
        return str(json.loads(node.attributes.get("data-mw") or "")["body"]["extsrc"])
    except (ValueError, LookupError, TypeError):
        return ""


def variant_of(rule: str, variants: tuple[str, ...]) -> str:
    """The text of `-{...}-`, in the first of `variants` that it offers. Parsoid keeps it in `data-mw-variant`."""
    try:
        described = json.loads(rule)
        choices = {choice["l"]: choice for choice in described.get("twoway") or described.get("oneway") or ()}
        offered = (choices[name] for name in (*variants, *choices) if name in choices)
        shown = described.get("disabled") or described.get("filter") or next(offered, None)
        return _with_inner_variants(shown["t"], variants) if shown else ""
    except (ValueError, LookupError, AttributeError, TypeError, RecursionError):
        return ""


def _with_inner_variants(html: str, variants: tuple[str, ...]) -> str:
    tree = LexborHTMLParser(html)
    for inner in tree.css("[data-mw-variant]"):
        if not inner.child:
            inner.insert_after(variant_of(inner.attributes["data-mw-variant"] or "", variants))
    return tree.text()
