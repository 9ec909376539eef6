from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp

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
    float *favour  # This is the part of the merit that comes from the score.
    int64_t *points


cdef class WordSets(Arena):
    cdef Index index


cdef inline uint64_t *having(const Index *index, int position, int letter) noexcept nogil:
    return index.having + (position * index.letter_count + letter) * index.chunks


cdef inline bint share_a_run(
    const uint8_t *first, int first_length, const uint8_t *second, int second_length, int length
) noexcept nogil:
    cdef int i, j
    for i in range(first_length - length + 1):
        for j in range(second_length - length + 1):
            if first[i] == second[j] and memcmp(first + i, second + j, length) == 0:
                return True
    return False
