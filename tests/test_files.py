import gzip
import os
import stat

import pytest

from topicite.errors import InputError
from topicite.files.reading import confined_to, decode, mended, read_bytes
from topicite.files.writing import refuse_to_overwrite, replacing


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


@pytest.mark.parametrize("at_once", [1000, 10_000])
def test_the_limit_holds_after_unpacking(tmp_path, monkeypatch, at_once):
    monkeypatch.setattr("topicite.files.reading._UNPACKED_AT_ONCE", at_once)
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


def write(path, data):
    with replacing(path) as file:
        file.write(data)


def test_only_long_abandoned_partial_files_are_removed(tmp_path):
    for name in (".topicite-old.partial", ".topicite-busy.partial", "users.partial"):
        (tmp_path / name).touch()
        if "busy" not in name:
            os.utime(tmp_path / name, (0, 0))
    write(tmp_path / "a", b"new")
    assert {path.name for path in tmp_path.iterdir()} == {"a", ".topicite-busy.partial", "users.partial"}


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / ("long" * 63)
    path.touch(mode=0o600)
    write(path, b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o600)


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write(tmp_path / "pipe", b"new")
        assert reader.read() == b"new"


def test_a_cache_that_cannot_be_made_does_not_stop_a_command(run, tmp_path, monkeypatch):
    (tmp_path / "refs.bib").write_text("@book{gibbs, title = {Gibbs sampling}}")
    monkeypatch.setenv("TOPICITE_CACHE", str(tmp_path / "refs.bib" / "cache"))
    assert "gibbs" in run("search", "--library", tmp_path / "refs.bib", "sampling").stdout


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
