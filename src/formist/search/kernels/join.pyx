"""The join kernel: fills slots in a planned order, a whole word at a time.

It meets every fill of a partial grid exactly once, in an order that depends on the plan alone.
"""

from libc.stdint cimport INT64_MIN, UINT64_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memmove, memset

from formist.search.kernels.bits cimport (
    PATH_NAME, UNROLLED, Wide, any_bit, any_lane_full, bits_below, count_bits, load_wide,
    lowest_bit, masks_meeting, nonzero_bytes, routed, store_wide, uniform, wide_and, wide_or,
    words_allowed,
)
from formist.search.kernels.memos cimport SPAN, WIDE_BYTES, Memo, row_bytes, summary_bytes
from formist.search.kernels.runtime cimport Arena
from formist.search.kernels.tries cimport (
    BLOCK, MAX_LENGTH, SKETCH_LANES, Node, Sketch, Tables, Trie, Twins, fold, spelling,
)

include "join_level.pxi"
include "join_rules.pxi"
include "join_scan.pxi"
include "join_place.pxi"
include "join_walk.pxi"
include "join_sample.pxi"

PATH = PATH_NAME.decode()


cdef class Walk(Arena):
    """One thread's place in a search. Walks share their plan's tries, which they only read."""

    cdef State *state
    cdef object plan  # Holding the plan keeps its tries alive.

    def __init__(self, plan):
        if not 0 < len(plan.slots) <= MAX_SLOTS or plan.cell_count > MAX_CELLS:
            raise ValueError("the plan is past the join kernel's limits")
        cdef State *state = <State *>self.take(1, sizeof(State))
        cdef Level *level
        self.state, self.plan = state, plan
        state.slot_count, state.level_count = len(plan.slots), len(plan.levels)
        state.cell_count, state.id_count = plan.cell_count, plan.id_count
        state.first_twin_level = sum([not planned.lists_twins for planned in plan.levels])
        state.width = max(16, (state.slot_count + 7) // 8 * 8) + (MAX_LETTERS if plan.bag else 0)
        state.distinct, state.ranked = plan.distinct, plan.ranked
        state.seen = <uint32_t *>self.take(state.id_count, sizeof(uint32_t))
        state.bar_letters = <uint8_t *>self.take(state.cell_count, 1)
        state.depth = -1
        self.add_slots(plan)
        self.add_buffers(max(map(len, plan.tries)))
        state.levels = <Level *>self.take(state.level_count + 1, sizeof(Level))
        for level in state.levels[:state.level_count + 1]:
            level.grids = <uint32_t *>self.take(GRID_ROOM * state.width, sizeof(uint32_t))
        for index, planned in enumerate(plan.levels):
            self.add_level(&state.levels[<int>index], planned)
        state.reached = self.integers([depth for row in plan.reached for depth in row])
        if plan.mirror:
            state.mirror = self.integers(plan.mirror)
        if plan.bag:
            state.bag = self.integers(plan.bag)
            state.weights = self.integers(plan.weights)

    cdef int *integers(self, values) except NULL:
        cdef int *array = <int *>self.take(len(values), sizeof(int))
        cdef int index
        for index, value in enumerate(values):
            array[index] = value
        return array

    cdef int add_slots(self, plan) except -1:
        cdef State *state = self.state
        cdef int slot, depth, cell
        state.slot_cells = <int *>self.take(state.slot_count * MAX_LENGTH, sizeof(int))
        state.sources = <Source *>self.take(state.cell_count, sizeof(Source))
        for slot in range(state.slot_count):
            state.tries[slot] = &(<Trie?>plan.tries[slot]).tables
            for depth, cell in enumerate(plan.slots[slot]):
                state.slot_cells[slot * MAX_LENGTH + depth] = cell
                state.sources[cell] = Source(slot, depth * BLOCK)
        return 0

    cdef int add_buffers(self, size_t most_words) except -1:
        """A scan stops soon after `PLACES`, but its last grid may add every block of the trie."""
        cdef State *state = self.state
        cdef size_t blocks = PLACES + most_words // BLOCK + 2
        state.picks = <Pick *>self.take(max(blocks, <size_t>PICKS + 64) + SPARE, sizeof(Pick))
        state.places = <Hits *>self.take(blocks, sizeof(Hits))
        state.spans = <uint64_t *>self.take(PLACES + most_words // SPAN + 3, WIDE_BYTES)
        state.allowed = <uint64_t *>self.take(GRID_ROOM * MAX_LENGTH, sizeof(uint64_t))
        state.rows = <const uint8_t **>self.take(GRID_ROOM * state.slot_count, sizeof(void *))
        return 0

    cdef int add_level(self, Level *level, planned) except -1:
        cdef State *state = self.state
        cdef Twins twins = planned.twins
        cdef Memo memo
        cdef int index
        level.slot, level.depth = planned.slot, planned.depth
        level.first_tested = planned.tested[0] if planned.tested else planned.depth
        level.trie = state.tries[level.slot]
        cdef size_t hit_room = 4 * (PLACES + 3) + level.trie.word_count // BLOCK
        if planned.lists_twins:
            level.following, level.sizes = twins.following, twins.sizes
            hit_room += twins.most
        elif twins is not None:
            level.leaders = twins.leaders
        level.hits = <Hits *>self.take(hit_room, sizeof(Hits))
        level.ceilings = <int64_t *>self.take(GRID_ROOM, sizeof(int64_t))
        level.steps, level.step_count = self.steps(planned.steps), len(planned.steps)
        level.further, level.further_count = self.steps(planned.further), len(planned.further)
        level.rivals = self.integers(planned.rivals)
        level.rival_count = len(planned.rivals)
        for index, memo in enumerate(planned.memos):
            level.steps[index].rows, level.steps[index].row_numbers = memo.rows, memo.sets.numbers
        if planned.memos:
            level.permitted = <uint8_t *>self.take(row_bytes(level.trie), 1)
        level.sieve_count = len(planned.sieves)
        level.sieves = <Sieve *>self.take(level.sieve_count, sizeof(Sieve))
        for index, sieve in enumerate(planned.sieves):
            self.add_sieve(&level.sieves[index], level, sieve)
        return 0

    cdef Step *steps(self, planned) except NULL:
        cdef Step *steps = <Step *>self.take(len(planned), sizeof(Step))
        cdef int index, slot, own_depth
        for index, (slot, _, own_depth) in enumerate(planned):
            steps[index] = Step(slot, own_depth * BLOCK, self.state.tries[slot].nodes, NULL, NULL)
        return steps

    cdef int add_sieve(self, Sieve *sieve, const Level *level, planned) except -1:
        cdef Probe *probe
        cdef int index, slot, depth, step, lane, ahead
        sieve.cell_count, sieve.probe_count = len(planned.cells), len(planned.probes)
        sieve.probes = <Probe *>self.take(sieve.probe_count, sizeof(Probe))
        for lane in range(sieve.cell_count):
            sieve.cells[lane] = planned.cells[lane]
        for index, (slot, depth, step) in enumerate(planned.probes):
            probe = &sieve.probes[index]
            probe.slot, probe.nodes = slot, self.state.tries[slot].nodes
            probe.sketches = self.state.tries[slot].sketches
            if step >= 0:
                probe.offset = level.steps[step].offset
                sieve.moving_count += 1
            memset(probe.route, 0x80, sizeof(probe.route))
            for ahead, cell in enumerate(self.plan.slots[slot][depth:depth + SKETCH_LANES]):
                if cell in planned.cells:
                    lane = planned.cells.index(cell)
                    probe.route[2 * lane], probe.route[2 * lane + 1] = 2 * ahead, 2 * ahead + 1
        sieve.settled = <uint16_t *>self.take(GRID_ROOM * LANES, sizeof(uint16_t))
        sieve.lookups = <Lookup *>self.take(GRID_ROOM * sieve.moving_count, sizeof(Lookup))
        return 0

    def restrict(self, const uint64_t[::1] choices, const uint16_t[::1] classes, bint tied):
        """Set the walk to a unit, given each cell's letters and the classes of those letters."""
        cdef State *state = self.state
        cdef Level *level
        cdef Sieve *sieve
        cdef uint64_t[MAX_LENGTH] wanted
        cdef uint64_t barred
        cdef int index, depth, lane
        state.tied, state.bar, state.output = tied, INT64_MIN // 2, NULL
        for index, planned in enumerate(self.plan.levels):
            level, barred = &state.levels[index], 0
            memset(wanted, 0xFF, sizeof(wanted))
            for depth in planned.tested:
                wanted[depth] = choices[state.slot_cells[level.slot * MAX_LENGTH + depth]]
                barred |= level.trie.alphabets[depth] & ~wanted[depth]
            level.unrestricted = barred == 0
            if memcmp(level.choices, wanted, sizeof(wanted)):
                memcpy(level.choices, wanted, sizeof(wanted))
                if level.permitted:
                    permit(level)
            for sieve in level.sieves[:level.sieve_count]:
                for lane in range(sieve.cell_count):
                    sieve.excluded[lane] = ~classes[sieve.cells[lane]]

    def raise_bar(self, int64_t total, bytes letters):
        """Skip fills that score under this total, or equal it and sort after these letters."""
        self.state.bar = total
        memcpy(self.state.bar_letters, <const uint8_t *>letters, self.state.cell_count)

    def start(self):
        start_walk(self.state)

    @property
    def finished(self):
        return self.state.depth < 0

    def count(self, int64_t budget):
        """Search for about `budget` cycles; return the nodes visited and the fills found."""
        cdef State *state = self.state
        state.found = state.nodes = 0
        state.output = NULL
        with nogil:
            walk(state, budget, UINT64_MAX >> 1)
        return state.nodes, state.found

    def collect(self, int64_t budget, uint8_t[::1] output):
        """Do as `count` does, but write each fill's letters to `output` until that is full."""
        cdef State *state = self.state
        state.found = state.nodes = 0
        state.output = &output[0]
        with nogil:
            walk(state, budget, output.shape[0] // state.cell_count)
        return state.nodes, state.found

    def sample(self, size_t size, uint64_t seed):
        """Estimate the cycles, nodes, fills and visits to each level, from `size` grids a level."""
        cdef Arena scratch = Arena()
        cdef size_t numbers = size * self.state.width
        cdef uint32_t *grids = <uint32_t *>scratch.take(2 * numbers, sizeof(uint32_t))
        cdef Reservoir reservoir = Reservoir(<Pick *>scratch.take(size, sizeof(Pick)), size, 0, seed)
        cdef Forecast total
        with nogil:
            total = forecast(self.state, &reservoir, grids, grids + numbers)
        return total.work, total.nodes, total.fills, total.visits
