"""Write small HTML sources: Wikimedia Enterprise snapshots, and Kiwix ZIM files in both layouts."""

import hashlib
import io
import json
import struct
import tarfile
from itertools import accumulate

MIME_TYPES = ["text/html", "text/plain", "image/png"]
REDIRECT = 0xFFFF


def record(name, identifier, html, revision=1, redirects=(), **fields):
    return {
        "name": name,
        "identifier": identifier,
        "version": {"identifier": revision},
        "article_body": {"html": html},
        "redirects": [{"name": title} for title in redirects],
        **fields,
    }


def write_snapshot(folder, records, packaging="tar.gz", wiki="enwiki"):
    """Two files of records: in an archive, unpacked into a "folder", or joined into one "ndjson"."""
    lines = [json.dumps(each).encode() for each in records]
    middle = (len(lines) + 1) // 2
    groups = [lines] if packaging == "ndjson" else [lines[:middle], lines[middle:]]
    files = {f"{wiki}_namespace_0_{number}.ndjson": b"\n".join(group) for number, group in enumerate(groups) if group}
    folder = folder / packaging
    folder.mkdir(parents=True, exist_ok=True)
    if packaging in ("folder", "ndjson"):
        for name, data in files.items():
            (folder / name).write_bytes(data)
        return folder if packaging == "folder" else folder / name
    path = folder / f"{wiki}-NS0-20310101-ENTERPRISE-HTML.json.{packaging}"
    with tarfile.open(path, "w:gz" if packaging.endswith("gz") else "w") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return path


def write_zim(path, pages, redirects=None, metadata=None, old_layout=False, displayed=None):
    """`pages` maps titles to HTML. libzim writes only the current layout, so this follows the format's description."""
    content = "A" if old_layout else "C"
    entries = {(content, title.replace(" ", "_")): (title, 0, html.encode()) for title, html in pages.items()}
    for title, shown in (displayed or {}).items():
        entries[content, title] = shown, *entries[content, title][1:]
    for title, target in (redirects or {}).items():
        entries[content, title.replace(" ", "_")] = title, REDIRECT, (content, target.replace(" ", "_"))
    entries |= {("M", name): ("", 1, value.encode()) for name, value in (metadata or {"Language": "eng"}).items()}
    entries["I" if old_layout else "C", "mill.png"] = "", 2, b"picture"
    keys = sorted(entries, key=lambda key: (key[0], key[1].encode()))

    directory, clusters = [], []
    for letter, name in keys:
        title, kind, value = entries[letter, name]
        place = struct.pack("<I", keys.index(value)) if kind == REDIRECT else struct.pack("<II", len(clusters), 0)
        directory.append(struct.pack("<HBcI", kind, 0, letter.encode(), 0) + place + f"{name}\0{title}\0".encode())
        if kind != REDIRECT:
            clusters.append(struct.pack("<BII", 1, 8, 8 + len(value)) + value)
    mime_list = "".join(f"{name}\0" for name in MIME_TYPES).encode() + b"\0"
    *starts, end = accumulate(map(len, directory + clusters), initial=80 + len(mime_list))
    by_title = sorted(range(len(keys)), key=lambda at: (keys[at][0], (entries[keys[at]][0] or keys[at][1]).encode()))
    tables = [
        struct.pack(f"<{len(keys)}Q", *starts[: len(keys)]),
        struct.pack(f"<{len(keys)}I", *by_title),
        struct.pack(f"<{len(clusters)}Q", *starts[len(keys) :]),
    ]
    *table_starts, checksum_at = accumulate(map(len, tables), initial=end)
    version = (5, 0) if old_layout else (6, 1)
    header = struct.pack(
        "<4sHH16sIIQQQQiiQ", b"ZIM\4", *version, b"", len(keys), len(clusters), *table_starts, 80, -1, -1, checksum_at
    )
    data = b"".join([header, mime_list, *directory, *clusters, *tables])
    path.write_bytes(data + hashlib.md5(data).digest())
    return path
