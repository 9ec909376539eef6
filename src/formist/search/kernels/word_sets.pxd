from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from formist.search.kernels.runtime cimport Arena

cdef struct Index:
    uint32_t count  # The words are numbered from the best down.
    int length
    size_t stride  # A spelling takes the length, rounded up to a multiple of four.
    size_t chunks  # A set has this many chunks of 64 words, always a multiple of four.
    size_t letter_count
    uint8_t *spellings
    uint64_t *having  # [position][letter][chunk] has the words with that letter there.
    uint32_t *merit  # The search favours words with high scores and easily crossed letters.
    int64_t *points


cdef class WordSets(Arena):
    cdef Index index


cdef inline uint64_t *having(const Index *index, int position, int letter) noexcept nogil:
    return index.having + (position * index.letter_count + letter) * index.chunks
