"""The packing kernel: a beam that puts as many prized words as it can into a grid.

A slot either takes a prized word or is declined. No other word is ever chosen: the other slots are
only kept roughly arc consistent. So a beam gives partial grids, which another search must finish,
and it proves nothing.
"""

from libc.math cimport INFINITY, log2, sqrtf
from libc.stdint cimport INT8_MAX, UINT64_MAX, int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from formist.search.kernels.bits cimport bit, count_bits, lowest_bit, next_random
from formist.search.kernels.runtime cimport Arena
from formist.search.kernels.propagate.word_sets cimport (
    Index, Roots, WordSets, having, roots_meet, roots_of, share_a_run,
)

cdef enum:
    SLOT_COST = 6  # Work is counted in rough processor cycles.
    BYTES_A_CYCLE = 16
    CACHE_LINE = 64
    SEEN_A_GRID = 32  # The table of grids already met has this many places for each of the width.

cdef uint64_t MIXER = 0xD6E8FEB86659FD93

include "state.pxi"
include "fits.pxi"
include "arcs.pxi"
include "judging.pxi"
include "levels.pxi"


cdef class PackingBeam(Arena):
    """One thread's beams. No cell of the model may be in more than two slots, or twice in one.

    `gains` has, for each slot, the gains of its first words, which are the prized ones. A gain of 1
    should be about the worth of one letter. The cache and the beam take at most so many bytes.
    """

    cdef Packing *packing
    cdef Grid *root
    cdef object model  # Holding the model keeps its word sets alive.
    cdef float ceiling  # No grid gains more.
    cdef readonly size_t most_width
    cdef readonly bint finished

    def __init__(self, model, gains, size_t cache_bytes, size_t beam_bytes):
        if not model.slots or max(map(len, model.slots)) > MAX_LENGTH:
            raise ValueError("the model is past the packing kernel's limits")
        cdef Packing *packing = <Packing *>self.take(1, sizeof(Packing))
        self.packing, self.model, self.finished = packing, model, True
        packing.cell_count, packing.slot_count = len(model.use_counts), len(model.slots)
        packing.distinct, packing.shared_limit = model.distinct, model.shared_limit
        packing.no_dupes, packing.digits = model.no_dupes, model.digits
        packing.cells = <Cell *>self.take(packing.cell_count, sizeof(Cell))
        packing.slots = <Slot *>self.take(packing.slot_count, sizeof(Slot))
        packing.groups = <Group *>self.take(packing.slot_count, sizeof(Group))
        for cell in range(packing.cell_count):
            packing.cells[cell].slots[0] = packing.cells[cell].slots[1] = NONE
        groups = {}
        for number, sets in enumerate(model.word_sets):
            kind = sets, len(gains[number])
            if kind not in groups:
                groups[kind] = self.add_group(gains[number])
            self.add_slot(number, groups[kind], len(gains[number]))
            self.ceiling += max(gains[number][:1], default=0)
        for count in range(1, MOST_COUNTED + 1):
            packing.logs[count] = log2(count)
        self.make_cache(cache_bytes)
        self.make_levels(beam_bytes)

    cdef int add_group(self, gains) except -1:
        cdef Group *group = &self.packing.groups[self.packing.group_count]
        group.gains = <float *>self.take(len(gains), sizeof(float))
        for word, gain in enumerate(gains):
            group.gains[word] = gain
        group.total_gain = sum(gains)
        group.mean_gain = group.total_gain / (len(gains) or 1)
        self.packing.group_count += 1
        return self.packing.group_count - 1

    cdef int add_slot(self, int number, int group, uint32_t prized) except -1:
        cdef Slot *slot = &self.packing.slots[number]
        cdef Cell *cell
        cdef int position, which
        slot.index = &(<WordSets?>self.model.word_sets[number]).index
        if self.packing.no_dupes and slot.index.roots == NULL:
            raise ValueError("the model bars dupes, but its word sets have no roots")
        if prized > slot.index.count:
            raise ValueError("a slot has more gains than words")
        slot.group, slot.prized, slot.typed = group, prized, self.model.typed[number]
        for position in range(slot.index.length):
            slot.cells[position] = self.model.slots[number][position]
            cell = &self.packing.cells[slot.cells[position]]
            if cell.slots[1] != NONE or cell.slots[0] == number:
                raise ValueError("the model is past the packing kernel's limits")
            which = cell.slots[0] != NONE
            cell.slots[which], cell.positions[which] = number, position
        return 0

    cdef int make_cache(self, size_t size) except -1:
        cdef Packing *packing = self.packing
        cdef size_t unused = MAX_LENGTH - max(map(len, self.model.slots))
        cdef size_t chunks = max(map(len, self.model.words)) // 64 + 1
        packing.fit_size = sizeof(Fit) - unused * sizeof(uint64_t)
        packing.fit_size = (packing.fit_size + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE
        packing.fit_count = size // packing.fit_size + 1
        packing.fits = <uint8_t *>self.take(packing.fit_count, packing.fit_size)
        packing.matches = <uint64_t *>self.take(chunks, sizeof(uint64_t))
        packing.match_places = <uint32_t *>self.take(chunks, sizeof(uint32_t))
        packing.queue_size = 1 << len(self.model.slots).bit_length()
        packing.queue = <int *>self.take(packing.queue_size, sizeof(int))
        return 0

    cdef int make_levels(self, size_t size) except -1:
        cdef Packing *packing = self.packing
        cdef size_t i, masks_size = packing.cell_count * sizeof(uint64_t)
        packing.grid_size = sizeof(Grid) + packing.slot_count * sizeof(SlotState) + masks_size
        self.most_width = size // (LEVELS * packing.grid_size) + 1
        for i in range(LEVELS):
            packing.levels[i].heap = <Entry *>self.take(self.most_width, sizeof(Entry))
        packing.pool = <uint8_t *>self.take(LEVELS * self.most_width, packing.grid_size)
        packing.spares = <Grid **>self.take(LEVELS * self.most_width, sizeof(Grid *))
        packing.seen = <uint64_t *>self.take(SEEN_A_GRID * self.most_width, sizeof(uint64_t))
        packing.child = <Grid *>self.take(1, packing.grid_size)
        self.root = <Grid *>self.take(1, packing.grid_size)
        packing.finalists = <Finalist *>self.take(RANKS * FINALISTS_A_RANK, sizeof(Finalist))
        for i in range(RANKS * FINALISTS_A_RANK):
            packing.finalists[i].masks = <uint64_t *>self.take(1, masks_size)
            packing.finalists[i].gain = -INFINITY
        return 0

    def start(self, const uint64_t[::1] choices, aim, temper, uint64_t seed):
        """Begin a beam. It has no grid until `branch` gives it some."""
        cdef Packing *packing = self.packing
        cdef size_t i
        if choices.shape[0] != packing.cell_count:
            raise ValueError("there must be one choice for each cell")
        packing.width = min(max(int(aim.width), 1), self.most_width)
        packing.seen_size = SEEN_A_GRID * packing.width
        packing.random, packing.salt = seed, mixed(seed, 0)
        packing.barred_slot, packing.barred_word = aim.barred or (NONE, 0)
        packing.level = packing.waiting = packing.pool_used = packing.spare_count = 0
        packing.least_gain, packing.most_gain = aim.least_gain, aim.most_gain
        packing.rank_step = max((self.ceiling - packing.least_gain) / RANKS, 1)
        for i in range(LEVELS):
            packing.levels[i].count = 0
        for i in range(RANKS * FINALISTS_A_RANK):
            packing.finalists[i].gain = -INFINITY
        self.take_temper(temper)
        self.finished = not self.lay_root(choices, aim.declined)

    cdef int take_temper(self, temper) except -1:
        cdef double hope = temper.hope
        cdef int count
        self.packing.caution, self.packing.noise = temper.caution, temper.noise
        self.packing.plenty = int(temper.plenty)
        for count in range(MOST_PRIZED + 1):
            self.packing.chances[count] = hope * count / (count + 1)
        return 0

    cdef bint lay_root(self, const uint64_t[::1] choices, declined) except -1:
        """Make the grid that the beam starts from, and say whether it may have a fill."""
        cdef Packing *packing = self.packing
        cdef int number
        for number in range(packing.cell_count):
            if not choices[number]:
                return False
        for number in range(packing.slot_count):
            states_of(self.root)[number].key = mixed(packing.slots[number].group, 1)
            states_of(self.root)[number].declined = number in declined
            enqueue(packing, number)
        for number in range(packing.cell_count):
            masks_of(packing, self.root)[number] = UINT64_MAX
            narrow(packing, self.root, number, choices[number], NONE)
        if not propagate(packing, self.root):
            return False
        judge(packing, self.root)
        packing.first_undecided = self.root.undecided
        return True

    def branch(self, number):
        """Give the beam a grid for each prized word of a slot, or for None its first grid alone."""
        cdef int slot = NONE if number is None else range(self.packing.slot_count)[number]
        if self.finished:
            return
        with nogil:
            if slot == NONE:
                admit(self.packing, self.root, self.root)
            elif is_open(states_of(self.root) + slot):
                try_prized(self.packing, self.root, slot)

    def advance(self, uint64_t budget):
        """Go on for about `budget` cycles, and return how many partial grids were made."""
        cdef Packing *packing = self.packing
        if not self.finished:
            with nogil:
                self.finished = not advance(packing, packing.work + budget)
        if packing.failed:
            raise (<WordSets>packing.failed).failure
        nodes, packing.nodes = packing.nodes, 0
        return nodes

    @property
    def work(self):
        """The rough cycles spent so far, on all the beams."""
        return self.packing.work

    def finalists(self):
        """The cells' letters in each grid that is worth finishing, the best first."""
        cdef Finalist *finalist
        cdef size_t size = self.packing.cell_count * sizeof(uint64_t)
        found = [
            (finalist.gain, finalist.freedom, (<char *>finalist.masks)[:size])
            for finalist in self.packing.finalists[:RANKS * FINALISTS_A_RANK]
            if finalist.gain > -INFINITY
        ]
        return [masks for _, _, masks in sorted(found, reverse=True)]
