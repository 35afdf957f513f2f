"""Stop words and stems."""

from functools import cache, lru_cache
from typing import Any

from ambigqa_evidence.language import ENGLISH, is_english

_FUNCTION_WORDS = {
    "determiners": "a all an another any both each either every few less many more most much neither no other others "
    "own same several some such that the these this those",
    "pronouns": "anyone anything everyone everything he her hers herself him himself his i it its itself me mine my "
    "myself none nothing our ours ourselves she someone something their theirs them themselves they us we you your "
    "yours yourself yourselves",
    "question words": "how what whatever when whenever where wherever whether which who whoever whom whose why",
    "auxiliaries": "am are be been being can cannot could did do does doing had has have having is may might must "
    "shall should was were will would",
    "prepositions": "about above across after against along among around as at before behind below beside between "
    "beyond by down during except for from in into of off on onto out over per since through throughout to toward "
    "towards under until up upon via with within without",
    "conjunctions": "although and because but if nor or so than though unless whereas while yet",
    "adverbs": "again almost already also always else even ever here however just never not now often once only "
    "quite rather still then there therefore thus too very",
    "pieces of contractions": "aren couldn d didn doesn don hadn hasn haven isn ll m re s shouldn t ve wasn weren "
    "wouldn",
}
STOP_WORDS = frozenset(word for words in _FUNCTION_WORDS.values() for word in words.split())
SNOWBALL_CODES = {"nb": "no", "nn": "no", "hr": "sr", "bs": "sr", "sh": "sr", "ms": "id"}


def stop_words(language: str | None = None) -> frozenset[str]:
    """Only English has a list. Elsewhere, IDF has to do that work."""
    return STOP_WORDS if is_english(language) else frozenset()


@lru_cache(maxsize=1 << 16)
def stem(word: str, language: str | None = None) -> str:
    """The Snowball stem of a lower-case word, or the word itself in a language that Snowball lacks."""
    stemmer = _stemmer(language)
    return str(stemmer.stemWord(word)) if stemmer else word


@cache
def _stemmer(language: str | None) -> Any:
    import Stemmer

    code = ENGLISH if language is None or is_english(language) else language.partition("-")[0]
    try:
        return Stemmer.Stemmer(SNOWBALL_CODES.get(code, code), 0)  # without its own cache, which is slower than ours
    except KeyError:
        return None
