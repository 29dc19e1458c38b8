# The walkers' lines are in groups of LANES: the first word of each, then the second, and so on.

cdef enum:
    FRACTION_BITS = 52  # of a double
    EXPONENT_BIAS = 1023
    ROWS_BETWEEN_SCALINGS = 16  # a row multiplies a weight by less than 2^31
    FARTHEST = 400  # powers of two between two walkers' promises; any further count as this

cdef double KEPT_WHOLE = 0.5  # a walker that is owed less of a place may be dropped


cdef struct Walker:
    double weight  # times 2^exponent; 0 once a row has had no free square
    double promise  # of its descendants' total weight, beside the others'
    int32_t exponent
    uint32_t level  # the same for its promise
    int32_t family
    uint32_t parent  # its place before the last renewal


@cython.final
cdef class Population:
    """One thread's walkers. `sizes` maps numbers of queens placed to the walkers wanted then."""

    cdef Guide guide
    cdef Outlook outlook
    cdef Stop stop
    cdef Arena memory
    cdef Buffer lines, spare_lines, walkers, spare_walkers
    cdef int32_t* sizes  # by queens placed; 0 where the walkers are left alone
    cdef uint32_t* squares  # of a group in the present row: the free ones, by word
    cdef uint32_t* totals  # and the sum of their weights up to the end of each word
    cdef size_t count, words
    cdef uint64_t random

    def __cinit__(self, Guide guide not None, dict sizes not None, Stop stop not None):
        cdef int placed
        if 0 not in sizes or not all([0 < size < 1 << 24 for size in sizes.values()]):
            raise ValueError("sizes must include the first, and be from 1 to 2^24")
        self.guide, self.outlook, self.stop, self.memory = guide, Outlook(guide), stop, Arena()
        self.lines, self.spare_lines = Buffer(), Buffer()
        self.walkers, self.spare_walkers = Buffer(), Buffer()
        self.words = guide.lines // WORD
        self.sizes = <int32_t*>self.memory.take(guide.rest.size * sizeof(int32_t))
        for placed in range(guide.rest.size):
            self.sizes[placed] = sizes.get(placed, 0)
        self.squares = <uint32_t*>self.memory.take(guide.width // WORD * sizeof(vec))
        self.totals = <uint32_t*>self.memory.take(guide.width // WORD * sizeof(vec))

    def run(self, uint64_t seed, uint64_t stream):
        """Returns e, and the sums of (a family's estimate / 2^e) to the powers 1, 2 and 4."""
        cdef int placed, row
        with nogil:
            self.random = start_stream(seed, stream)
            self.start()
            for placed in range(self.guide.rest.size):
                self.stop.check()
                if placed and self.sizes[placed]:
                    self.renew(placed)
                elif placed % ROWS_BETWEEN_SCALINGS == 0:
                    self.rescale()
                if self.count == 0:
                    break
                row = self.guide.order[placed]
                self.outlook.weigh_squares(row, True)
                self.advance(row)
            self.rescale()
        return self.family_sums()

    cdef int start(self) except -1 nogil:
        cdef:
            size_t i, word, bit
            uint32_t free
            uint32_t* lines
            Walker* walkers
        self.count = self.sizes[0]
        self.outlook.start()
        lines = <uint32_t*>self.lines.reserve(self.bytes_of_lines(self.count))
        for word in range(self.words):
            free = 0
            for bit in range(WORD):
                free |= <uint32_t>(self.guide.factors[word * WORD + bit] != 0) << bit
            for i from 0 <= i < self.count by LANES:
                vec_store(lines + self.place_of(i) + word * LANES, vec_splat(free))
        walkers = <Walker*>self.walkers.reserve(self.count * sizeof(Walker))
        for i in range(self.count):
            walkers[i] = Walker(1, 0, 0, 0, i, i)
        return 0

    cdef inline size_t bytes_of_lines(self, size_t count) noexcept nogil:
        return (count + LANES - 1) // LANES * self.words * sizeof(vec)

    cdef inline size_t place_of(self, size_t walker) noexcept nogil:
        """Returns the index of its first word."""
        return (walker - walker % LANES) * self.words + walker % LANES

    cdef inline uint32_t* group_of(self, size_t first) noexcept nogil:
        return <uint32_t*>self.lines.data + first * self.words

    cdef void advance(self, int row) noexcept nogil:
        """Gives each walker a queen in this row."""
        cdef:
            size_t first, lane, lanes, line
            int family
            int first_lines[FAMILIES]
            uint32_t totals[LANES]
            uint32_t targets[LANES]
            uint32_t columns[LANES]
            uint32_t* group
            Walker* walkers
            uint64_t random = self.random
        for family in range(FAMILIES):
            first_lines[family] = self.guide.first_line(family, row)
        memset(targets, 0, sizeof(targets))
        for first from 0 <= first < self.count by LANES:
            group = self.group_of(first)
            walkers = <Walker*>self.walkers.data + first
            lanes = min(<size_t>LANES, self.count - first)
            vec_store(totals, self.weigh_free_squares(group, row))
            for lane in range(lanes):
                targets[lane] = evenly_below(&random, totals[lane])
            vec_store(columns, self.column_at(vec_load(targets)))
            for lane in range(lanes):
                walkers[lane].weight *= (
                    <double>totals[lane] / max(self.outlook.weights[columns[lane]], 1u)
                )
                for family in range(FAMILIES):
                    line = first_lines[family] + columns[lane]
                    group[line // WORD * LANES + lane] &= ~(1u << (line % WORD))
        self.random = random

    cdef inline vec weigh_free_squares(self, const uint32_t* group, int row) noexcept nogil:
        """Fills `squares` and `totals`, and returns the last of those."""
        cdef:
            size_t word, words = <size_t>self.guide.width // WORD
            size_t first_sum = self.guide.first_line(1, row)
            size_t first_difference = self.guide.first_line(2, row)
            const uint32_t* tables = self.outlook.tables
            uint32_t* squares = self.squares
            uint32_t* totals = self.totals
            vec free, total = vec_splat(0)
        for word in range(words):
            free = (
                vec_load(group + word * LANES)
                & word_from(group + word * LANES, first_sum)
                & word_from(group + word * LANES, first_difference)
            )
            total += weight_of(tables + word * TABLE, free)
            vec_store(squares + word * LANES, free)
            vec_store(totals + word * LANES, total)
        return total

    cdef inline vec column_at(self, vec target) noexcept nogil:
        """Returns the free square at which the sum of the weights passes `target`."""
        cdef:
            size_t word
            vec place = vec_splat(0), before = vec_splat(0), free = vec_load(self.squares)
            vec total, passed
        for word in range(1, <size_t>self.guide.width // WORD):
            total = vec_load(self.totals + (word - 1) * LANES)
            passed = reaches(target, total)
            before = vec_select(passed, total, before)
            free = vec_select(passed, vec_load(self.squares + word * LANES), free)
            place -= passed
        return bit_at(self.outlook.tables, place, free, target - before)

    cdef void rescale(self) noexcept nogil:
        cdef:
            Walker* walkers = <Walker*>self.walkers.data
            size_t i
        for i in range(self.count):
            walkers[i].exponent += take_exponent(&walkers[i].weight)

    cdef int look_ahead(self, int placed) except -1 nogil:
        """Sets each walker's promise to its weight, times the free weight of every later row."""
        cdef:
            Walker* walkers = <Walker*>self.walkers.data
            uint32_t totals[LANES]
            size_t first, i
            int later, row
        for i in range(self.count):
            walkers[i].promise = walkers[i].weight
            walkers[i].level = <uint32_t>walkers[i].exponent << LEVEL_BITS
        for later in range(placed, self.guide.rest.size):
            self.stop.check()
            row = self.guide.order[later]
            self.outlook.weigh_squares(row, False)
            for first from 0 <= first < self.count by LANES:
                vec_store(totals, self.weigh_free_squares(self.group_of(first), row))
                for i in range(min(<size_t>LANES, self.count - first)):
                    walkers[first + i].promise *= totals[i]
            if (self.guide.rest.size - 1 - later) % ROWS_BETWEEN_SCALINGS == 0:
                for i in range(self.count):
                    walkers[i].level += <uint32_t>take_exponent(&walkers[i].promise) << LEVEL_BITS
        return 0

    cdef double add_free_lines(self) noexcept nogil:
        """Completes each walker's promise with its free lines and its level. Returns their sum."""
        cdef:
            Walker* walkers = <Walker*>self.walkers.data
            const uint32_t* tables = self.outlook.tables
            size_t first, word, i
            uint32_t levels[LANES]
            uint32_t level, origin = 0  # levels wrap round, but their differences are small
            double total = 0
            vec worth
        self.outlook.weigh_lines()
        for first from 0 <= first < self.count by LANES:
            worth = vec_splat(0)
            for word in range(self.words):
                worth += weight_of(
                    tables + word * TABLE, vec_load(self.group_of(first) + word * LANES)
                )
            vec_store(levels, worth)
            for i in range(first, min(first + LANES, self.count)):
                level = levels[i - first] + walkers[i].level
                if total == 0:
                    origin = level
                walkers[i].promise *= rough_power(<int32_t>(level - origin))
                total += walkers[i].promise
        return total

    cdef int renew(self, int placed) except -1 nogil:
        """Splits and thins the walkers, so that about the size wanted are left, of like promise."""
        cdef:
            double total, places, owed, divisor
            size_t i, copies, count = 0, wanted = self.sizes[placed]
            const Walker* old = <Walker*>self.walkers.data
            Walker* new = <Walker*>self.spare_walkers.reserve(
                (2 * wanted + self.count) * sizeof(Walker)
            )
        self.rescale()
        self.look_ahead(placed)
        total = self.add_free_lines()
        places = wanted / total if total else 0
        for i in range(self.count):
            owed = old[i].promise * places
            if owed >= KEPT_WHOLE:
                copies = <size_t>(owed + 0.5)
                divisor = copies
            else:
                copies, divisor = random_fraction(&self.random) < owed, owed
            while copies:
                new[count] = old[i]
                new[count].weight, new[count].parent = old[i].weight / divisor, i
                count, copies = count + 1, copies - 1
        self.count = count
        exchange(self.walkers, self.spare_walkers)
        self.inherit_lines()
        self.rescale()
        return 0

    cdef int inherit_lines(self) except -1 nogil:
        cdef:
            const Walker* walkers = <Walker*>self.walkers.data
            const uint32_t* old = <uint32_t*>self.lines.data
            uint32_t* new = <uint32_t*>self.spare_lines.reserve(self.bytes_of_lines(self.count))
            uint32_t places[LANES]
            size_t first, lane, word, words = self.words
        for first from 0 <= first < self.count by LANES:
            for lane in range(LANES):
                places[lane] = self.place_of(walkers[min(first + lane, self.count - 1)].parent)
            for word in range(words):
                vec_store(
                    new + first * words + word * LANES,
                    vec_gather(old + word * LANES, vec_load(places), 4),
                )
        exchange(self.lines, self.spare_lines)
        return 0

    cdef tuple family_sums(self):
        cdef:
            const Walker* walkers = <Walker*>self.walkers.data
            size_t i
            int32_t exponent = -(1 << 30)
            double family = 0, total = 0, squares = 0, fourths = 0
        for i in range(self.count):
            if walkers[i].weight:
                exponent = max(exponent, walkers[i].exponent)
        for i in range(self.count):
            family += ldexp(walkers[i].weight, walkers[i].exponent - exponent)
            if i + 1 == self.count or walkers[i + 1].family != walkers[i].family:
                total += family
                squares += family * family
                fourths += (family * family) * (family * family)
                family = 0
        return exponent, (total, squares, fourths)


cdef inline vec word_from(const uint32_t* group, size_t line) noexcept nogil:
    """Returns the 32 bits that start at this line."""
    cdef int shift = line % WORD
    group += line // WORD * LANES
    return (vec_load(group) >> shift) | ((vec_load(group + LANES) << 1) << (WORD - 1 - shift))


cdef inline uint32_t evenly_below(uint64_t* random, uint64_t limit) noexcept nogil:
    """Uses all 64 bits: with 32, the chance of a square of little weight would be far off."""
    cdef uint64_t bits = random_bits(random)
    return ((bits >> 32) * limit + ((<uint32_t>bits * limit) >> 32)) >> 32


cdef inline void exchange(Buffer one, Buffer other) noexcept nogil:
    one.allocation, other.allocation = other.allocation, one.allocation
    one.data, other.data = other.data, one.data
    one.capacity, other.capacity = other.capacity, one.capacity


cdef inline int32_t take_exponent(double* number) noexcept nogil:
    """Divides by a power of two, to leave 0 or a number from 1 to 2, and returns its exponent."""
    cdef:
        int64_t bits
        int32_t exponent
    memcpy(&bits, number, sizeof(bits))
    exponent = (bits >> FRACTION_BITS) - EXPONENT_BIAS if bits else 0
    bits -= exponent * (1LL << FRACTION_BITS)
    memcpy(number, &bits, sizeof(bits))
    return exponent


cdef inline double rough_power(int32_t level) noexcept nogil:
    """Returns 2 to the power of a level: exactly if that is whole, or else up to 7% more."""
    cdef:
        int64_t bits = min(max(level, -(FARTHEST << LEVEL_BITS)), FARTHEST << LEVEL_BITS)
        double power
    bits = (bits + (EXPONENT_BIAS << LEVEL_BITS)) << (FRACTION_BITS - LEVEL_BITS)
    memcpy(&power, &bits, sizeof(bits))
    return power
