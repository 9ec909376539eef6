"""The join kernel: fills slots in a planned order, a whole word at a time.

It meets every fill of a partial grid exactly once, in an order that depends on the plan alone.
"""

from libc.stdint cimport UINT64_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from formist.search.kernels.bits cimport (
    UNROLLED, Lanes, any_lane_full, bits_below, count_bits, load_lanes, lowest_bit,
    masks_meeting, merge_lanes, uniform, words_allowed,
)
from formist.search.kernels.runtime cimport Arena
from formist.search.kernels.tries cimport (
    BLOCK, MAX_LENGTH, SKETCH_LANES, Memo, Node, Sketch, Tables, Trie, Twins, WordSet,
    chunk_count, fold, group_count, spelling,
)

include "join_level.pxi"
include "join_walk.pxi"
include "join_sample.pxi"


cdef class Walk(Arena):
    """One thread's place in a search. Walks share their plan's tries, which they only read."""

    cdef State *state
    cdef object plan  # Holding the plan keeps its tries alive.

    def __init__(self, plan):
        if not 0 < len(plan.slots) <= MAX_SLOTS or plan.cell_count > MAX_CELLS:
            raise ValueError("the plan is past the join kernel's limits")
        cdef State *state = <State *>self.take(1, sizeof(State))
        self.state, self.plan = state, plan
        state.slot_count, state.level_count = len(plan.slots), len(plan.levels)
        state.cell_count, state.id_count = plan.cell_count, plan.id_count
        state.first_twin_level = sum([not level.lists_twins for level in plan.levels])
        state.distinct = plan.distinct
        state.seen = <uint32_t *>self.take(state.id_count, sizeof(uint32_t))
        state.bar_letters = <uint8_t *>self.take(state.cell_count, 1)
        state.depth = -1
        self.add_slots(plan)
        state.levels = <Level *>self.take(state.level_count, sizeof(Level))
        for index, level in enumerate(plan.levels):
            self.add_level(&state.levels[<int>index], level)
        state.reached = self.integers([depth for row in plan.reached for depth in row])
        if plan.mirror:
            state.mirror = self.integers(plan.mirror)
        if plan.bag:
            state.bag = self.integers(list(plan.bag) * (state.level_count + 1))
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
        state.cursors = <uint32_t *>self.take(state.slot_count * CURSORS, sizeof(uint32_t))
        state.slot_cells = <int *>self.take(state.slot_count * MAX_LENGTH, sizeof(int))
        state.sources = <Source *>self.take(state.cell_count, sizeof(Source))
        for slot in range(state.slot_count):
            state.tries[slot] = &(<Trie?>plan.tries[slot]).tables
            for depth, cell in enumerate(plan.slots[slot]):
                state.slot_cells[slot * MAX_LENGTH + depth] = cell
                state.sources[cell] = Source(slot, depth * BLOCK)
        return 0

    cdef int add_level(self, Level *level, planned) except -1:
        cdef State *state = self.state
        cdef Twins twins = planned.twins
        cdef int index
        level.slot, level.depth = planned.slot, planned.depth
        level.first_tested = planned.tested[0] if planned.tested else planned.depth
        level.trie = state.tries[level.slot]
        level.cursors = state.cursors + level.slot * CURSORS
        # `unpack` writes two words past the last.
        level.words = <uint32_t *>self.take(level.trie.word_count + 2, sizeof(uint32_t))
        if planned.lists_twins:
            level.following, level.sizes = twins.following, twins.sizes
            index = [above.slot for above in self.plan.levels].index(level.slot)
            level.leader = &state.levels[index].chosen
        elif twins is not None:
            level.leaders = twins.leaders
        level.step_count = len(planned.steps)
        self.add_steps(level.steps, planned.steps)
        level.further_count = len(planned.further)
        level.further = <Step *>self.take(level.further_count, sizeof(Step))
        self.add_steps(level.further, planned.further)
        for index, memo in enumerate(planned.memos):
            level.steps[index].memo = (<Memo?>memo).sets
            level.steps[index].first_node = (<Memo?>memo).first_node
        if planned.memos:
            level.permitted = <uint64_t *>self.take(chunk_count(level.trie), sizeof(uint64_t))
        level.sieve_count = len(planned.sieves)
        level.sieves = <Sieve *>self.take(level.sieve_count, sizeof(Sieve))
        for index, sieve in enumerate(planned.sieves):
            self.add_sieve(&level.sieves[index], level, sieve)
        return 0

    cdef int add_steps(self, Step *steps, planned) except -1:
        cdef int index, slot, depth, own_depth
        for index, (slot, depth, own_depth) in enumerate(planned):
            steps[index].offset = own_depth * BLOCK
            steps[index].cursor = self.state.cursors + slot * CURSORS + depth
            steps[index].nodes = self.state.tries[slot].nodes
        return 0

    cdef int add_sieve(self, Sieve *sieve, const Level *level, planned) except -1:
        cdef Probe *probe
        cdef int index, slot, depth, step, lane, ahead
        sieve.cell_count, sieve.probe_count = len(planned.cells), len(planned.probes)
        sieve.probes = <Probe *>self.take(sieve.probe_count, sizeof(Probe))
        for lane in range(sieve.cell_count):
            sieve.cells[lane] = planned.cells[lane]
        for index, (slot, depth, step) in enumerate(planned.probes):
            probe = &sieve.probes[index]
            probe.sketches = self.state.tries[slot].sketches
            probe.cursor = self.state.cursors + slot * CURSORS + depth
            if step >= 0:
                probe.step = &level.steps[step]
                sieve.moving_count += 1
            memset(probe.route, 0x80, sizeof(probe.route))
            for ahead, cell in enumerate(self.plan.slots[slot][depth:depth + SKETCH_LANES]):
                if cell in planned.cells:
                    lane = planned.cells.index(cell)
                    probe.route[2 * lane], probe.route[2 * lane + 1] = 2 * ahead, 2 * ahead + 1
        return 0

    def restrict(self, const uint64_t[::1] choices, const uint16_t[::1] classes, bint tied):
        """Set the walk to a unit, given each cell's letters and the classes of those letters."""
        cdef State *state = self.state
        cdef Level *level
        cdef Sieve *sieve
        cdef uint64_t[MAX_LENGTH] wanted
        cdef int index, depth, lane
        state.tied, state.ranked = tied, False
        state.output = NULL
        for index, planned in enumerate(self.plan.levels):
            level = &state.levels[index]
            memset(wanted, 0xFF, sizeof(wanted))
            for depth in planned.tested:
                wanted[depth] = choices[state.slot_cells[level.slot * MAX_LENGTH + depth]]
            if memcmp(level.choices, wanted, sizeof(wanted)):
                memcpy(level.choices, wanted, sizeof(wanted))
                if level.permitted:
                    permit(level)
                if level.following:
                    level.unrestricted = rules_nothing_out(level)
            for sieve in level.sieves[:level.sieve_count]:
                for lane in range(sieve.cell_count):
                    sieve.excluded[lane] = ~classes[sieve.cells[lane]]

    def raise_bar(self, int64_t total, bytes letters):
        """Skip fills that score under this total, or equal it and sort after these letters."""
        self.state.ranked, self.state.bar = True, total
        memcpy(self.state.bar_letters, <const uint8_t *>letters, self.state.cell_count)

    def start(self):
        with nogil:
            expand(self.state, 0)
        self.state.depth = 0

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

    def sample(self, uint32_t size, uint64_t seed):
        """Estimate the cycles, nodes, fills and visits to each level, from `size` grids a level."""
        cdef Arena scratch = Arena()
        cdef size_t cells = <size_t>size * self.state.level_count
        cdef uint32_t *paths = <uint32_t *>scratch.take(2 * cells, sizeof(uint32_t))
        cdef Forecast total
        with nogil:
            total = forecast(self.state, paths, paths + cells, size, seed)
        return total.work, total.nodes, total.fills, total.visits
