# The depth-first walk over the levels, and the rules that concern a whole grid.

cdef enum:
    MAX_CELLS = MAX_SLOTS * MAX_LENGTH
    CURSORS = MAX_LENGTH + 1  # Each slot has this many.
    MAX_PRODUCT_BITS = 36  # Larger products of twins are not taken, so no count can overflow.

cdef struct Source:
    # In a full grid, a cell's letter is read from this slot's word, at this offset.
    int slot
    int offset

cdef struct State:
    int slot_count, cell_count, level_count
    int first_twin_level
    int depth  # This is the level being tried, or -1 when the walk is over.
    Level *levels
    const Tables *tries[MAX_SLOTS]
    int *slot_cells  # [slot][depth]
    uint32_t *cursors  # [slot][depth]
    int *reached  # [level][slot] is the depth of the slot's cursor when the level starts.
    Source *sources
    bint distinct
    uint32_t *seen  # For each word's id, this has the stamp of the last grid that held the word.
    uint32_t stamp, id_count
    int *mirror  # If a grid and its transpose count as one, this maps cells to their mirror images.
    bint tied  # The unit holds both a grid and its transpose, so the later of them is skipped.
    int *bag  # [level][letter] is how many are left in the bag, if there is one.
    int *weights  # Each cell takes this many copies of its letter from the bag.
    bint ranked
    int64_t bar  # A fill must reach this total score.
    uint8_t *bar_letters  # A fill that only equals the bar must not come after these letters.
    uint8_t *output  # If this is not set, fills are only counted.
    uint64_t found, nodes


cdef inline uint32_t word_of(const State *state, int slot) noexcept nogil:
    cdef const Tables *trie = state.tries[slot]
    return state.cursors[slot * CURSORS + trie.length] - trie.first_leaf


cdef inline void new_stamp(State *state) noexcept nogil:
    state.stamp += 1
    if state.stamp == 0:
        memset(state.seen, 0, state.id_count * sizeof(uint32_t))
        state.stamp = 1


cdef inline bint seen_before(State *state, int slot, uint32_t word) noexcept nogil:
    cdef uint32_t *seen = &state.seen[state.tries[slot].ids[word]]
    cdef bint repeated = seen[0] == state.stamp
    seen[0] = state.stamp
    return repeated


cdef inline bint has_repeat(State *state) noexcept nogil:
    cdef bint repeated = False
    cdef int slot
    new_stamp(state)
    for slot in range(state.slot_count):
        repeated |= seen_before(state, slot, word_of(state, slot))
    return repeated


cdef inline bint repeats_above(const State *state, const Level *level) noexcept nogil:
    """Test quickly for a repeated word. This misses some, which `has_repeat` finds later."""
    cdef const Level *above = state.levels
    if level.leaders:
        return False
    while above != level:
        if above.trie == level.trie and not above.leaders and above.chosen == level.chosen:
            return True
        above += 1
    return False


cdef inline int64_t ceiling(const State *state, int depth) noexcept nogil:
    """Return the highest total score that a fill below this level could have."""
    cdef const int *reached = state.reached + depth * state.slot_count
    cdef int64_t total = 0
    cdef int slot
    for slot in range(state.slot_count):
        total += state.tries[slot].best[state.cursors[slot * CURSORS + reached[slot]]]
    return total


cdef void drop_weak_words(Level *level, int64_t needed) noexcept nogil:
    cdef const int64_t *scores = level.trie.best + level.trie.first_leaf
    cdef uint32_t i, kept = 0
    for i in range(level.word_count):
        level.words[kept] = level.words[i]
        kept += scores[level.words[i]] >= needed
    level.word_count = kept


cdef void limit_to_bag(const State *state, int depth) noexcept nogil:
    cdef Level *level = &state.levels[depth]
    cdef const int *cells = state.slot_cells + level.slot * MAX_LENGTH
    cdef uint64_t once = 0, twice = 0
    cdef int i
    for i in range(64):
        once |= <uint64_t>(state.bag[depth * 64 + i] >= 1) << i
        twice |= <uint64_t>(state.bag[depth * 64 + i] >= 2) << i
    for i in range(level.depth, level.trie.length):
        if state.weights[cells[i]]:
            level.allowed[i] &= twice if state.weights[cells[i]] > 1 else once


cdef bint draw_from_bag(State *state, int depth, uint32_t word) noexcept nogil:
    cdef const Level *level = &state.levels[depth]
    cdef const int *cells = state.slot_cells + level.slot * MAX_LENGTH
    cdef const uint8_t *letters = spelling(level.trie, word)
    cdef int *left = state.bag + (depth + 1) * 64
    cdef int i
    memcpy(left, left - 64, 64 * sizeof(int))
    for i in range(level.depth, level.trie.length):
        left[letters[i * BLOCK]] -= state.weights[cells[i]]
        if left[letters[i * BLOCK]] < 0:
            return False
    return True


cdef inline void expand(State *state, int depth) noexcept nogil:
    """List the words that a level can take, after those placed above it."""
    cdef Level *level = &state.levels[depth]
    cdef int64_t slack = 0
    cdef int i
    level.taken = level.word_count = 0
    level.work = LEVEL_COST
    if level.following:
        list_twins(level)
        return
    if state.ranked:
        slack = ceiling(state, depth) - state.bar
        if slack < 0:
            return
    if level.permitted:
        recall(level)
        if level.word_count:
            meet_crossings(level)
    else:
        meet_crossings(level)
        if state.bag:
            limit_to_bag(state, depth)
        scan(level)
    if state.ranked:
        drop_weak_words(level, level.trie.best[level.cursors[level.depth]] - slack)
    for i in range(level.sieve_count):
        if level.word_count:
            sift(level, &level.sieves[i])
    if level.further_count:
        drop_stranding_words(level)


cdef inline bint enter(State *state, int depth, uint32_t word) noexcept nogil:
    """Place a word, and say whether the grid is still legal."""
    cdef Level *level = &state.levels[depth]
    place(level, word)
    if level.further_count:
        step_further(level)
    if state.bag and not draw_from_bag(state, depth, word):
        return False
    if not state.distinct:
        return True
    if depth + 1 == state.level_count:
        return not has_repeat(state)
    return not repeats_above(state, level)


cdef uint64_t multiply_twins(State *state, int depth) noexcept nogil:
    """Count the fills below a twin level by multiplying. Return 0 if they must be visited."""
    cdef Level *level
    cdef uint64_t product = 1
    cdef bint repeated = False
    cdef uint32_t i
    cdef int slot
    new_stamp(state)
    for level in state.levels[depth:state.level_count]:
        if level.unrestricted and not state.distinct:
            level.word_count = 0
            product *= level.sizes[level.leader[0]]
        else:
            list_twins(level)
            product *= level.word_count
        if product >> MAX_PRODUCT_BITS:
            return 0
        for i in range(level.word_count):
            repeated |= seen_before(state, level.slot, level.words[i])
    if not state.distinct:
        return product
    for slot in range(state.slot_count):
        if state.reached[depth * state.slot_count + slot] == state.tries[slot].length:
            repeated |= seen_before(state, slot, word_of(state, slot))
    return 0 if repeated else product


cdef inline void read_grid(const State *state, uint8_t *grid) noexcept nogil:
    cdef const uint8_t *words[MAX_SLOTS]
    cdef int i
    for i in range(state.slot_count):
        words[i] = spelling(state.tries[i], word_of(state, i))
    for i in range(state.cell_count):
        grid[i] = words[state.sources[i].slot][state.sources[i].offset]


cdef inline bint transpose_is_first(const State *state, const uint8_t *grid) noexcept nogil:
    cdef int cell
    for cell in range(state.cell_count):
        if grid[state.mirror[cell]] != grid[cell]:
            return grid[state.mirror[cell]] < grid[cell]
    return False


cdef void record(State *state) noexcept nogil:
    """Count a full grid, or write it out, unless it is another's transpose or under the bar."""
    cdef uint8_t[MAX_CELLS] grid
    cdef int64_t margin = ceiling(state, state.level_count) - state.bar if state.ranked else 1
    cdef int cell
    if margin < 0:
        return
    if state.output or state.tied:
        read_grid(state, grid)
        if state.mirror and transpose_is_first(state, grid):
            if state.tied:
                return
            for cell in range(state.cell_count):
                if cell < state.mirror[cell]:
                    grid[cell], grid[state.mirror[cell]] = grid[state.mirror[cell]], grid[cell]
    if state.output:
        if margin == 0 and memcmp(grid, state.bar_letters, state.cell_count) > 0:
            return
        memcpy(state.output + state.found * state.cell_count, grid, state.cell_count)
    state.found += 1


cdef void walk(State *state, int64_t budget, uint64_t room) noexcept nogil:
    """Go on until the search ends, `budget` cycles are spent or `room` fills are found."""
    cdef int depth = state.depth
    cdef Level *level
    cdef uint64_t product
    while depth >= 0 and budget > 0 and state.found < room:
        level = &state.levels[depth]
        if level.taken == level.word_count:
            depth -= 1
            continue
        level.taken += 1
        state.nodes += 1
        budget -= LEAF_COST
        if not enter(state, depth, level.words[level.taken - 1]):
            continue
        if depth + 1 == state.level_count:
            record(state)
            continue
        if depth + 1 >= state.first_twin_level and not state.output:
            product = multiply_twins(state, depth + 1)
            state.found += product
            if product:
                budget -= LEVEL_COST
                continue
        expand(state, depth + 1)
        budget -= level[1].work
        depth += level[1].word_count > 0
    state.depth = depth
