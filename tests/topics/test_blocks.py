import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from topicite.topics.blocks import Blocks
from topicite.topics.threads import Threads

MATRICES = arrays(np.int64, st.tuples(st.integers(1, 30), st.integers(1, 8)), elements=st.integers(0, 5))


@given(MATRICES, st.integers(1, 5), st.integers(1, 16))
def test_blocks_hold_every_token_and_batches_have_distinct_documents(matrix, slices, batch):
    blocks = Blocks.cut(sparse.csr_array(matrix), Threads(1), slices, batch, distinct_documents=True)
    np.testing.assert_array_equal(blocks.counts().toarray(), matrix)
    for start, stop in zip(blocks.starts, blocks.starts[1:], strict=False):
        for first in range(start, stop, blocks.batch):
            documents = blocks.documents[first : min(first + blocks.batch, stop)]
            assert len(set(documents)) == len(documents)


@given(MATRICES, st.integers(1, 5), st.integers(0, 1))
def test_blocks_that_may_run_at_once_share_no_document_and_no_word(matrix, slices, frozen):
    blocks, swept = Blocks.cut(sparse.csr_array(matrix), Threads(1), slices, 4, frozen=frozen), []
    blocks.sweep(lambda start, stop, _: swept.append(slice(start, stop)), np.zeros(1), Threads(1))
    assert sum(part.stop - part.start for part in swept) == matrix[frozen:].sum()
    for index, part in enumerate(swept):
        for other in swept[index + 1 : index + slices - 1]:
            assert not set(blocks.documents[part]) & set(blocks.documents[other])
            assert not set(blocks.words[part]) & set(blocks.words[other])


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_piece_sees_exactly_those_a_window_before_it(count):
    retired, seen = [], {}

    def work(job):
        piece, seen[piece] = job
        time.sleep(piece % 3 / 1000)
        return piece

    with Threads(count) as threads:
        threads.in_window(work, ((piece, len(retired)) for piece in range(20)), 3, retired.append)
    assert retired == list(range(20))
    assert seen == {piece: max(0, piece - 2) for piece in range(20)}


@pytest.mark.parametrize("count", [1, 3])
def test_a_failing_piece_stops_the_rest(count):
    started = []
    with Threads(count) as threads, pytest.raises(ZeroDivisionError):
        threads.in_window(lambda piece: started.append(piece) or 1 / (piece - 4), range(100), 3, str)
    assert max(started) <= 6
