"""Flags and countries. The flag itself is an image, so only the name beside it is given."""

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.english.iso_names import country_name
from ambigqa_evidence.render.templates.markup import Family, argument, with_notes, without_qualifier


def country_code(call: Call) -> str:
    """{{FRA}} and its like."""
    return call.get("name") or country_name(call.name)


def _country(call: Call, position: int = 1) -> str:
    return call.get("name") or country_name(call.get(position)) or without_qualifier(call.get(position))


def _team(call: Call, position: int = 1) -> str:
    """The United Kingdom competes as Great Britain."""
    return "Great Britain" if call.get(position) == "GBR" and not call.get("name") else _country(call, position)


def _games_team(call: Call) -> str:
    return with_notes(_team(call), call.get(3))


HANDLERS: Family = {
    "Flag|Flagu|Flag+name|Flaglist|Flag list|Noflag": argument("name", 1),
    "Flagcountry|Flag country|Flagc|Country|Country name": _country,
    "Flag+link|Flagg": lambda call: _country(call, 2),
    "Flagathlete|Flag athlete|FlagIOCathlete|Flag IOC athlete|FlagIOC2athlete|FlagIPCathlete|FlagCGFathlete": (
        lambda call: with_notes(call.get(1), call.get(2))
    ),
    "FlagIOCmedalist|FlagIOC2medalist|Flag medalist|Flagmedalist": lambda call: with_notes(call.get(1), _team(call, 2)),
    "FlagIOC|FlagIOC2|FlagIPC|FlagCGF|FlagPASO": _games_team,
    "FlagIOCteam|FlagIOC2team|FlagIPCteam|FlagCGFteam": lambda call: with_notes(_team(call), call.get(1)),
    # National teams: football, futsal, cricket, rugby, basketball, hockey, handball, volleyball, baseball and so on.
    "Fb|Fb-rt|Fb-big|Fbw|Fbw-rt|Futsal|Beachsoccer|Cr|Cr-rt|Crw|Ru|Ru-rt|Ruw|Ru7|Rl|Rl-rt|Bk|Bk-rt|Bkw|Ih|Ih-rt|Ihw"
    "|Fh|Fhw|Hb|Hbw|Vb|Vbw|Bb|Wp|Wpw|Nb|Davis|Fed|Nft|Nrut": _team,
    "Fbu|Fbu-rt|Fbwu|Bku|Ruu": lambda call: _team(call, 2),
}
