import bz2
import io
import random
import sys

import pytest

from ambigqa_evidence.wiki.dump import bzip2


@pytest.fixture(autouse=True, params=["indexed_bzip2", "standard library"])
def decoder(request, monkeypatch):
    if request.param == "indexed_bzip2":
        pytest.importorskip("indexed_bzip2")
    else:
        monkeypatch.setattr(bzip2, "indexed_bzip2", None)


def from_byte(data, start):
    return list(bzip2.inflate_blocks(io.BytesIO(data), start))


def test_blocks_of_joined_streams_give_the_whole_text():
    text = random.Random(0).randbytes(300_000).hex().encode()
    streams = [text[:10], b"", b"", text[10:350_000], text[350_000:], b""]
    data = b"".join(bz2.compress(stream, 1) for stream in streams)
    pieces = from_byte(data, 0)
    assert b"".join(piece for _, piece in pieces) == text
    offsets = sorted({offset for offset, _ in pieces})
    assert len(offsets) == 8
    assert from_byte(data, offsets[5]) == [(offset, piece) for offset, piece in pieces if offset >= offsets[5]]
    assert from_byte(data, offsets[-1] + 1) == []


def test_a_mark_spelled_by_chance_is_passed_over():
    # A block starts with a bit map of the bytes in it. These bytes make that map spell the mark of a block.
    used = [byte for byte in range(48) if bzip2.BLOCK_MARK >> (47 - byte) & 1]
    text = bytes(used) * 50
    first = bz2.compress(text)
    data = first + bz2.compress(b"next")
    assert len(list(bzip2._marks_in(first))) == 2
    assert b"".join(piece for _, piece in from_byte(data, 0)) == text + b"next"
    assert b"".join(piece for _, piece in from_byte(data, 5)) == b"next"


def test_no_flipped_bit_changes_the_text_unnoticed(capfd):
    texts = [b"Orlen Mill stands on the Tarn. " * 3, b"Its wheel turns.", b"It grinds rye."]
    data = b"".join(map(bz2.compress, texts))
    refused = 0
    for position in range(10, len(data)):
        damaged = bytearray(data)
        damaged[position] ^= 1 << position % 8
        try:
            assert b"".join(piece for _, piece in from_byte(damaged, 0)) == b"".join(texts)
        except bzip2.CorruptError:
            refused += 1
    assert refused > 0.8 * len(data)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-3],
        lambda data: data + b"BZh9" + bytes(40),
        lambda data: data + bytes(40),
        lambda data: data + bytes(12) + data[12:],
    ],
    ids=["cut", "a header follows", "zeros follow", "a damaged stream follows"],
)
def test_a_stream_is_whole_and_alone(capfd, damage):
    with pytest.raises(bzip2.CorruptError):
        list(bzip2.inflate(damage(bz2.compress(b"Orlen Mill"))))
    assert capfd.readouterr() == ("", "")


def test_a_huge_stream_comes_in_bounded_pieces(monkeypatch):
    monkeypatch.setattr(bzip2, "MAX_PIECE_BYTES", 1 << 18)
    sizes = [len(piece) for piece in bzip2.inflate(bz2.compress(bytes(1 << 20)))]
    assert sum(sizes) == 1 << 20
    assert max(sizes) <= 1 << 18


def test_a_decoder_keeps_no_stream_in_memory():
    stream = bz2.compress(b"text")
    references = sys.getrefcount(stream)
    assert b"".join(bzip2.inflate(stream)) == b"text"
    assert sys.getrefcount(stream) == references


def test_no_text_of_a_block_is_given_before_its_checksum_is_known():
    data = bytearray(bz2.compress(random.Random(0).randbytes(bzip2.READ_BYTES).hex().encode()))
    data[10] ^= 1
    with pytest.raises(bzip2.CorruptError):
        next(bzip2.inflate_blocks(io.BytesIO(data), 0))
