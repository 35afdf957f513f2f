"""Write wiki/languages/data/own-namespaces.txt: the namespaces that each Wikipedia adds to MediaWiki's.

    python -m scripts.reproduce.wiki_namespaces mediawiki-config/wmf-config/core-Namespaces.php

The file is in Wikimedia's repository operations/mediawiki-config.
"""

import argparse
import re
from collections import defaultdict
from pathlib import Path

from ambigqa_evidence.wiki import LANGUAGE_PREFIXES
from ambigqa_evidence.wiki.languages.records import MEDIAWIKI_FILE, mediawiki_code

HEADING = "# Each Wikipedia's own namespaces, without talk pages. scripts/reproduce/wiki_namespaces.py writes this.\n"
TEXT = r"""(?:'((?:[^'\\]|\\.)+)'|"([^"]+)")"""
PROJECT = 4


def setting(config: str, name: str) -> str:
    return config.partition(f"\n'{name}' => [")[2].partition("\n],")[0]


def own_namespaces(config: str) -> dict[str, dict[str, int]]:
    found = [
        (wiki, single or double, PROJECT)
        for wiki, single, double in re.findall(rf"^\t'(\w+)wiki' => {TEXT}", setting(config, "wgMetaNamespace"), re.M)
    ]
    for wiki, body in re.findall(
        r"^\t'\+?(\w+)wiki' => \[(.*?)^\t\]", setting(config, "wgExtraNamespaces"), re.M | re.S
    ):
        lines = re.findall(rf"^\t\t([0-9]*[02468]) => {TEXT}", body, re.M)
        found += [(wiki, single or double, int(number)) for number, single, double in lines]
    by_language: dict[str, dict[str, int]] = defaultdict(dict)
    for wiki, name, number in found:
        if (prefix := wiki.replace("_", "-")) in LANGUAGE_PREFIXES:
            by_language[mediawiki_code(prefix)][name.replace("_", " ").replace("\\", "")] = number
    return by_language


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("config", type=Path)
    wikis = own_namespaces(parser.parse_args().config.read_text("utf-8"))
    rows = ([code, *(f"{name}={number}" for name, number in wikis[code].items())] for code in sorted(wikis))
    lines = [HEADING, *(" | ".join(row) + "\n" for row in rows)]
    MEDIAWIKI_FILE.with_name("own-namespaces.txt").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
