from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from formist.search.kernels.runtime cimport Arena

cdef enum:
    MAX_LENGTH = 16
    BLOCK = 32  # words that one vector holds
    SKETCH_LANES = 8

cdef struct Node:
    uint64_t letters  # those that can come next
    uint32_t first_child
    uint32_t first_word  # its words end where the next node's begin

cdef struct Sketch:
    # For each of the next positions, the classes of letter that no word below the node has there.
    uint16_t absent[SKETCH_LANES]

cdef struct Tables:
    int length
    uint32_t word_count
    uint32_t first_leaf  # the leaves stand together, in the words' order
    Node *nodes
    Sketch *sketches
    int64_t *best  # the highest score below each node
    uint32_t *ids  # each word's number in the whole problem
    uint8_t *letters  # [block][depth][word in the block]
    uint64_t alphabets[MAX_LENGTH]  # the letters that occur at each depth
    uint32_t *block_letters[MAX_LENGTH]  # [depth][block], folded to 32 bits


cdef class Trie(Arena):
    cdef Tables tables

    cdef uint32_t first_node(self, int depth) noexcept
    cdef int store_words(self, const uint8_t *spellings, int width, positions, ids) except -1
    cdef int link_nodes(self) except -1
    cdef int draw_sketches(self, const uint8_t *classes) except -1


cdef class Twins(Arena):
    cdef uint32_t *leaders  # a bit a word, set on the first of each family
    cdef uint32_t *sizes  # of each leader's family
    cdef uint32_t *following  # the next word of the family, or 0


cdef struct Row:
    # A set of words.
    uint64_t *chunks  # a bit a word
    uint64_t *groups  # a bit for each chunk that is not empty


cdef class Memo(Arena):
    cdef Row *rows  # by crossing node, from `first_node`: the words whose letter can follow it
    cdef uint32_t first_node


cdef inline size_t chunk_count(const Tables *trie) noexcept nogil:
    return trie.word_count // 64 + 1


cdef inline size_t group_count(const Tables *trie) noexcept nogil:
    return chunk_count(trie) // 64 + 1


cdef inline uint8_t *spelling(const Tables *trie, uint32_t word) noexcept nogil:
    """The word's first letter; the next ones follow at steps of BLOCK."""
    return trie.letters + <size_t>(word & ~(BLOCK - 1)) * trie.length + (word & (BLOCK - 1))


cdef inline uint32_t fold(uint64_t letters) noexcept nogil:
    return <uint32_t>(letters | letters >> 32)
