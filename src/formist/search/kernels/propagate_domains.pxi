# The words that each slot can still take.
#
# A large domain is a bit set, copied when a decision first changes it. A small one is the front of
# an array, whose other words stay behind it. Either is restored by restoring its Domain.

cdef enum:
    MAX_LENGTH = 32
    MAX_SLOTS = 1024
    MAX_USES = 5  # of a cell: two lines and the diagonals, one of which may meet it twice
    WORDS_A_CHUNK = 2  # with fewer, an array is quicker than a bit set
    LISTED = -1

    # Rough processor cycles, from which work is cut.
    REVISION_COST = 250
    WORD_COST = 9
    CHUNK_COST = 12

cdef struct Domain:
    uint32_t size
    uint32_t best  # its first word
    int64_t offset  # of its bit set in the store, or LISTED

cdef struct Slot:
    const Index *index
    int cells[MAX_LENGTH]
    uint64_t lost[MAX_LENGTH]  # letters gone from each cell since the slot was last revised ...
    uint64_t changed  # ... and the positions that have lost any
    uint32_t *words
    uint32_t *residues  # [position][letter]: the chunk in which it was last seen
    double weight  # grows with each failure that the slot takes part in
    bint active, queued
    bint scored  # it has no wild cell
    bint typed  # it was given whole

cdef struct Store:
    # A stack of bit sets.
    uint64_t *chunks
    size_t top, capacity
    size_t floor  # those below it belong to earlier decisions
    uint64_t *scratch
    bint exhausted


cdef int64_t push_set(Store *store, size_t chunks) noexcept nogil:
    """The offset of room for one more set. Out of memory, it says so and gives a harmless one."""
    cdef uint64_t *larger
    if store.top + chunks > store.capacity:
        larger = <uint64_t *>realloc(store.chunks, 2 * (store.top + chunks) * sizeof(uint64_t))
        if larger == NULL:
            store.exhausted = True
            return 0
        store.chunks, store.capacity = larger, 2 * (store.top + chunks)
    store.top += chunks
    return store.top - chunks


cdef inline uint32_t list_words(
    const uint64_t *chunks, size_t count, uint32_t *words
) noexcept nogil:
    cdef uint32_t size = 0
    cdef uint64_t bits
    cdef size_t chunk
    for chunk in range(count):
        bits = chunks[chunk]
        while bits:
            words[size] = chunk * 64 + lowest_bit(bits)
            size += 1
            bits &= bits - 1
    return size


cdef inline void drop_from_set(
    const Index *index, uint64_t *live, int position, uint64_t lost, uint64_t kept,
    uint64_t *scratch,
) noexcept nogil:
    """Take out the lost letters' words or keep the others', whichever needs fewer passes."""
    cdef bint keeping = count_bits(kept) < count_bits(lost)
    cdef uint64_t letters = kept if keeping else lost, flip = 0 if keeping else UINT64_MAX
    cdef const uint64_t *words = having(index, position, lowest_bit(letters))
    cdef const uint64_t *more
    cdef size_t i, chunks = index.chunks
    letters &= letters - 1
    while letters:
        more = having(index, position, lowest_bit(letters))
        for i in range(chunks):
            scratch[i] = words[i] | more[i]
        words = scratch
        letters &= letters - 1
    for i in range(chunks):
        live[i] &= words[i] ^ flip


cdef inline void measure_set(Slot *slot, Domain *domain, const uint64_t *live) noexcept nogil:
    """Count the words, and list them if they have become few."""
    cdef size_t i, chunks = slot.index.chunks
    cdef uint32_t size = 0
    for i in range(chunks):
        size += count_bits(live[i])
    domain.size, i = size, 0
    if size:
        while not live[i]:
            i += 1
        domain.best = i * 64 + lowest_bit(live[i])
    if size <= WORDS_A_CHUNK * chunks:
        list_words(live, chunks, slot.words)
        domain.offset = LISTED


cdef void shrink_set(
    Slot *slot, Domain *domain, const uint64_t *masks, Store *store
) noexcept nogil:
    cdef size_t chunks = slot.index.chunks
    cdef int64_t old = domain.offset
    cdef uint64_t changed = slot.changed
    cdef int position
    if <size_t>old < store.floor:
        domain.offset = push_set(store, chunks)
        memmove(store.chunks + domain.offset, store.chunks + old, chunks * sizeof(uint64_t))
    cdef uint64_t *live = store.chunks + domain.offset
    while changed:
        position = lowest_bit(changed)
        changed &= changed - 1
        drop_from_set(
            slot.index, live, position, slot.lost[position], masks[slot.cells[position]],
            store.scratch,
        )
    measure_set(slot, domain, live)


cdef inline void shrink_list(Slot *slot, Domain *domain, const uint64_t *masks) noexcept nogil:
    cdef uint32_t *words = slot.words
    cdef const uint8_t *letters
    cdef size_t i, kept, size = domain.size, stride = slot.index.stride
    cdef uint64_t allowed, changed = slot.changed
    cdef uint32_t word, best = UINT32_MAX
    while changed:
        letters = slot.index.spellings + lowest_bit(changed)
        allowed = masks[slot.cells[lowest_bit(changed)]]
        changed &= changed - 1
        kept = 0
        for i in range(size):
            word = words[i]
            words[i] = words[kept]
            words[kept] = word
            kept += allowed >> letters[word * stride] & 1
        size = kept
    for i in range(size):
        best = min(best, words[i])
    domain.size, domain.best = size, best


cdef inline uint64_t letters_in_set(
    Slot *slot, const uint64_t *live, int position, uint64_t letters
) noexcept nogil:
    """Those of the letters that some live word has in this position."""
    cdef uint32_t *residues = slot.residues + position * slot.index.letter_count
    cdef const uint64_t *words
    cdef uint64_t left = letters
    cdef size_t chunk, chunks = slot.index.chunks
    cdef int letter
    while left:
        letter = lowest_bit(left)
        left &= left - 1
        words = having(slot.index, position, letter)
        if not quads_meet(live + residues[letter], words + residues[letter]):
            chunk = 0
            while chunk < chunks and not quads_meet(live + chunk, words + chunk):
                chunk += 4
            if chunk < chunks:
                residues[letter] = chunk
            else:
                letters ^= bit(letter)
    return letters


cdef inline void find_letters(
    Slot *slot, const Domain *domain, const uint64_t *masks, const Store *store, uint64_t *letters
) noexcept nogil:
    """The letters that the live words have in each position."""
    cdef const Index *index = slot.index
    cdef int position
    if domain.offset == LISTED:
        for position in range(0, index.length, 4):
            letters_of_four(
                letters + position, index.spellings + position, index.stride, slot.words,
                domain.size,
            )
        return
    for position in range(index.length):
        letters[position] = letters_in_set(
            slot, store.chunks + domain.offset, position, masks[slot.cells[position]]
        )


cdef void weigh_letters(
    const Slot *slot, const Domain *domain, const Store *store, int position, uint64_t *merits
) noexcept nogil:
    """For each letter, the summed merit of the live words that have it in this position."""
    cdef const Index *index = slot.index
    cdef const uint8_t *letters = index.spellings + position
    cdef uint64_t bits
    cdef size_t i, word
    memset(merits, 0, index.letter_count * sizeof(uint64_t))
    if domain.offset == LISTED:
        for i in range(domain.size):
            merits[letters[slot.words[i] * index.stride]] += index.merit[slot.words[i]]
        return
    for i in range(index.chunks):
        bits = store.chunks[domain.offset + i]
        while bits:
            word = i * 64 + lowest_bit(bits)
            merits[letters[word * index.stride]] += index.merit[word]
            bits &= bits - 1
