import errno
import os
import subprocess
import sys
import time

import numpy as np
import pytest
from scipy import sparse

from topicite import storage
from topicite.errors import InputError, StorageError

STATE = {"name": "Müller", "nested": [{"array": np.arange(6.0).reshape(2, 3)}], "matrix": sparse.eye_array(3)}


def is_whole(state):
    arrays_agree = np.array_equal(state["nested"][0]["array"], STATE["nested"][0]["array"])
    return state["name"] == "Müller" and arrays_agree and np.array_equal(state["matrix"].toarray(), np.eye(3))


@pytest.fixture
def saved(tmp_path):
    storage.save(tmp_path / "saved", "thing", STATE)
    return tmp_path / "saved"


def test_round_trip_and_same_bytes_each_time(saved):
    before = saved.read_bytes()
    storage.save(saved, "thing", STATE)
    assert is_whole(storage.load(saved, "thing"))
    assert saved.read_bytes() == before


def test_every_truncation_is_noticed(saved):
    data = saved.read_bytes()
    for length in range(0, len(data), 3):
        saved.write_bytes(data[:length])
        with pytest.raises(StorageError, match="damaged"):
            storage.load(saved, "thing")


def test_no_flipped_bit_loads_as_something_else(saved):
    data, noticed = saved.read_bytes(), 0
    for place in range(len(data)):
        saved.write_bytes(data[:place] + bytes([data[place] ^ 1 << place % 8]) + data[place + 1 :])
        try:
            assert is_whole(storage.load(saved, "thing"))
        except StorageError:
            noticed += 1
    assert noticed > len(data) / 2  # the rest are ZIP's dates and attributes


def test_a_damaged_header_of_a_large_array_is_noticed(tmp_path):
    storage.save(path := tmp_path / "saved", "thing", {"values": np.zeros((90, 90), np.uint8)})
    data = path.read_bytes()
    header = data.index(b"NUMPY")
    for place in range(header, header + 80):
        for bit in range(8):
            path.write_bytes(data[:place] + bytes([data[place] ^ 1 << bit]) + data[place + 1 :])
            with pytest.raises(StorageError):
                storage.load(path, "thing")


def test_another_kind_or_a_newer_format_is_named(saved, monkeypatch):
    with pytest.raises(StorageError, match="holds a thing, but a library"):
        storage.load(saved, "library")
    monkeypatch.setattr(storage, "FORMAT_VERSION", storage.FORMAT_VERSION - 1)
    with pytest.raises(StorageError, match="newer topicite"):
        storage.load(saved, "thing")


def test_nothing_is_pickled(tmp_path):
    with pytest.raises(ValueError, match="pickle"):
        storage.save(tmp_path / "saved", "thing", {"objects": np.array([object()])})
    assert not list(tmp_path.iterdir())


def test_a_users_file_or_folder_is_never_replaced(tmp_path):
    (tmp_path / "refs.bib").write_text("@book{a}")
    for path in (tmp_path / "refs.bib", tmp_path):
        with pytest.raises(InputError, match="not saved by topicite"):
            storage.save(path, "thing", STATE)
    assert (tmp_path / "refs.bib").read_text() == "@book{a}"


def test_only_the_same_kind_or_a_damaged_file_is_replaced(saved, monkeypatch):
    with pytest.raises(InputError, match="holds a thing, not a library"):
        storage.save(saved, "library", {})
    with monkeypatch.context() as older:
        older.setattr(storage, "FORMAT_VERSION", storage.FORMAT_VERSION - 1)
        with pytest.raises(StorageError, match="newer topicite"):
            storage.save(saved, "thing", {})
    assert is_whole(storage.load(saved, "thing"))
    saved.write_bytes(saved.read_bytes()[:-30])
    storage.save(saved, "library", {})
    assert storage.kind_of(saved) == "library"


def test_a_full_disk_leaves_the_old_file(saved, monkeypatch):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(InputError, match="No space left"):
        storage.save(saved, "thing", {})
    assert is_whole(storage.load(saved, "thing"))
    assert list(saved.parent.iterdir()) == [saved]


def test_rival_writers_that_are_killed_leave_one_whole_version(tmp_path):
    script = """if True:
        import sys, numpy
        from topicite import storage
        while True:
            storage.save(sys.argv[1], "thing", {"values": numpy.full(200_000, int(sys.argv[2]))})
            print(flush=True)"""
    path = tmp_path / "saved"
    writers = [
        subprocess.Popen([sys.executable, "-c", script, path, mark], stdout=subprocess.PIPE) for mark in "12"
    ]
    try:
        assert all(writer.stdout.readline() for writer in writers)
        for _ in range(20):
            assert np.ptp(storage.load(path, "thing")["values"]) == 0
            time.sleep(0.007)
    finally:
        for writer in writers:
            writer.kill()
            writer.communicate()
    assert np.ptp(storage.load(path, "thing")["values"]) == 0
