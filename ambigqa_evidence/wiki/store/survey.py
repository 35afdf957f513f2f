"""The survey: what must be known of a whole dump before any one page can be judged or rendered.

For XML that is its templates, and for a snapshot which of its records are superseded. A ZIM file needs none.
"""

from contextlib import suppress

from filelock import FileLock

from ambigqa_evidence.runtime.cache import writing
from ambigqa_evidence.runtime.checksums import DamageError
from ambigqa_evidence.wiki.dump import Dump
from ambigqa_evidence.wiki.store.database import Database
from ambigqa_evidence.wiki.store.loading import Loader
from ambigqa_evidence.wiki.store.state import create_or_mend, is_loaded, read_state


def needs_templates(dump: Dump, are_expanded: bool) -> bool:
    """Whether a run reads the dump's templates, if only to tell which of them mark a disambiguation page.

    An English wiki's markers are known by name.
    """
    return dump.source.has_templates and (are_expanded or dump.site.language != "en")


def is_surveyed(survey: Database) -> bool:
    with suppress(DamageError):
        return is_loaded(survey)
    return False


def prepare_survey(survey: Database, lock: FileLock, loader: Loader) -> bool:
    """Fill the survey, unless a run has done so. Gives whether it holds anything."""
    if not is_surveyed(survey):
        with writing(lock, loader.progress):
            create_or_mend(survey)
            if not is_loaded(survey):  # the run that we waited for may have done it
                loader.load_survey(survey)
    return read_state(survey).survey_rows > 0
