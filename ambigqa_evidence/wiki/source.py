"""What a kind of source can give. Whoever uses a source asks this entry, never its name."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Source:
    name: str  # as in "Reading ... as NAME"
    has_templates: bool = False
    has_redirects: bool = True
    has_links: bool = True
    has_tables: bool = True
    has_page_ids: bool = True  # the wiki's own, as far as the kind of source tells
    is_whole: bool = True  # all its articles can be listed, as a search needs
