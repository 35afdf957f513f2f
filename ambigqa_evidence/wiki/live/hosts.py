"""Where a wiki is, from what a user calls it, and who the user says they are."""

import os
import re
from urllib.parse import SplitResult, urlsplit

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.language import read_language
from ambigqa_evidence.web import without_password
from ambigqa_evidence.wiki.interwiki import LANGUAGE_PREFIXES
from ambigqa_evidence.wiki.sites import SISTER_PROJECTS

CONTACT_VARIABLE = "AMBIGQA_EVIDENCE_CONTACT"
TOKEN_VARIABLE = "AMBIGQA_EVIDENCE_WIKI_TOKEN"

WIKIMEDIA_HOST = re.compile(rf"(?:.*\.)?(?:wikipedia|wikimedia|wikidata|mediawiki|{SISTER_PROJECTS})\.org\.?")
OWN_MACHINE = re.compile(r"localhost|127(?:\.[0-9]+){3}|::1")
DATABASE = re.compile(rf"([a-z][a-z0-9_]*)(wiki|{SISTER_PROJECTS})")
REACHES_SOMEONE = re.compile(r"\S@\S+\.\S|https?://\S")
RENAMED_DATABASES = {"be-tarask": "be-x-old"}


def api_address(wiki: str) -> str:
    """The api.php of a language code such as "de", a database such as "dewiki", or a wiki's address."""
    name = wiki.strip()
    if not re.search(r"[./:]", name):
        database = DATABASE.fullmatch(name.lower())
        code, project = database.groups() if database else (name, "wiki")
        host = f"{_wiki_code(code, 'the address of its api.php')}.{'wikipedia' if project == 'wiki' else project}.org"
        return f"https://{host}/w/api.php"
    is_bare = "://" not in name and (name.endswith("/api.php") or WIKIMEDIA_HOST.fullmatch(name.partition("/")[0]))
    parts = web_address(f"https://{name}" if is_bare else name, "--wiki")
    if is_wikimedia(parts.geturl()):  # any of its pages will do
        return f"https://{host_of(parts.geturl()).replace('.m.', '.')}/w/api.php"
    return parts._replace(query="", fragment="").geturl()


def database_name(wiki: str) -> str:
    """Wikimedia's name for a wiki's dumps: "enwiki" for "en"."""
    if DATABASE.fullmatch(name := wiki.strip().lower().replace("-", "_")):
        return name
    code = _wiki_code(name, "its database, such as enwiki")
    return RENAMED_DATABASES.get(code, code).replace("-", "_") + "wiki"


def web_address(address: str, option: str) -> SplitResult:
    try:
        parts = urlsplit(address.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts
    except ValueError:
        pass
    raise OptionError(f"{option} {without_password(address)!r} is no web address; give one that starts with https://")


def host_of(address: str) -> str:
    return urlsplit(address).hostname or ""


def is_wikimedia(address: str) -> bool:
    return bool(WIKIMEDIA_HOST.fullmatch(host_of(address)))


def is_own_machine(address: str) -> bool:
    return bool(OWN_MACHINE.fullmatch(host_of(address)))


def contact_for(address: str, given: str | None) -> str | None:
    """The user's contact. It has no default, since all who share a contact also share its allowance of requests."""
    contact = (given or os.environ.get(CONTACT_VARIABLE, "")).strip()
    if not contact.isprintable():
        raise OptionError("the contact has a line break or a control character; give an email address or a web page")
    if is_wikimedia(address) and not REACHES_SOMEONE.search(contact):
        raise OptionError(
            f"Wikimedia asks who sends requests; give --contact with your email address or web page, "
            f"or set {CONTACT_VARIABLE}. It goes to {host_of(address)}, and into no file"
        )
    return contact or None


def token_for(address: str) -> str | None:
    """The environment's OAuth 2 token. No message shows it."""
    token = os.environ.get(TOKEN_VARIABLE, "").strip().removeprefix("Bearer ")
    if not re.fullmatch(r"[!-~]*", token):
        raise OptionError(f"{TOKEN_VARIABLE} has a space or another character that no token has; set it again")
    if token and urlsplit(address).scheme != "https" and not is_own_machine(address):
        raise OptionError(f"a token is not sent unencrypted; give the wiki's https address, or unset {TOKEN_VARIABLE}")
    return token or None


def _wiki_code(name: str, other_form: str) -> str:
    for code in (name.lower().replace("_", "-"), read_language(name)):
        if code and code in LANGUAGE_PREFIXES:
            return code
    raise OptionError(f"{name!r} is no Wikipedia's code; give one such as en, de or simple, or {other_form}")
