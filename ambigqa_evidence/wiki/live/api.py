"""Queries to a wiki's api.php, at the pace of a good guest."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urljoin

import orjson
import requests
from filelock import FileLock

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.runtime import SILENT, Progress
from ambigqa_evidence.web import SECONDS_WHEN_BUSY, Client, TryAgainError, WebError, without_password
from ambigqa_evidence.wiki.live.hosts import TOKEN_VARIABLE, contact_for, is_own_machine, token_for

Json = dict[str, Any]

# Wikimedia allows 200 requests a minute, or with an established editor's token ten a second. After a request that
# took over a second, it asks for a rest. Other wikis get the same care, except on the user's own machine.
SECONDS_APART, SECONDS_APART_WITH_TOKEN = 0.31, 0.11
SLOW_SECONDS, REST_SECONDS = 1, 5
LONGEST_ADDRESS = 2000
COMMON = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error")
BAD_TITLE_ERRORS = ("invalidtitle", "badtitle")
GO_ON = "run the same command again to go on from the pages that are cached"


class BadTitleError(Exception):
    """The wiki says that no page can have this title."""


class Api:
    """Asks one wiki. All processes that name the same `turn` file send one request at a time, and share one pace."""

    def __init__(self, address: str, contact: str | None, turn: Path, progress: Progress = SILENT) -> None:
        self.shown_address = without_password(address)
        self.lock = FileLock(turn.with_suffix(".lock"))
        self._address, self._contact, self._turn = address, contact_for(address, contact), turn
        self._client = Client(progress, self._contact)
        self._token = token_for(address)
        if self._token:
            self._client.session.auth = self._authorize
        self._is_guest = not is_own_machine(address)
        self.seconds_apart = self._is_guest * (SECONDS_APART_WITH_TOKEN if self._token else SECONDS_APART)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker keeps one connection, and takes the token from its own environment."""
        return _api_of_process, (self._address, self._contact, self._turn)

    def close(self) -> None:
        self._client.close()

    def query(self, **parameters: object) -> Json:
        """One reply, which has its "query". Others also wait while this one is told to."""
        try:
            with self.lock:
                return self._client.persist(lambda: self._attempt(COMMON | parameters))
        except WebError as error:
            raise self.fault(str(error), _remedy(error, is_first="meta" in parameters)) from None

    def continued(self, **parameters: object) -> Iterator[Json]:
        """The "query" of each reply, until the wiki has given all."""
        further: Json = {}
        while True:
            reply = self.query(**parameters, **further)
            yield reply["query"]
            if "continue" not in reply:
                return
            if reply["continue"] == further:
                raise self.fault("its replies go round in a circle")
            further = reply["continue"]

    def fault(self, cause: str, remedy: str = GO_ON) -> RunError:
        message = f"{self.shown_address}: {cause}; {remedy}"
        return RunError(message.replace(self._token, "...") if self._token else message)

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def _attempt(self, parameters: Json) -> Json:
        is_short = len(urlencode(parameters)) <= LONGEST_ADDRESS
        method, place = ("GET", "params") if is_short else ("POST", "data")
        with suppress(OSError, ValueError):  # no one has had a turn
            time.sleep(min(max(0, float(self._turn.read_text()) - time.time()), REST_SECONDS))
        start = time.time()
        try:
            # A redirect could lead the token to another host, or to one with other rules.
            with self._client.request(method, self._address, allow_redirects=False, **{place: parameters}) as reply:
                return self._read(reply, is_first="meta" in parameters)
        except TryAgainError as error:
            if error.status == 429 and self._is_guest:  # a new account's token has no higher allowance
                self.seconds_apart = SECONDS_APART
            raise
        finally:
            if self._is_guest:
                was_slow = time.time() - start > SLOW_SECONDS
                self._turn.write_text(str(time.time() + REST_SECONDS if was_slow else start + self.seconds_apart))

    def _read(self, reply: requests.Response, *, is_first: bool) -> Json:
        if reply.is_redirect:
            target = urljoin(self._address, reply.headers["Location"]).partition("?")[0]
            raise WebError(f"it redirects to {target}", reply.status_code)
        try:
            content = orjson.loads(reply.content)
        except orjson.JSONDecodeError:
            content = None
        if isinstance(content, dict) and isinstance(error := content.get("error"), dict):
            code = str(error.get("code"))
            if code.startswith(BAD_TITLE_ERRORS):
                raise BadTitleError
            if code.startswith(PASSING_ERRORS):
                raise TryAgainError(f"the wiki answers {code}", reply, SECONDS_WHEN_BUSY)
            is_refusal = "auth" in code or "denied" in code
            raise WebError(f"the wiki answers {code} ({error.get('info')})", 403 if is_refusal else None)
        if isinstance(content, dict) and isinstance(content.get("query"), dict):
            return content
        if is_first and reply.content.strip()[:1] not in (b"{", b""):
            raise WebError("its reply is not MediaWiki's JSON", 404)
        raise TryAgainError("the reply is cut short, or not MediaWiki's JSON")


@lru_cache(maxsize=4)
def _api_of_process(address: str, contact: str | None, turn: Path) -> Api:
    return Api(address, contact, turn)


def _remedy(error: WebError, *, is_first: bool) -> str:
    if error.status in (401, 403):
        return f"check --contact, and the token in {TOKEN_VARIABLE}"
    if error.status and 300 <= error.status < 400:
        return "give --wiki that address, if it is the wiki's api.php"
    if is_first:
        return "check the network, and that --wiki is a language code or the address of a wiki's api.php"
    return GO_ON
