# Finds, for the next grids of a level, the words whose letters every crossing slot allows.
#
# Without memos, `note_blocks` picks blocks of 32 words and `test_blocks` tests their letters.
# With memos, `note_spans` picks spans of 256 words and `test_spans` ANDs their rows.

cdef enum:
    SKIMMED_POSITIONS = 3  # Words sort by their first letters, so later ones rule out few blocks.
    SKIMMED_RANGE = 4 * BLOCK  # A shorter range is scanned faster than it is skimmed.

cdef uint8_t BELOW[SPAN + 1][WIDE_BYTES]  # BELOW[n] has the first n bits set, and ABOVE[n] the rest.
cdef uint8_t ABOVE[SPAN + 1][WIDE_BYTES]


cdef void fill_range_masks() noexcept:
    cdef int n, byte
    for n in range(SPAN + 1):
        for byte in range(WIDE_BYTES):
            BELOW[n][byte] = bits_below(0xFF, min(max(n - 8 * byte, 0), 8))
            ABOVE[n][byte] = ~BELOW[n][byte]


fill_range_masks()


cdef inline const Node *own_node(const State *state, const Level *level, size_t grid) noexcept nogil:
    """The slot's words run from this node's first word up to the next node's."""
    return &level.trie.nodes[level.grids[grid * state.width + level.slot]]


cdef inline void pick_places(State *state) noexcept nogil:
    cdef size_t i, count = 0
    cdef const Hits *places = state.places
    cdef Pick *picks = state.picks
    for i in range(state.place_count):
        count = unpack(picks, count, &places[i])
    state.pick_count = count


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
    while number < level.grid_count and noted < PLACES:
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
            state.places[kept] = Hits(blocks, block, number)
            kept, noted, block = kept + (blocks != 0), noted + count_bits(blocks), block + 32
        number += 1
    level.grids_scanned, state.place_count = number, kept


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
        hits[kept] = Hits(bits, block * BLOCK, grid)
        kept += bits != 0
    level.hit_count = kept
    state.work += BLOCK_COST * (positions + 1) * state.pick_count


cdef void permit(Level *level) noexcept nogil:
    """Make the row of the words that pass the tests which no crossing affects."""
    cdef uint32_t *words = <uint32_t *>(level.permitted + summary_bytes(level.trie))
    cdef uint32_t block, last = (level.trie.word_count - 1) // BLOCK
    memset(level.permitted, 0, summary_bytes(level.trie))
    for block in range(last + 1):
        words[block] = within(block * BLOCK, level.trie.nodes) & words_allowed(
            spelling(level.trie, block * BLOCK) + level.first_tested * BLOCK,
            level.choices + level.first_tested,
            level.trie.length - level.first_tested,
        )
        if level.leaders:
            words[block] &= level.leaders[block]
        level.permitted[block // 8] |= (words[block] != 0) << block % 8


cdef inline void note_spans_with(State *state, const int count) noexcept nogil:
    """A slot with no letters yet reads the summaries. Any other takes all of its short range."""
    cdef Level *level = state.level
    cdef const Step *steps = level.steps
    cdef const uint32_t *grid
    cdef const uint8_t **rows
    cdef const Node *node
    cdef Hits *places = state.places
    cdef Wide live
    cdef size_t size = row_bytes(level.trie), summary = summary_bytes(level.trie), byte, spans
    cdef size_t number = level.grids_scanned, kept = 0, noted = 0
    cdef int i
    while number < level.grid_count and noted < PLACES:
        grid, rows = level.grids + number * state.width, state.rows + number * count
        for i in range(count):
            rows[i] = steps[i].rows + size * steps[i].row_numbers[grid[steps[i].slot]]
        if level.depth:
            node = own_node(state, level, number)
            spans = (node[1].first_word - node[0].first_word // 8 * 8 - 1) // SPAN + 1
            noted += spans
            for byte in range(0, spans, 32):
                places[kept] = Hits(bits_below(UINT64_MAX, min(spans - byte, <size_t>32)), byte, number)
                kept += 1
        else:
            for byte in range(0, summary, 32):
                live = load_wide(level.permitted + byte)
                for i in range(count):
                    live = wide_and(live, load_wide(rows[i] + byte))
                spans = nonzero_bytes(live)
                places[kept] = Hits(spans, byte, number)
                kept, noted = kept + (spans != 0), noted + count_bits(spans)
            state.work += summary // WIDE_BYTES * count
        number += 1
    level.grids_scanned, state.place_count = number, kept


cdef inline void test_spans_with(State *state, const int count) noexcept nogil:
    cdef Level *level = state.level
    cdef const uint8_t **rows
    cdef const uint8_t *permitted = level.permitted
    cdef const Node *node
    cdef Pick *picks = state.picks
    cdef uint64_t *spans = state.spans
    cdef Wide words
    cdef size_t k, grid, first, byte, kept = 0, summary = summary_bytes(level.trie)
    cdef bint ranged = level.depth > 0
    cdef int i
    for k in range(state.pick_count):
        grid, first = picks[k] >> 32, <uint32_t>picks[k] * SPAN
        if ranged:
            node = own_node(state, level, grid)
            first += node[0].first_word // 8 * 8
        rows, byte = state.rows + grid * count, summary + first // 8
        words = load_wide(permitted + byte)
        for i in range(count):
            words = wide_and(words, load_wide(rows[i] + byte))
        if ranged:
            words = wide_and(words, load_wide(ABOVE[max(<size_t>node[0].first_word, first) - first]))
            words = wide_and(words, load_wide(BELOW[min(node[1].first_word - first, <size_t>SPAN)]))
        store_wide(spans + 4 * kept, words)
        picks[kept] = pick_of(grid, first)
        kept += any_bit(words)
    state.work += SPAN_COST * (count + 1) * state.pick_count
    state.pick_count = kept


cdef inline void split_spans(const State *state, Level *level) noexcept nogil:
    cdef size_t k, quarter, kept = 0
    cdef const uint64_t *spans = state.spans
    cdef Hits *hits = level.hits
    cdef Pick span
    for k in range(state.pick_count):
        span = state.picks[k]
        for quarter in range(4):
            hits[kept] = Hits(spans[4 * k + quarter], <uint32_t>span + 64 * quarter, span >> 32)
            kept += spans[4 * k + quarter] != 0
    level.hit_count = kept


cdef inline bint twin_fits(const Level *level, uint32_t word) noexcept nogil:
    cdef const uint8_t *letters = spelling(level.trie, word)
    cdef uint64_t fits = 1
    cdef int depth
    for depth in range(level.first_tested, level.trie.length):
        fits &= level.choices[depth] >> letters[depth * BLOCK]
    return fits


cdef void list_twins(const State *state, Level *level) noexcept nogil:
    cdef uint32_t word
    while level.grids_scanned < level.grid_count and level.hit_count < PLACES:
        word = word_of(state, level.grids + level.grids_scanned * state.width, level.slot)
        while True:
            level.hits[level.hit_count] = Hits(1, word, level.grids_scanned)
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
    if level.following:
        list_twins(state, level)
    elif level.permitted:
        UNROLLED(note_spans_with, state, level.step_count)
        pick_places(state)
        UNROLLED(test_spans_with, state, level.step_count)
        split_spans(state, level)
    else:
        UNROLLED(note_blocks_with, state, level.step_count)
        pick_places(state)
        UNROLLED(test_blocks_with, state, level.trie.length - level.first_tested)
    state.work += (GRID_COST + STEP_COST * level.step_count) * (level.grids_scanned - first)
    if level.hit_count:
        for i in range(level.sieve_count):
            prepare_sieve(state, level, &level.sieves[i], first)
        if state.ranked:
            note_ceilings(state, level, first)
