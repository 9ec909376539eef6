/* Bit and vector operations for the kernels. Each has an AVX2 form and a portable form that gives
 * the same answer; the compiler's flags choose, and `has_avx2` says which build may be imported. */
#ifndef FORMIST_BITS_H
#define FORMIST_BITS_H

#include <stdint.h>
#include <string.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

static inline int has_avx2(void) {
#if defined(_MSC_VER) && defined(_M_X64)
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    int saves_vectors = (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6;
    return saves_vectors && (extended[1] >> 5 & 1) && (extended[1] >> 8 & 1);
#elif defined(__x86_64__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
    return 0;
#endif
}

/* Calls function(argument, count) with `count` as a constant where it is small, so that the
 * compiler unrolls the function's loops over it and keeps their operands in registers. */
#define UNROLLED(function, argument, count)       \
    switch (count) {                              \
        case 3: function(argument, 3); break;     \
        case 4: function(argument, 4); break;     \
        case 5: function(argument, 5); break;     \
        case 6: function(argument, 6); break;     \
        case 7: function(argument, 7); break;     \
        case 8: function(argument, 8); break;     \
        case 9: function(argument, 9); break;     \
        default: function(argument, count);       \
    }

#ifdef __GNUC__
#undef CYTHON_INLINE
#define CYTHON_INLINE inline __attribute__((always_inline))
#endif

/* Marks bytes that nothing may touch, for AddressSanitizer. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define fence_off(address, size) ASAN_POISON_MEMORY_REGION(address, size)
#else
#define fence_off(address, size) ((void)0)
#endif

static inline uint64_t bit(int index) { return (uint64_t)1 << index; }

#ifdef __AVX2__
#include <immintrin.h>

static inline int count_bits(uint64_t bits) { return (int)_mm_popcnt_u64(bits); }
static inline int lowest_bit(uint64_t bits) { return (int)_tzcnt_u64(bits); }
static inline uint64_t bits_below(uint64_t bits, unsigned index) { return _bzhi_u64(bits, index); }

#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))

/* Says which of 32 words have only allowed letters. Each position is one row of 32 letters. */
static inline uint32_t words_allowed(const uint8_t *rows, const uint64_t *allowed, int positions) {
    const __m256i bit_of = _mm256_set1_epi64x((int64_t)0x8040201008040201u);
    __m256i missing = _mm256_setzero_si256();
    for (int i = 0; i < positions; i++) {
        __m256i letters = LOAD(rows + 32 * i);
        __m256i byte = _mm256_and_si256(_mm256_srli_epi16(letters, 3), _mm256_set1_epi8(7));
        __m256i present = _mm256_shuffle_epi8(_mm256_set1_epi64x((int64_t)allowed[i]), byte);
        __m256i wanted = _mm256_shuffle_epi8(bit_of, letters);
        missing = _mm256_or_si256(missing, _mm256_andnot_si256(present, wanted));
    }
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(missing, _mm256_setzero_si256()));
}

/* Says which of 32 masks share a bit with `wanted`. */
static inline uint32_t masks_meeting(const uint32_t *masks, uint32_t wanted) {
    uint32_t apart = 0;
    for (int i = 0; i < 32; i += 8) {
        __m256i shared = _mm256_and_si256(LOAD(masks + i), _mm256_set1_epi32((int)wanted));
        __m256i none = _mm256_cmpeq_epi32(shared, _mm256_setzero_si256());
        apart |= (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(none)) << i;
    }
    return ~apart;
}

/* Sets four masks to the letters that some words have in four adjacent positions. */
static inline void letters_of_four(uint64_t *masks, const uint8_t *letters, size_t stride,
                                   const uint32_t *words, size_t count) {
    __m256i seen = _mm256_setzero_si256();
    for (size_t i = 0; i < count; i++) {
        int32_t four;
        memcpy(&four, letters + words[i] * stride, sizeof four);
        __m256i shifts = _mm256_cvtepu8_epi64(_mm_cvtsi32_si128(four));
        seen = _mm256_or_si256(seen, _mm256_sllv_epi64(_mm256_set1_epi64x(1), shifts));
    }
    _mm256_storeu_si256((__m256i *)masks, seen);
}

/* Says whether two sets share a member among their next 256. */
static inline int quads_meet(const uint64_t *first, const uint64_t *second) {
    return !_mm256_testz_si256(LOAD(first), LOAD(second));
}

/* Sixteen 16-bit masks. */
typedef __m256i Lanes;

static inline Lanes load_lanes(const uint16_t *masks) { return LOAD(masks); }

/* ORs eight masks into the lanes. `route` names the source of each byte; 0x80 is none. */
static inline Lanes merge_lanes(Lanes lanes, const uint16_t *masks, const uint8_t *route) {
    __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)masks));
    return _mm256_or_si256(lanes, _mm256_shuffle_epi8(twice, LOAD(route)));
}

static inline int any_lane_full(Lanes lanes) {
    return _mm256_movemask_epi8(_mm256_cmpeq_epi16(lanes, _mm256_set1_epi16(-1))) != 0;
}

#else

static inline int count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
}

static inline int lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return bits ? __builtin_ctzll(bits) : 64;
#else
    return count_bits(~bits & (bits - 1));
#endif
}

static inline uint64_t bits_below(uint64_t bits, unsigned index) { return bits & (bit(index) - 1); }

static inline uint32_t words_allowed(const uint8_t *rows, const uint64_t *allowed, int positions) {
    uint32_t words = 0xffffffffu;
    for (int i = 0; i < positions && words; i++)
        for (uint32_t left = words; left; left &= left - 1) {
            int word = lowest_bit(left);
            words ^= (uint32_t)(~allowed[i] >> rows[32 * i + word] & 1) << word;
        }
    return words;
}

static inline uint32_t masks_meeting(const uint32_t *masks, uint32_t wanted) {
    uint32_t meeting = 0;
    for (int i = 0; i < 32; i++) meeting |= (uint32_t)((masks[i] & wanted) != 0) << i;
    return meeting;
}

static inline void letters_of_four(uint64_t *masks, const uint8_t *letters, size_t stride,
                                   const uint32_t *words, size_t count) {
    uint64_t seen[4] = {0, 0, 0, 0};
    for (size_t i = 0; i < count; i++)
        for (int k = 0; k < 4; k++) seen[k] |= bit(letters[words[i] * stride + k]);
    memcpy(masks, seen, sizeof seen);
}

static inline int quads_meet(const uint64_t *a, const uint64_t *b) {
    return ((a[0] & b[0]) | (a[1] & b[1]) | (a[2] & b[2]) | (a[3] & b[3])) != 0;
}

typedef struct { uint16_t masks[16]; } Lanes;

static inline Lanes load_lanes(const uint16_t *masks) {
    Lanes lanes;
    memcpy(lanes.masks, masks, sizeof lanes.masks);
    return lanes;
}

static inline Lanes merge_lanes(Lanes lanes, const uint16_t *masks, const uint8_t *route) {
    for (int i = 0; i < 16; i++)
        if (route[2 * i] < 16) lanes.masks[i] |= masks[route[2 * i] / 2];
    return lanes;
}

static inline int any_lane_full(Lanes lanes) {
    int full = 0;
    for (int i = 0; i < 16; i++) full |= lanes.masks[i] == 0xffff;
    return full;
}

#endif

/* SplitMix64: the same numbers from the same seed on every machine. */
static inline uint64_t next_random(uint64_t *state) {
    uint64_t mixed = *state += 0x9e3779b97f4a7c15u;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebu;
    return mixed ^ mixed >> 31;
}

/* Returns a random number from 0 up to 1. */
static inline double uniform(uint64_t *state) {
    return (double)(int64_t)(next_random(state) >> 11) / (double)bit(53);
}

#endif
