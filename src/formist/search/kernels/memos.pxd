from libc.stdint cimport uint8_t, uint32_t

from formist.search.kernels.runtime cimport Arena
from formist.search.kernels.tries cimport Tables

cdef enum:
    SPAN = 256  # One vector holds a bit for each of this many words.
    WIDE_BYTES = 32

# A row is a set of a trie's words. It starts with a summary, which has a bit for each block of 32
# words that holds one of the set, and so a byte for each span. Then it has a bit for each word.


cdef inline size_t summary_bytes(const Tables *trie) noexcept nogil:
    return (trie.word_count // SPAN // WIDE_BYTES + 1) * WIDE_BYTES


cdef inline size_t row_bytes(const Tables *trie) noexcept nogil:
    """One span is spare, since a span may be read from any byte."""
    return summary_bytes(trie) + (trie.word_count // SPAN + 2) * WIDE_BYTES


cdef class LetterSets(Arena):
    cdef uint32_t *numbers  # For each node of the depth, this has the number of its set.
    cdef list sets


cdef class Memo(Arena):
    cdef uint8_t *rows  # There is a row for each of the letter sets.
    cdef LetterSets sets
