"""The one HTTP client. It says who is asking, waits when a server asks it to, and resumes a download."""

import os
import re
import socket
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

import requests
from filelock import FileLock
from urllib3 import Retry
from urllib3.exceptions import HTTPError, InvalidHeader

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.io import explaining_write_errors, sha256_of
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.runtime.cache import writing
from ambigqa_evidence.version import __version__

Result = TypeVar("Result")

TIMEOUT_SECONDS = 30.0
ATTEMPTS = 7  # with waits of 1, 2, 4, ... seconds between them, unless the server asks for longer ones
SECONDS_WHEN_BUSY = 5  # Wikimedia's rule for a 429 or 503 without Retry-After
LONGEST_WAIT = 900
BUSY, PASSING = (429, 503), (408, 500, 502, 504)
CHUNK_BYTES = 1 << 16
AS_STORED = {"Accept-Encoding": "identity"}  # sizes and ranges count the file's own bytes
USER_AND_PASSWORD = re.compile(r"(?<=//)[^/\s]*@")


class WebError(RunError):
    """A request failed for good. The message is the bare cause, to which the caller adds the place and the remedy."""

    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(without_password(cause))
        self.status = status


class TryAgainError(WebError):
    """A request failed in a way that may pass."""

    def __init__(self, cause: str, reply: requests.Response | None = None, seconds: float = 0) -> None:
        super().__init__(cause, None if reply is None else reply.status_code)
        self.seconds = seconds
        if reply is not None:
            with suppress(KeyError, InvalidHeader):
                self.seconds = Retry().parse_retry_after(reply.headers["Retry-After"])


def without_password(text: str) -> str:
    return USER_AND_PASSWORD.sub("", text)


class Client:
    """Sends one request at a time."""

    def __init__(self, progress: Progress, contact: str | None = None) -> None:
        self.progress = progress
        self.session = requests.Session()
        # The form that Wikimedia's policy asks for. Quoting keeps any text within one header.
        sender = f" ({quote(contact, safe=' @:/?=&#;,+<>%')})" if contact else ""
        self.session.headers["User-Agent"] = f"ambigqa-evidence/{__version__}{sender} requests/{requests.__version__}"
        self._was_answered = False

    def close(self) -> None:
        self.session.close()

    def persist(self, attempt: Callable[[], Result]) -> Result:
        """Repeat an attempt for as long as it raises `TryAgainError`, up to a limit.

        urllib3's own retries end with the headers, so they would see neither a cut body nor an error with status 200.
        """
        number = 0
        while True:
            number += 1
            try:
                return attempt()
            except TryAgainError as error:
                seconds = max(error.seconds, 2 ** (number - 1))
                if seconds > LONGEST_WAIT:
                    raise WebError(f"{error}, and a wait of {seconds / 60:,.0f} minutes is asked for") from error
                if number == ATTEMPTS:
                    raise WebError(f"{error}, after {number} attempts") from error
                self.progress.note(f"A request failed ({error}); trying again in {seconds:.0f} s")
                time.sleep(seconds)

    @contextmanager
    def request(self, method: str, address: str, **options: Any) -> Iterator[requests.Response]:
        """One attempt. A failure is a `WebError`, also while the body is read."""
        try:
            with self.session.request(method, address, timeout=TIMEOUT_SECONDS, stream=True, **options) as reply:
                self._was_answered = True
                status = f"{reply.status_code} {reply.reason}".strip()
                if reply.status_code in BUSY + PASSING:
                    raise TryAgainError(status, reply, SECONDS_WHEN_BUSY if reply.status_code in BUSY else 0)
                if not reply.ok:
                    raise WebError(status, reply.status_code)
                yield reply
        except (requests.RequestException, HTTPError) as error:
            raise self._failure(error) from error

    def size_of(self, address: str) -> int | None:
        """A file's size, if the server tells it."""

        def attempt() -> int | None:
            with self.request("HEAD", address, headers=AS_STORED) as reply:
                size = reply.headers.get("Content-Length", "")
                return int(size) if size.isdecimal() and int(size) else None  # some give 0 for any file

        try:
            return self.persist(attempt)
        except WebError as error:
            if error.status in (403, 405, 501):  # it may only refuse HEAD
                return None
            raise

    def download(
        self, address: str, target: Path, sha256: str, size: int | None, advance: Callable[[int], object]
    ) -> None:
        """Go on from what an earlier attempt or run has left. The file takes its name once its checksum is right."""
        draft, lock = draft_of(target), target.with_name(f".{target.name}.lock")
        with explaining_write_errors(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            with writing(FileLock(lock), self.progress):
                try:
                    if not is_intact(target, sha256):  # a run that we waited for may have fetched it
                        _Download(self, address, draft, size, advance).complete(sha256)
                        draft.replace(target)
                finally:
                    with suppress(OSError):
                        lock.unlink()

    def _failure(self, error: BaseException) -> WebError:
        is_malformed = isinstance(error, ValueError | requests.TooManyRedirects)
        while earlier := error.__cause__ or error.__context__:  # the layers of requests and urllib3 say nothing more
            error = earlier
        cause = getattr(error, "strerror", None) or str(error)
        if cause.startswith("IncompleteRead"):
            cause = "the reply was cut short"
        # A server that was never reached is a wrong address or no network, which waiting does not mend.
        is_unreachable = isinstance(error, ConnectionRefusedError | socket.gaierror | ssl.SSLError)
        return WebError(cause) if is_malformed or (is_unreachable and not self._was_answered) else TryAgainError(cause)


def draft_of(target: Path) -> Path:
    return target.with_name(f".{target.name}.partial")


def bytes_in(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def is_intact(path: Path, sha256: str) -> bool:
    return path.is_file() and sha256_of(path) == sha256


class _Download:
    def __init__(
        self, client: Client, address: str, draft: Path, size: int | None, advance: Callable[[int], object]
    ) -> None:
        self._client, self._address, self._draft, self._size, self._advance = client, address, draft, size, advance
        self._furthest = 0

    def complete(self, sha256: str) -> None:
        """Bytes that an earlier run left may be the wrong ones, so then the file gets a second chance."""
        for _ in range(2 if bytes_in(self._draft) else 1):
            self._reach(bytes_in(self._draft))
            while not self._client.persist(self._attempt):
                pass
            if is_intact(self._draft, sha256):
                return
            self._draft.unlink(missing_ok=True)
        raise WebError("what came has the wrong checksum")

    def _attempt(self) -> bool:
        """Whether the file has ended. An attempt that got further before it broke off does not count as a failure."""
        start, furthest = bytes_in(self._draft), self._furthest
        if self._size and start >= self._size:
            return True
        try:
            self._append_from(start)
        except WebError as error:
            if error.status == 416:  # nothing follows `start`
                return True
            if isinstance(error, TryAgainError) and self._furthest > furthest:
                return False
            raise
        return True

    def _append_from(self, start: int) -> None:
        headers = AS_STORED | ({"Range": f"bytes={start}-"} if start else {})
        with self._client.request("GET", self._address, headers=headers) as reply:
            is_rest = reply.status_code == 206
            if is_rest and not reply.headers.get("Content-Range", "").startswith(f"bytes {start}-"):
                raise WebError("the server sent another range than was asked for")
            with self._draft.open("ab" if is_rest else "wb") as file:
                for chunk in reply.raw.stream(CHUNK_BYTES, decode_content=False):
                    if self._size and file.tell() + len(chunk) > self._size:
                        file.close()
                        self._draft.unlink()
                        raise WebError(f"it is larger than the official {self._size:,} bytes, so its checksum is wrong")
                    file.write(chunk)
                    self._reach(file.tell())
                file.flush()
                os.fsync(file.fileno())
            # Without a length, a cut looks like the end.
            if (is_rest or "Content-Length" not in reply.headers) and bytes_in(self._draft) < (self._size or 0):
                raise TryAgainError("the reply was cut short")

    def _reach(self, position: int) -> None:
        if position > self._furthest:
            self._advance(position - self._furthest)
            self._furthest = position
