import gzip

import pytest

from topicite.errors import InputError
from topicite.files import confined_to, decode, mended, read_bytes, refuse_to_overwrite, replacing


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "é", "éSome words here", "Müller", "“Škoda” – €5\x1b[0m", "% Encoding: latin-1\nGödel"]
)
def test_short_texts_in_any_likely_encoding(text, encoding):
    assert decode(text.encode(encoding), "a.txt").text == text


def test_one_stray_byte_does_not_spoil_a_file():
    lines = decode("Müller’s\n".encode() + "café\n".encode("cp1252"), "a.bib").text.split()
    assert list(map(mended, lines)) == ["Müller’s", "café"]


def test_sound_text_is_not_mended():
    assert mended("«PERCHÉ» São João") == "«PERCHÉ» São João"


def test_the_limit_holds_after_unpacking(tmp_path):
    path = tmp_path / "a.gz"
    path.write_bytes(gzip.compress(bytes(5000)))
    assert read_bytes(path, limit=5000) == bytes(5000)
    with pytest.raises(InputError, match="larger than the limit"):
        read_bytes(path, limit=4999)


def test_damaged_and_missing_files_are_named(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(bytes(5000))[:-9])
    with pytest.raises(InputError, match=r"a\.gz: the gzip data is damaged"):
        read_bytes(tmp_path / "a.gz")
    with pytest.raises(InputError, match=r"b\.bib: .*Check the path"):
        read_bytes(tmp_path / "b.bib")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "a"
    path.write_bytes(b"old")
    with pytest.raises(ZeroDivisionError), replacing(path) as file:
        file.write(bytes(1 // 0))
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_an_input_is_recognised_by_any_name(tmp_path):
    (tmp_path / "a").write_bytes(b"")
    (tmp_path / "folder").mkdir()
    with pytest.raises(InputError, match="also an input"):
        refuse_to_overwrite(tmp_path / "folder/../a", [tmp_path / "a"])


def test_confinement_ends_with_its_block(tmp_path):
    (tmp_path / "a").write_bytes(b"private")
    (tmp_path / "upload").mkdir()
    with confined_to(tmp_path / "upload"), pytest.raises(InputError, match="outside"):
        read_bytes(tmp_path / "upload/../a")
    assert read_bytes(tmp_path / "a") == b"private"
