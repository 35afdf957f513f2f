"""A signature: the settings and versions behind a result, on one line, to quote beside it."""

from collections.abc import Collection, Mapping

from ambigqa_evidence.version import __version__


def signature_of(settings: Mapping[str, object], *, always: Collection[str] = (), prefix: str = "") -> str:
    """Join settings and the package's version as `name:value|...`, with `prefix` before each name.

    A setting that is off, empty or zero is left out, unless its name is in `always`.
    """
    shown = {name: value for name, value in settings.items() if value or name in always} | {"version": __version__}
    return "|".join(f"{prefix}{name}:{_short(value)}" for name, value in shown.items())


def _short(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(value)
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "yes" if value is True else str(value)
