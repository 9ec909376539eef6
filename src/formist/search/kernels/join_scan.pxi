# Finds, for the next grids of a level, the words whose letters every crossing slot allows.
#
# `note_blocks` picks out blocks of 32 words, and `test_blocks` tests all their letters. A level
# that has many grids may sweep them instead.

cdef enum:
    SKIMMED_POSITIONS = 3  # Words sort by their first letters, so later ones rule out few blocks.
    SKIMMED_RANGE = 4 * BLOCK  # A shorter range is scanned faster than it is skimmed.


cdef inline const Node *own_node(const State *state, const Level *level, size_t grid) noexcept nogil:
    """The slot's words run from this node's first word up to the next node's."""
    return &level.trie.nodes[level.grids[grid * state.width + level.slot]]


cdef inline uint32_t skim(const Level *level, const uint64_t *allowed, uint32_t block) noexcept nogil:
    """Say which of the next 32 blocks may hold a word that fits."""
    cdef uint32_t blocks = 0xFFFFFFFFU
    cdef int depth
    cdef int end = min(level.first_tested + SKIMMED_POSITIONS, level.trie.length)
    for depth in range(level.first_tested, end):
        blocks &= masks_meeting(level.trie.block_letters[depth] + block, fold(allowed[depth]))
    return blocks


cdef inline void note_blocks_with(State *state, const int count) noexcept nogil:
    cdef Level *level = state.level
    cdef const Step *steps = level.steps
    cdef const uint32_t *grid
    cdef const Node *node
    cdef uint64_t *allowed
    cdef uint32_t block, last, blocks
    cdef size_t number = level.grids_scanned, kept = 0, noted = 0
    cdef int i
    while number < level.grid_count and noted < BLOCKS:
        grid, allowed = level.grids + number * state.width, state.allowed + number * MAX_LENGTH
        memcpy(allowed, level.choices, sizeof(level.choices))
        for i in range(count):
            allowed[<unsigned>steps[i].offset // BLOCK] &= steps[i].nodes[grid[steps[i].slot]].letters
        if state.bag:
            limit_to_bag(state, level, grid, allowed)
        node = own_node(state, level, number)
        block, last = node[0].first_word // BLOCK, (node[1].first_word - 1) // BLOCK
        while block <= last:
            blocks = <uint32_t>bits_below(0xFFFFFFFFU, min(last + 1 - block, <uint32_t>32))
            if node[1].first_word - node[0].first_word > SKIMMED_RANGE:
                blocks &= skim(level, allowed, block)
                state.work += SKIM_COST
            state.blocks[kept] = Hits(blocks, pick_of(number, block))
            kept, noted, block = kept + 1, noted + count_bits(blocks), block + 32
        number += 1
    level.grids_scanned, state.block_count = number, kept


cdef inline uint32_t within(uint32_t first, const Node *node) noexcept nogil:
    """Say which words of the block that starts at `first` lie below a node."""
    cdef uint32_t before = max(node[0].first_word, first) - first
    cdef uint32_t end = min(node[1].first_word - first, <uint32_t>BLOCK)
    return <uint32_t>bits_below(UINT64_MAX << before, end)


cdef inline void test_blocks_with(State *state, const int positions) noexcept nogil:
    cdef Level *level = state.level
    cdef const uint8_t *letters = level.trie.letters + level.first_tested * BLOCK
    cdef const uint64_t *allowed = state.allowed + level.first_tested
    cdef size_t i, grid, kept = 0, stride = level.trie.length * BLOCK
    cdef Hits *hits = level.hits
    cdef uint32_t block, bits
    for i in range(state.pick_count):
        grid, block = state.picks[i] >> 32, <uint32_t>state.picks[i]
        bits = words_allowed(letters + block * stride, allowed + grid * MAX_LENGTH, positions)
        bits &= within(block * BLOCK, own_node(state, level, grid))
        if level.leaders:
            bits &= level.leaders[block]
        hits[kept] = Hits(bits, pick_of(grid, block * BLOCK))
        kept += bits != 0
    level.hit_count = kept
    state.work += BLOCK_COST * (positions + 1) * state.pick_count


cdef inline bint twin_fits(const Level *level, uint32_t word) noexcept nogil:
    cdef const uint8_t *letters = spelling(level.trie, word)
    cdef uint64_t fits = 1
    cdef int depth
    for depth in range(level.first_tested, level.trie.length):
        fits &= level.choices[depth] >> letters[depth * BLOCK]
    return fits


cdef void list_twins(const State *state, Level *level) noexcept nogil:
    cdef uint32_t word
    while level.grids_scanned < level.grid_count and level.hit_count < BLOCKS:
        word = word_of(state, level.grids + level.grids_scanned * state.width, level.slot)
        while True:
            level.hits[level.hit_count] = Hits(1, pick_of(level.grids_scanned, word))
            level.hit_count += twin_fits(level, word)
            word = level.following[word]
            if word == 0:
                break
        level.grids_scanned += 1


cdef void scan(State *state, Level *level) noexcept nogil:
    """Replace the level's hits with those of its next grids."""
    cdef size_t first = level.grids_scanned
    cdef int i
    state.level, level.hit_count, level.hits_taken = level, 0, 0
    level.hits_are_grids = False
    if level.following:
        list_twins(state, level)
    elif level.sweeps and level.grid_count - first >= FEWEST_SWEPT and not state.sampling:
        sweep_grids(state, level)
    else:
        UNROLLED(note_blocks_with, state, level.step_count)
        unpack(state, state.blocks, state.block_count, UINT32_MAX, 0)
        UNROLLED(test_blocks_with, state, level.trie.length - level.first_tested)
    if level.hit_count:
        for i in range(level.sieve_count):
            prepare_sieve(state, level, &level.sieves[i], first)
        if state.ranked:
            note_ceilings(state, level, first)
