"""Ships and their classes."""

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.markup import Family, join, wrap

_PREFIXES = (
    "HMS|USS|SMS|SS|MV|MS|RMS|HMAS|HMCS|HMNZS|HMIS|HMSAS|HMT|HMY|HMHS|HNLMS|HNoMS|HSwMS|HDMS|USNS|USCGC|USRC|USAT|USAHS"
    "|NOAAS|RFA|RV|RRS|CSS|CCGS|INS|PNS|BNS|JS|JDS|ROKS|ARA|BAP|BRP|ORP|NRP|KRI|HTMS|SAS|PS|SV|MY|MT|MF|HSC|GTS|TS|TSS"
    "|SY|SB|M/V|M/S|M/Y|R/V|S/S|S/V|S/Y|ARC|BAE|ENS|EML|FNS|HS|ICGV|LÉ|NNS|NMS|RPS|RSS|TCG|HMBS|HMPNGS|USAV|ROCS"
)


def _ship(prefix: str, name: str, identifier: str, shown: str) -> str:
    """`shown` picks: 1 the identifier, 2 the name, 3 both, 4 and 5 prefix and identifier, 6 prefix and name."""
    bracketed = wrap("(", identifier, ")")
    parts = {
        "1": (identifier,),
        "2": (name,),
        "3": (name, bracketed),
        "4": (prefix, identifier),
        "5": (prefix, identifier),
        "6": (prefix, name),
    }
    return join(" ", *parts.get(shown, (prefix, name, bracketed))) if name else ""


def _ship_class(call: Call) -> str:
    name = call.get(1)
    forms = {"0": f"{name}-class", "4": f"{name} class", "5": name}
    return forms.get(call.get(3), join(" ", f"{name}-class", call.get(2)))


def _named_with(prefix: str, call: Call) -> str:
    return _ship(prefix, call.get(1), call.get(2), call.get(3))


HANDLERS: Family = {
    _PREFIXES: lambda call: _named_with(call.name, call),
    "Ship|Warship": lambda call: _ship(call.get(1), call.get(2), call.get(3), call.get(4)),
    "SMU": lambda call: _named_with("SM", call),
    "RFAux": lambda call: _named_with("RFA", call),
    "GS": lambda call: _named_with("German submarine", call),
    "Jsub": lambda call: _named_with("Japanese submarine", call),
    "Lbc": lambda call: wrap("", call.get(1), "-class"),  # of lifeboats
    "Sclass|Sclass-|Sclass2|Sclass2-": _ship_class,
}
