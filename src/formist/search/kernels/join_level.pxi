# One level of the join: given the words placed above it, list the words that its slot can take.
#
# Each slot has a cursor in its trie for every depth. A level reads its crossing slots' cursors at
# one depth and writes them at the next, so backing up needs no undoing.

cdef enum:
    MAX_SLOTS = 64
    LANES = 16
    SKIMMED_POSITIONS = 3  # Words sort by their first letters, so later ones rule out few blocks.
    SKIMMED_RANGE = 4 * BLOCK  # A shorter range is scanned faster than it is skimmed.

    # These are rough processor cycles, from which plans are chosen and the work is cut.
    LEVEL_COST = 120
    BLOCK_COST = 14
    SKIM_COST = 20
    CHUNK_COST = 10
    WORD_COST = 8
    STEP_COST = 4
    LEAF_COST = 40

cdef struct Step:
    # A step moves a crossing slot's cursor on by one letter of this level's word.
    uint64_t letters  # This and `first_child` copy the cursor's node, once for all the words.
    uint32_t first_child
    int offset  # The shared letter is at this offset in the word's spelling.
    uint32_t *cursor
    const Node *nodes
    const WordSet *memo  # If the level has memos, this has a set for each node from `first_node`.
    uint32_t first_node

cdef struct Probe:
    # A probe copies one slot's sketch into the lanes of a sieve's cells.
    uint8_t route[2 * LANES]
    const Sketch *sketches
    const Step *step  # This is set if the level's word moves the slot.
    const uint32_t *cursor  # Otherwise the slot's node is read from here.

cdef struct Sieve:
    # A sieve is the look-ahead test of up to 16 empty cells, each in one lane of a vector. It
    # drops a word if, after that word, the slots through one of the cells share no letter for it.
    uint16_t excluded[LANES]  # The cells' own choices rule these classes of letter out.
    int cells[LANES]
    int cell_count
    int moving_count  # The probes of the slots that the word moves come first.
    int probe_count
    Probe *probes

cdef struct Level:
    int slot
    const Tables *trie
    uint32_t *cursors  # These are the slot's own cursors, by depth.
    int depth  # Earlier levels have settled this many of the slot's letters.
    int first_tested  # The scan starts at this depth.
    uint64_t choices[MAX_LENGTH]  # The unit allows these letters at each depth.
    uint64_t allowed[MAX_LENGTH]  # The crossing slots allow these of those letters.
    const uint32_t *leaders  # If this is set, the level tries only one word of each set of twins.
    const uint32_t *following  # If this is set, the level lists the twins of an earlier level's
    const uint32_t *leader  # word, which is read from here.
    const uint32_t *sizes  # Each leader has this many twins, itself included.
    bint unrestricted  # The unit's choices rule none of the slot's words out.
    uint32_t chosen
    int step_count
    int further_count
    Step *further  # These steps are for the second and later cells shared with one slot.
    Step steps[MAX_SLOTS]  # Each crossing slot has one, for the first cell that it shares.
    uint64_t *permitted  # If this is set, the level has memos, and these words suit its choices.
    int sieve_count
    Sieve *sieves
    uint32_t *words
    uint32_t word_count
    uint32_t taken
    uint64_t work

cdef struct Lookup:
    # This finds the sketch that a moving slot will have after a given letter.
    uint64_t letters
    const Sketch *children
    size_t offset

cdef struct Sifting:
    Lanes settled  # The probes of the slots that do not move rule these classes out.
    Level *level
    const Probe *probes
    Lookup lookups[MAX_SLOTS]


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
    """Say which of the next 32 blocks may hold a word that fits."""
    cdef uint32_t blocks = 0xFFFFFFFFU
    cdef const uint32_t *masks
    cdef int depth
    cdef int end = min(level.first_tested + SKIMMED_POSITIONS, level.trie.length)
    for depth in range(level.first_tested, end):
        masks = level.trie.block_letters[depth] + block
        blocks &= masks_meeting(masks, fold(level.allowed[depth]))
    return blocks


cdef inline uint32_t *unpack(uint32_t *words, uint32_t first, uint64_t hits) noexcept nogil:
    """List the words whose bits are set. Most blocks have two at most, which cost no branch."""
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
    """Say which words of the block that starts at `first` lie from `low` up to `high`."""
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
    """Do the work of `scan` from the memos, where one AND tests 64 words or 64 chunks."""
    cdef WordSet[MAX_SLOTS] rows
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


cdef bint step_further(Level *level) noexcept nogil:
    """After `place`, move the slots that share more cells with this one. Say if all can move."""
    cdef const uint8_t *letters = spelling(level.trie, level.chosen)
    cdef const Node *node
    cdef Step *step
    for step in level.further[:level.further_count]:
        node = &step.nodes[step.cursor[0]]
        if not node.letters >> letters[step.offset] & 1:
            return False
        step.cursor[1] = node.first_child + rank(node.letters, letters[step.offset])
    return True


cdef void drop_stranding_words(Level *level) noexcept nogil:
    """Drop the words that leave no word for a slot with which they share several cells.

    The scan tests only the first shared cell, since the letters allowed in the next depend on it.
    """
    cdef uint32_t i, kept = 0
    level.work += <uint64_t>STEP_COST * (level.step_count + level.further_count) * level.word_count
    for i in range(level.word_count):
        place(level, level.words[i])
        level.words[kept] = level.chosen
        kept += step_further(level)
    level.word_count = kept
