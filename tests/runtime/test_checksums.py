from ambigqa_evidence.runtime import checksums


def test_the_code_digest_follows_code_and_data_but_not_bytecode(tmp_path, monkeypatch):
    monkeypatch.setattr(checksums, "PACKAGE", tmp_path)
    digests = []
    for name, text in [("a.py", "x = 1"), ("a.pyc", "?"), ("a.py", "x = 2"), ("units.txt", "m")]:
        (tmp_path / name).write_text(text)
        digests.append(checksums.code_digest.__wrapped__())
    assert digests[0] == digests[1]
    assert len(set(digests)) == 3
