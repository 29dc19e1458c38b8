# What the rows that have no queen yet are expected to need of each line.

cdef enum:
    ROW_WEIGHT = 1 << 30  # about the sum of a row's weights
    LEVEL_BITS = 12  # a level is a binary logarithm with this many bits after the point

cdef double LAST_CHANCE = 1e-3  # bounds the weight of a column that no later row can use
cdef double LEAST_DEMAND = 1e-12


@cython.final
@cython.internal
cdef class Outlook:
    """Goes through the guide's rows in order, and tabulates weights for the walkers."""

    cdef Guide guide
    cdef Arena memory
    cdef double* demand  # each line's load in the rows to come
    cdef double* shares
    cdef uint32_t* weights  # by column or by line, whichever was last tabulated
    cdef uint32_t* tables

    def __cinit__(self, Guide guide):
        self.guide, self.memory = guide, Arena()
        self.demand = <double*>self.memory.take(guide.lines * sizeof(double))
        self.shares = <double*>self.memory.take(guide.width * sizeof(double))
        self.weights = <uint32_t*>self.memory.take(guide.lines * sizeof(uint32_t))
        self.tables = <uint32_t*>self.memory.take(guide.lines // WORD * TABLE * sizeof(uint32_t))

    cdef void start(self) noexcept nogil:
        """A diagonal's demand includes the chance that it is never used, which is its factor."""
        cdef:
            int line
            double factor
        for line in range(self.guide.lines):
            factor = self.guide.factors[line]
            self.demand[line] = self.guide.loads[line] + (
                1 if factor == 0 else 0 if line < self.guide.width else factor
            )

    cdef void weigh_squares(self, int row, bint is_next) noexcept nogil:
        """Each of the row's open squares weighs 1 or more. The next row leaves the demand first."""
        cdef:
            double* shares = self.shares
            const double* columns = self.demand
            const double* sums = self.demand + self.guide.first_line(1, row)
            const double* differences = self.demand + self.guide.first_line(2, row)
            double part = 1 / self.guide.weigh_row(row, shares), scale
            double last_chance = LAST_CHANCE * part, least = LEAST_DEMAND
            uint32_t* weights = self.weights
            ssize_t column, width = self.guide.width
            int family
        if is_next:
            for family in range(FAMILIES):
                self.guide.add_shares(self.demand, family, row, shares, -part)
        for column in range(width):
            shares[column] /= (
                (fabs(columns[column]) + shares[column] * last_chance + least)
                * sums[column] * differences[column]
            )
        scale = ROW_WEIGHT / max(total_of(shares, width), LEAST_FACTOR * LEAST_FACTOR)
        for column in range(width):
            weights[column] = <int32_t>(shares[column] * scale) + (shares[column] > 0)
        tabulate(self.tables, weights, width)

    cdef void weigh_lines(self) noexcept nogil:
        """A line weighs its term in the Bethe estimate of the completions' level, if it is free.

        The estimate's other terms are the levels of the rows' free weights.
        """
        cdef:
            int line
            double factor, worth, level
        for line in range(self.guide.lines):
            factor = self.guide.factors[line]
            worth = max(self.demand[line], LEAST_DEMAND) / factor if factor else 1
            level = log2(worth) - (0 if line < self.guide.width else M_LOG2E * (1 - 1 / worth))
            self.weights[line] = <int32_t>(level * (1 << LEVEL_BITS))
        tabulate(self.tables, self.weights, self.guide.lines)
