"""The word-topic table as one short list for each word."""

from typing import Any, NamedTuple

import numpy as np

from topicite.kernels.compiler import helper, kernel
from topicite.kernels.dense import TokenArrays
from topicite.kernels.draw import sum_of
from topicite.kernels.vectors import Code, Memory, Value, vectorized


class WordLists(NamedTuple):
    """Each word's topics in rising order, with their counts. Slots past a list's length are zero.

    A slot whose count falls to zero stays until the next sweep, so a list needs room for twice its tokens.
    """

    starts: Any  # int64: each word's first slot, a multiple of eight
    lengths: Any  # int32
    topics: Any  # uint16
    counts: Any  # int32


@kernel
def fill_lists(tokens: TokenArrays, n_tokens: int, doc_topic: Any, totals: Any, lists: WordLists) -> None:
    for token in range(n_tokens):
        topic = tokens.topics[token]
        doc_topic[tokens.documents[token], topic] += 1
        totals[topic] += 1
        add_to_list(lists, tokens.words[token], topic)


@kernel
def drop_empty_slots(lists: WordLists) -> None:
    """After this the lists follow from the tokens' topics alone, as resuming requires."""
    starts, lengths, topics, counts = lists
    for word in range(len(lengths)):
        start = end = np.uint64(starts[word])
        for slot in range(start, start + np.uint64(lengths[word])):
            topic, count = topics[slot], counts[slot]
            topics[slot] = counts[slot] = 0
            topics[end], counts[end] = topic * (count > 0), count
            end += np.uint64(count > 0)
        lengths[word] = end - start


@helper
def add_to_list(lists: WordLists, word: int, topic: int) -> None:
    starts, lengths, topics, counts = lists
    end = starts[word] + lengths[word]
    slot = starts[word] + _rank(topics, starts[word], lengths[word], topic)
    if slot == end or topics[slot] != topic:
        _open_slot(topics, counts, slot, end)
        topics[slot], counts[slot] = topic, 0
        lengths[word] += 1
    counts[slot] += 1


@vectorized("int64")
def _rank(code: Code, topics: Memory, start: Value, length: Value, topic: Value) -> Value:
    """How many of a list's topics come before this one."""
    before = code.variables([code.ints(0)])
    with code.loop(length) as slot:
        is_used = code.lane_numbers() < length - slot.as_int()
        before[0] += (((topics + start).vector(slot).as_int() < topic.as_int()) & is_used).as_int()
    return sum_of(before[0].lanes()).as_index()


@vectorized()
def _open_slot(code: Code, topics: Memory, counts: Memory, slot: Value, end: Value) -> None:
    for array in (topics, counts):
        (array + slot).copy_to(array + slot + 1, end - slot)
