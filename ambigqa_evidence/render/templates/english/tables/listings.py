"""Lists of seasons, episodes and tracks, written out as the wikitext tables that their templates build."""

import re

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.english.tables.writing import END_TABLE, SUMMARY, open_table, table_row
from ambigqa_evidence.render.templates.markup import Family

# Both in the order of the columns. A column exists when its field is given, even if blank.
_EPISODE_FIELDS = (
    "EpisodeNumber", "EpisodeNumber2", "Title", "Aux1", "DirectedBy", "WrittenBy", "Aux2", "Aux3", "OriginalAirDate",
    "AltDate", "FirstEngAirDate", "Guests", "MusicalGuests", "ProdCode", "Viewers", "Aux4",
)  # fmt: skip
_EPISODE_HEADERS = {
    "overall": "No. overall",
    "season": "No. in season",
    "series": "No. in series",
    "title": "Title",
    "aux1": "",
    "director": "Directed by",
    "writer": "Written by",
    "aux2": "",
    "aux3": "",
    "airdate": "Original release date",
    "altdate": "",
    "guests": "Guest(s)",
    "musicalguests": "Musical/entertainment guest(s)",
    "prodcode": "Prod. code",
    "viewers": "Viewers (millions)",
    "aux4": "",
}
_SEASON_HEADERS = {
    "episodes": "Episodes",
    "released": "Originally released",
    "start": "First released",
    "end": "Last released",
    "network": "Network",
}
_SEASON_FIELD = re.compile(rf"(?:{'|'.join(_SEASON_HEADERS)})([0-9]{{1,4}})([A-Z]?)")  # a letter is a part or a special
_TRACK_HEADERS = {"writer": "Writer(s)", "lyrics": "Lyrics", "music": "Music", "extra": "", "length": "Length"}
_TRACK_CREDITS = {
    "all_writing": "All tracks are written by",
    "all_lyrics": "All lyrics are written by",
    "all_music": "All music is composed by",
}
_TRACK_FIELD = re.compile(r"(?:title|note|length)([0-9]{1,4})")


def _episode_table(call: Call) -> str:
    headers = {key: header for key, header in _EPISODE_HEADERS.items() if key in call.args or f"{key}T" in call.args}
    numbers = headers.keys() & {"overall", "season", "series"}
    if len(numbers) == 1:
        headers[numbers.pop()] = "No."
    start = open_table(call.get("caption"), (call.get(f"{key}T", default=header) for key, header in headers.items()))
    # Without its episodes it only opens the table, and the article goes on with the rows.
    return start + call.args["episodes"] + END_TABLE if "episodes" in call.args else start


def _episode(call: Call) -> str:
    cells = {field: ", ".join(filter(None, parts)) for field in _EPISODE_FIELDS if (parts := _parts(call, field))}
    titles = (call.get("Title", "EnglishTitle"), call.get("AltTitle"), call.get("TranslitTitle", "RomajiTitle"))
    native = call.get("NativeTitle", "KanjiTitle")
    quoted = " / ".join(f'"{title}"' for title in titles if title)
    cells["Title"] = " ".join(
        filter(None, (quoted, call.get("RTitle"), call.get("RAltTitle"), native and f"({native})"))
    )
    row = table_row(cells[field] for field in _EPISODE_FIELDS if field in cells)
    return f"{row}\n| {SUMMARY} |{call.get('ShortSummary')}\n"


def _parts(call: Call, field: str) -> list[str]:
    """A field's value, or its values for each part of an episode in several: `WrittenBy_1`, `WrittenBy_2` ..."""
    if field in call.args:
        return [call.args[field]]
    if "NumParts" not in call.args:
        return []
    return [value for key, value in call.args.items() if key.startswith(f"{field}_")]


def _episode_part(call: Call) -> str:
    return f"\n|-\n| colspan=99 |{call.get('subtitle', default='Part ' + call.get('p', 1))}\n"


def _story_and_teleplay(call: Call) -> str:
    roles = {call.get("slabel", default="Story by"): "s", call.get("tlabel", default="Teleplay by"): "t"}
    roles |= {call.get(f"{key}label"): key for key in ("ex1", "ex2", "ex3")}
    return "; ".join(f"{role}: {names}" for role, key in roles.items() if (names := call.get(key)))


def _series_overview(call: Call) -> str:
    given = (_SEASON_FIELD.fullmatch(key) for key, value in call.args.items() if value)
    seasons = [f"{number}{part}" for number, part in sorted({(int(field[1]), field[2]) for field in given if field})]
    rows = (
        table_row([call.get(f"linkT{season}", default=season), *(call.get(key + season) for key in _SEASON_HEADERS)])
        for season in seasons
    )
    return open_table(call.get("caption"), ["Season", *_SEASON_HEADERS.values()]) + "".join(rows) + END_TABLE


def _track_listing(call: Call) -> str:
    given = (_TRACK_FIELD.fullmatch(key) for key, value in call.args.items() if value)
    numbers = sorted({field[1] for field in given if field}, key=int)
    headers = _TRACK_HEADERS | {"extra": call.get("extra_column")}
    columns = [field for field in headers if any(call.args.get(field + number) for number in numbers)]
    rows = [open_table(call.get("headline"), ["No.", "Title", *(headers[field] for field in columns)])]
    for number in numbers:
        title, note = call.get(f"title{number}"), call.get(f"note{number}")
        title = (f'"{title}"' if title else "Untitled") + (f" ({note})" if note else "")
        rows.append(table_row([number, title, *(call.get(field + number) for field in columns)]))
    if "length" in columns and (total := call.get("total_length")):
        rows.append(table_row(["", "Total length", *[""] * (len(columns) - 1), total]))
    credits = [f"{phrase} {names.rstrip('.')}." for key, phrase in _TRACK_CREDITS.items() if (names := call.get(key))]
    return "\n\n" + " ".join(credits) + "".join(rows) + END_TABLE


HANDLERS: Family = {
    "episode table": _episode_table,
    "episode table/part": _episode_part,
    "episode list|episode list/sublist|japanese episode list|japanese episode list/sublist": _episode,
    "storyteleplay": _story_and_teleplay,
    "series overview": _series_overview,
    "track listing|tracklisting|track list|tracklist": _track_listing,
}
