"""Wikipedia over the network: single pages as of a date (`open_wiki`), or a whole export (`download_wiki`)."""

from ambigqa_evidence.wiki.live.dates import AsOf, missing_date
from ambigqa_evidence.wiki.live.exports import Downloaded, download_wiki
from ambigqa_evidence.wiki.live.source import open_wiki

__all__ = ["AsOf", "Downloaded", "download_wiki", "missing_date", "open_wiki"]
