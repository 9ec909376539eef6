# Estimates the size of a search from a sample of the partial grids on each level.

cdef struct Forecast:
    double work, nodes, fills
    double visits[MAX_SLOTS]  # Levels that list twins are left out.


cdef inline bint replay(State *state, const uint32_t *path, int depth) noexcept nogil:
    """Place a path's words again, and say whether they make a legal partial grid."""
    cdef int i
    for i in range(depth):
        meet_crossings(&state.levels[i])
        if not enter(state, i, path[i]):
            return False
    return True


cdef inline void offer_children(
    const Level *level, int depth, const uint32_t *parent,
    uint32_t *paths, uint32_t size, uint64_t offered, uint64_t *random
) noexcept nogil:
    """Reservoir sampling: every child offered so far is as likely as any to be among `paths`."""
    cdef uint64_t row
    cdef uint32_t i
    for i in range(level.word_count):
        row = offered + i
        if row >= size:
            row = <uint64_t>(uniform(random) * (row + 1))
        if row < size:
            memcpy(paths + row * (depth + 1), parent, depth * sizeof(uint32_t))
            paths[row * (depth + 1) + depth] = level.words[i]


cdef Forecast forecast(
    State *state, uint32_t *paths, uint32_t *next_paths, uint32_t size, uint64_t random
) noexcept nogil:
    """Multiply the growth rates level by level. Each buffer holds `size` paths."""
    cdef Forecast total
    cdef double weight = 1  # Each sampled grid stands for this many partial grids.
    cdef uint32_t i, sampled = 1
    cdef uint64_t offered
    cdef const uint32_t *path
    cdef int depth
    memset(&total, 0, sizeof(total))
    for depth in range(state.level_count + 1):
        offered = 0
        for i in range(sampled):
            path = paths + i * depth
            if not replay(state, path, depth):
                continue
            if depth == state.level_count:
                state.found = 0
                record(state)
                total.fills += weight * state.found
                continue
            expand(state, depth)
            if depth <= state.first_twin_level:
                total.work += weight * state.levels[depth].work
            if depth < state.first_twin_level:
                total.visits[depth] += weight
            offer_children(&state.levels[depth], depth, path, next_paths, size, offered, &random)
            offered += state.levels[depth].word_count
        if offered == 0:
            break
        if depth < state.first_twin_level:
            total.nodes += weight * offered
            total.work += weight * offered * LEAF_COST
        sampled = min(offered, <uint64_t>size)
        weight *= <double>offered / sampled
        paths, next_paths = next_paths, paths
    return total
