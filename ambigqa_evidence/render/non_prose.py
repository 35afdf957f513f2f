"""The one rule for what is not prose in HTML, whether Wikipedia rendered it or a wiki's template gave it.

It reads classes, roles and styles, and never words, so it holds in any language.
"""

import re
from collections.abc import Mapping

HIDING_STYLE = re.compile(r"display ?: *none|visibility ?: *hidden", re.I)

_CLASSES = {
    "footnotes": """
        reference references reflist mw-ref mw-reflink-text mw-references mw-references-wrap mw-reference-text
        mw-cite-backlink mw-linkback-text need_ref_tag Inline-Template""",
    "navigation": """
        navbox vertical-navbox navbar sidebar navigation-not-searchable navigation-only succession-box toc catlinks
        side-box sisterproject sistersitebox portalbox bandeau-portail mw-editsection""",
    "banners": "metadata noprint ambox ombox mbox-small asbox stub bandeau-container mw-indicator zim-footer",
    "hatnotes": "hatnote dablink rellink",
    "pictures": "thumb thumbcaption gallery infobox-image infobox-caption mw-kartographer-container ext-phonos",
    # Style sheets hide these, or move them out of the text.
    "unseen": "shortdescription sortkey printonly geo-nondefault geo-multi-punct mw-empty-elt citation-comment",
    "errors": "error scribunto-error",
}
NON_PROSE_CLASSES = frozenset(" ".join(_CLASSES.values()).split())
_SHOWN_ANYWAY = "ForceAgeToShow"  # a person's age, which is marked `noprint` only because it goes out of date
_ROLES = frozenset({"navigation", "note", "contentinfo"})
_IDS = frozenset({"coordinates", "toc"})
_FOOTNOTE_IDS = ("cite_ref-", "cite_note-")  # in older ZIM files, all that tells a footnote and its mark


def is_non_prose(attributes: Mapping[str, str | None]) -> bool:
    """Whether an element with these attributes is dropped, with all that it holds."""
    if (classes := attributes.get("class")) and not NON_PROSE_CLASSES.isdisjoint(classes.split()):
        return _SHOWN_ANYWAY not in classes
    if (style := attributes.get("style")) and HIDING_STYLE.search(style):
        return True
    if (name := attributes.get("id")) and (name in _IDS or name.startswith(_FOOTNOTE_IDS)):
        return True
    return attributes.get("role") in _ROLES or attributes.get("aria-hidden") == "true"
