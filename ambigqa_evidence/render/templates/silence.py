from ambigqa_evidence.render.templates.english.silence import INVISIBLE, is_silent
from ambigqa_evidence.render.templates.markup import silent

__all__ = ["INVISIBLE", "is_silent", "silent"]
