"""Works out ahead which of a slot's words each node of a crossing slot allows."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from formist.search.kernels.bits cimport lowest_bit
from formist.search.kernels.runtime cimport Arena
from formist.search.kernels.tries cimport BLOCK, Tables, Trie, spelling


def row_size(Trie trie):
    """The bytes that a memo of this trie takes for each letter set."""
    return row_bytes(&trie.tables)


cdef class LetterSets(Arena):
    """The different sets of letters that can follow the nodes of one depth of a trie."""

    def __init__(self, Trie trie, int depth):
        cdef uint32_t node, end = trie.first_node(depth + 1) - 1
        cdef dict numbers = {}
        self.numbers = <uint32_t *>self.take(end, sizeof(uint32_t))
        for node in range(trie.first_node(depth), end):
            self.numbers[node] = numbers.setdefault(trie.tables.nodes[node].letters, len(numbers))
        self.sets = list(numbers)

    def __len__(self):
        return len(self.sets)


cdef class Memo(Arena):
    """For each letter set, a memo has the row of words whose letter at one depth is in the set."""

    def __init__(self, Trie trie, int depth, LetterSets sets):
        cdef const Tables *tables = &trie.tables
        cdef size_t number, count = len(sets), size = row_bytes(tables)
        cdef Arena scratch = Arena()
        cdef uint8_t *by_letter = <uint8_t *>scratch.take(64, size)
        cdef uint64_t *letters = <uint64_t *>scratch.take(count, sizeof(uint64_t))
        for number in range(count):
            letters[number] = sets.sets[number]
        self.sets, self.rows = sets, <uint8_t *>self.take(count, size)
        with nogil:
            fill_letter_rows(by_letter, tables, depth)
            for number in range(count):
                unite(<uint64_t *>(self.rows + number * size), by_letter, letters[number], size)


cdef void fill_letter_rows(uint8_t *rows, const Tables *trie, int depth) noexcept nogil:
    cdef uint8_t *row
    cdef uint32_t word
    for word in range(trie.word_count):
        row = rows + spelling(trie, word)[depth * BLOCK] * row_bytes(trie)
        row[word // SPAN] |= 1 << word // BLOCK % 8
        row[summary_bytes(trie) + word // 8] |= 1 << word % 8


cdef void unite(uint64_t *row, const uint8_t *by_letter, uint64_t letters, size_t size) noexcept nogil:
    cdef const uint64_t *source
    cdef size_t i
    while letters:
        source = <const uint64_t *>(by_letter + lowest_bit(letters) * size)
        for i in range(size // 8):
            row[i] |= source[i]
        letters &= letters - 1
