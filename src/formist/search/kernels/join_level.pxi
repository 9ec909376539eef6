# One level of the join: given the words above it, list the words that its slot can take.
#
# Each slot has a cursor in its trie for every depth. A level reads its crossing slots' cursors at
# one depth and writes them at the next, so backing up needs no undoing.

cdef enum:
    MAX_SLOTS = 64
    MAX_CROSSINGS = 3 * MAX_LENGTH  # a cell lies in at most two lines and two diagonals
    LANES = 16
    SKIMMED_POSITIONS = 3  # words sort by their first letters, so later ones rule out few blocks
    SKIMMED_RANGE = 4 * BLOCK  # a shorter range is scanned faster than it is skimmed

    # Rough processor cycles, from which plans are chosen and work is cut.
    LEVEL_COST = 120
    BLOCK_COST = 14
    SKIM_COST = 20
    CHUNK_COST = 10
    WORD_COST = 8
    STEP_COST = 4
    LEAF_COST = 40

cdef struct Step:
    # How a crossing slot moves on when this level's word is chosen.
    uint64_t letters  # a copy of its node, taken once for all the words
    uint32_t first_child
    int offset  # of the shared letter, in the word's spelling
    uint32_t *cursor
    const Node *nodes
    const Row *memo  # if the level has memos: by node, from `first_node`
    uint32_t first_node

cdef struct Probe:
    # What one slot says of a sieve's cells.
    uint8_t route[2 * LANES]
    const Sketch *sketches
    const Step *step  # if this level's word moves the slot
    const uint32_t *cursor  # if not

cdef struct Sieve:
    # Look-ahead over up to 16 empty cells, a lane each.
    uint16_t excluded[LANES]  # by the cells' own choices
    int cells[LANES]
    int cell_count
    int moving_count  # the moving probes come first
    int probe_count
    Probe *probes

cdef struct Level:
    int slot
    const Tables *trie
    uint32_t *cursors  # its own slot's, by depth
    int depth  # letters that earlier levels have settled
    int first_tested  # depth at which the scan starts
    uint64_t choices[MAX_LENGTH]  # by depth
    uint64_t allowed[MAX_LENGTH]  # the choices that the crossings leave
    const uint32_t *leaders  # if set, one word stands for its twins ...
    const uint32_t *following  # ... and if set, this level lists those twins
    const uint32_t *leader  # the word that they are twins of
    const uint32_t *sizes  # of their families
    bint unrestricted  # its choices rule no word out
    uint32_t chosen
    int step_count
    Step steps[MAX_CROSSINGS]
    uint64_t *permitted  # if set, the level has memos, and these words suit its choices
    int sieve_count
    Sieve *sieves
    uint32_t *words
    uint32_t word_count
    uint32_t taken
    uint64_t work

cdef struct Lookup:
    # Where a moving probe's sketch is, for each letter.
    uint64_t letters
    const Sketch *children
    size_t offset

cdef struct Sifting:
    Lanes settled  # by the probes that do not move
    Level *level
    const Probe *probes
    Lookup lookups[MAX_CROSSINGS]


cdef inline size_t rank(uint64_t letters, uint8_t letter) noexcept nogil:
    return <unsigned>count_bits(bits_below(letters, letter))


cdef inline void meet_crossings(Level *level) noexcept nogil:
    """Find the letters that each open cell may take."""
    cdef Step *step
    cdef const Node *node
    cdef int i
    memcpy(level.allowed, level.choices, sizeof(level.choices))
    for i in range(level.step_count):
        step = &level.steps[i]
        node = &step.nodes[step.cursor[0]]
        step.letters, step.first_child = node.letters, node.first_child
        level.allowed[<unsigned>step.offset // BLOCK] &= node.letters


cdef inline uint32_t skim(const Level *level, uint32_t block) noexcept nogil:
    """Of 32 blocks, those that may hold a word that fits."""
    cdef uint32_t blocks = 0xFFFFFFFFU
    cdef const uint32_t *masks
    cdef int depth
    cdef int end = min(level.first_tested + SKIMMED_POSITIONS, level.trie.length)
    for depth in range(level.first_tested, end):
        masks = level.trie.block_letters[depth] + block
        blocks &= masks_meeting(masks, fold(level.allowed[depth]))
    return blocks


cdef inline uint32_t *unpack(uint32_t *words, uint32_t first, uint64_t hits) noexcept nogil:
    """List a block's hits. Most blocks have two at most, and those cost no branch."""
    cdef uint32_t *end = words + count_bits(hits)
    words[0] = first + lowest_bit(hits)
    hits &= hits - 1
    words[1] = first + lowest_bit(hits)
    hits &= hits - 1
    while hits:
        words[2] = first + lowest_bit(hits)
        hits &= hits - 1
        words += 1
    return end


cdef inline uint32_t within(uint32_t first, uint32_t low, uint32_t high) noexcept nogil:
    """The words of the block at `first` that lie in a range."""
    cdef uint32_t before = max(low, first) - first, end = min(high - first, <uint32_t>BLOCK)
    return <uint32_t>bits_below(UINT64_MAX << before, end)


cdef inline void scan_with(Level *level, const int positions) noexcept nogil:
    cdef const Node *node = &level.trie.nodes[level.cursors[level.depth]]
    cdef uint32_t low = node[0].first_word, high = node[1].first_word
    cdef uint32_t group = low // BLOCK, last = (high - 1) // BLOCK, blocks, block, hits
    cdef const uint8_t *rows = level.trie.letters + level.first_tested * BLOCK
    cdef const uint64_t *allowed = level.allowed + level.first_tested
    cdef size_t k, kept, stride = level.trie.length * BLOCK
    cdef uint32_t *words = level.words
    cdef uint32_t[33] found, starts
    while group <= last:
        blocks = <uint32_t>bits_below(0xFFFFFFFFU, min(last + 1 - group, <uint32_t>32))
        if high - low > SKIMMED_RANGE:
            blocks &= skim(level, group)
            level.work += SKIM_COST
        level.work += BLOCK_COST * count_bits(blocks)
        kept = 0
        while blocks:
            block = group + lowest_bit(blocks)
            blocks &= blocks - 1
            hits = words_allowed(rows + block * stride, allowed, positions)
            found[kept], starts[kept] = hits, block * BLOCK
            kept += hits != 0
        for k in range(kept):
            hits = found[k] & within(starts[k], low, high)
            if level.leaders:
                hits &= level.leaders[starts[k] // BLOCK]
            words = unpack(words, starts[k], hits)
        group += 32
    level.word_count = words - level.words
    level.work += WORD_COST * level.word_count


cdef void scan(Level *level) noexcept nogil:
    """List the words under the slot's cursor whose letters are all allowed."""
    UNROLLED(scan_with, level, level.trie.length - level.first_tested)


cdef void permit(Level *level) noexcept nogil:
    """Mark the words that pass the tests which no crossing affects."""
    cdef uint32_t block, blocks = level.trie.word_count // BLOCK + 1
    cdef uint64_t hits
    memset(level.permitted, 0, (blocks + 1) // 2 * sizeof(uint64_t))
    for block in range(blocks):
        hits = words_allowed(
            spelling(level.trie, block * BLOCK) + level.first_tested * BLOCK,
            level.choices + level.first_tested,
            level.trie.length - level.first_tested,
        )
        if level.leaders:
            hits &= level.leaders[block]
        level.permitted[block // 2] |= hits << block % 2 * BLOCK


cdef inline void recall_with(Level *level, const int count) noexcept nogil:
    """As `scan` of all the words, from the memos: one AND tests 64 words, or 64 chunks of them."""
    cdef Row[MAX_CROSSINGS] rows
    cdef uint64_t[65] found
    cdef uint32_t[65] starts
    cdef uint32_t *words = level.words
    cdef uint64_t live, hits, tested = 0
    cdef size_t group, chunk, kept, k
    cdef int i
    for i in range(count):
        rows[i] = level.steps[i].memo[level.steps[i].cursor[0] - level.steps[i].first_node]
    for group in range(group_count(level.trie)):
        live, kept = UINT64_MAX, 0
        for i in range(count):
            live &= rows[i].groups[group]
        tested += count_bits(live)
        while live:
            chunk = group * 64 + lowest_bit(live)
            live &= live - 1
            hits = level.permitted[chunk]
            for i in range(count):
                hits &= rows[i].chunks[chunk]
            found[kept], starts[kept] = hits, chunk * 64
            kept += hits != 0
        for k in range(kept):
            words = unpack(words, starts[k], found[k])
    level.word_count = words - level.words
    level.work += CHUNK_COST * tested + WORD_COST * level.word_count


cdef void recall(Level *level) noexcept nogil:
    UNROLLED(recall_with, level, level.step_count)


cdef inline void sift_with(Sifting *task, const int count) noexcept nogil:
    cdef const Lookup *lookups = task.lookups
    cdef const uint8_t *letters
    cdef const Sketch *sketch
    cdef Lanes lanes, settled = task.settled
    cdef uint32_t *words = task.level.words
    cdef uint32_t word
    cdef size_t i, kept = 0
    cdef Tables trie = task.level.trie[0]
    cdef int p
    for i in range(task.level.word_count):
        word = words[i]
        letters = spelling(&trie, word)
        lanes = settled
        for p in range(count):
            sketch = lookups[p].children + rank(lookups[p].letters, letters[lookups[p].offset])
            lanes = merge_lanes(lanes, sketch.absent, task.probes[p].route)
        words[kept] = word
        kept += not any_lane_full(lanes)
    task.level.word_count = kept


cdef inline void sift(Level *level, const Sieve *sieve) noexcept nogil:
    """Drop the words after which the slots through some empty cell share no letter for it."""
    cdef Sifting task
    cdef const Sketch *sketch
    cdef const Probe *probe
    cdef int p
    task.level, task.probes, task.settled = level, sieve.probes, load_lanes(sieve.excluded)
    for p in range(sieve.moving_count):
        probe = &sieve.probes[p]
        task.lookups[p] = Lookup(
            probe.step.letters, probe.sketches + probe.step.first_child, probe.step.offset
        )
    for p in range(sieve.moving_count, sieve.probe_count):
        probe = &sieve.probes[p]
        sketch = &probe.sketches[probe.cursor[0]]
        task.settled = merge_lanes(task.settled, sketch.absent, probe.route)
    level.work += <uint64_t>STEP_COST * sieve.moving_count * level.word_count
    UNROLLED(sift_with, &task, sieve.moving_count)


cdef bint rules_nothing_out(const Level *level) noexcept nogil:
    cdef uint64_t barred = 0
    cdef int depth
    for depth in range(level.trie.length):
        barred |= level.trie.alphabets[depth] & ~level.choices[depth]
    return barred == 0


cdef inline void list_twins(Level *level) noexcept nogil:
    cdef uint32_t word = level.leader[0]
    cdef const uint8_t *letters
    cdef uint64_t fits
    cdef int depth
    level.word_count = 0
    while True:
        letters = spelling(level.trie, word)
        fits = 1
        for depth in range(level.first_tested, level.trie.length):
            fits &= level.choices[depth] >> letters[depth * BLOCK]
        level.words[level.word_count] = word
        level.word_count += fits
        word = level.following[word]
        if word == 0:
            return


cdef inline void place(Level *level, uint32_t word) noexcept nogil:
    """Put the slot's cursor on the word's leaf, and move each crossing slot on by a letter."""
    cdef const uint8_t *letters = spelling(level.trie, word)
    cdef Step *step
    level.chosen = word
    level.cursors[level.trie.length] = level.trie.first_leaf + word
    for step in level.steps[:level.step_count]:
        step.cursor[1] = step.first_child + rank(step.letters, letters[step.offset])
