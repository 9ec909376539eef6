from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "bits.h" nogil:
    ctypedef struct Lanes:
        pass

    void UNROLLED(...)
    void fence_off(void *address, size_t size)
    bint has_avx2()
    uint64_t bit(int index)
    int count_bits(uint64_t bits)
    int lowest_bit(uint64_t bits)
    uint64_t bits_below(uint64_t bits, unsigned index)
    uint32_t words_allowed(const uint8_t *rows, const uint64_t *allowed, int positions)
    uint32_t masks_meeting(const uint32_t *masks, uint32_t wanted)
    void letters_of_four(
        uint64_t *masks, const uint8_t *letters, size_t stride, const uint32_t *words, size_t count
    )
    bint quads_meet(const uint64_t *first, const uint64_t *second)
    Lanes load_lanes(const uint16_t *masks)
    Lanes merge_lanes(Lanes lanes, const uint16_t *masks, const uint8_t *route)
    bint any_lane_full(Lanes lanes)
    double uniform(uint64_t *state)
