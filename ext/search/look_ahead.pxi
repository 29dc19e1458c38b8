# Narrows the choice of a vector of nodes, by what their later rows still have open.

from libc.stdint cimport uint32_t

from vector cimport each_both, each_down, each_if_missed, each_less_one, each_splat, each_up, vec

cdef enum:
    FULL_LOOK_AHEAD = 6  # rows; from farther off, it costs more than it prunes
    FORCING_ROWS = 3  # in which a lone open square is taken as a queen


cdef struct Nodes:  # one vector of a level, with the same fields
    vec free, left, right, open, label
    uint32_t alive  # the mask of those that can go on


cdef struct Shape:  # constants, from each set of which the compiler makes one loop
    int size  # of an element
    bint wraps
    int rows  # to look ahead; on a torus it need not be constant
    bint is_far  # the last row is farther off than those


cdef inline vec either_way(vec squares, int columns, int size) noexcept nogil:
    return each_up(squares, columns, size) | each_down(squares, columns, size)


cdef inline vec rotated_up(vec squares, int columns, int n) noexcept nogil:
    """`rotated` for a vector of 4-byte elements, and 1 to n - 1 columns."""
    return ((squares << columns) | (squares >> (n - columns))) & each_splat(whole_row(n), 4)


cdef inline vec unattacked(Nodes nodes, int ahead, int size) noexcept nogil:
    return nodes.free & ~(each_up(nodes.left, ahead, size) | each_down(nodes.right, ahead, size))


cdef inline vec on_urgent(vec squares, vec urgent, int size) noexcept nogil:
    """The squares on the `urgent` lines, which no later row can fill; all if there are none."""
    return (squares & urgent) | each_if_missed(urgent, urgent, squares, size)


cdef inline vec narrow(
    Nodes* nodes, const vec* allowed, vec allowed_below, vec knighted, int last, Shape shape
) noexcept nogil:
    """Narrows `nodes.open`. Returns zero for the nodes that must leave some row empty.

    A later row's lone open square must hold a queen, so what attacks it is dropped; and a free
    column that no later row can take must be taken now. `allowed` starts at their row; from far
    off, it ends with the board's last, which is `last` ahead. `knighted` is of the next row.
    """
    cdef:
        int ahead, size = shape.size
        vec later, lone, all_open = nodes.open, urgent = nodes.free
    for ahead in range(1, shape.rows + 1):
        later = unattacked(nodes[0], ahead, size) & allowed[ahead]
        if ahead == 1:
            all_open = later = later & ~knighted
        else:
            all_open = each_both(all_open, later, size)
        urgent &= ~later
        if ahead <= FORCING_ROWS and not shape.is_far:
            lone = each_if_missed(later, each_less_one(later, size), later, size)
            nodes.open &= ~(lone | either_way(lone, ahead, size))
    if shape.is_far:
        later = unattacked(nodes[0], last, size) & allowed[shape.rows + 1]
        all_open, urgent = each_both(all_open, later, size), nodes.free & ~allowed_below
    if shape.rows:
        nodes.open = on_urgent(nodes.open, urgent, size)
    return each_both(all_open, nodes.open, size)


cdef inline vec on_only(vec squares, vec urgent) noexcept nogil:
    """`on_urgent`, but none if two lines are urgent, since one queen cannot fill both."""
    return each_if_missed(urgent, each_less_one(urgent, 4), on_urgent(squares, urgent, 4), 4)


cdef inline vec narrow_on_torus(
    Nodes* nodes, const uint32_t* allowed, int rows, int n
) noexcept nogil:
    """`narrow`, with all the later `rows` or none. Here every diagonal must be filled too."""
    cdef:
        vec later, all_open = nodes.open, whole = each_splat(whole_row(n), 4)
        # The lines without a queen, and those of them that no later row so far can fill.
        vec left = whole & ~nodes.left, right = whole & ~nodes.right
        vec urgent = nodes.free, urgent_left = left, urgent_right = right
        int ahead
    if not rows:
        return all_open
    for ahead in range(1, rows + 1):
        left, right = rotated_up(left, 1, n), rotated_up(right, n - 1, n)
        later = nodes.free & left & right & each_splat(allowed[ahead], 4)
        all_open = each_both(all_open, later, 4)
        urgent &= ~later
        urgent_left = rotated_up(urgent_left, 1, n) & ~later
        urgent_right = rotated_up(urgent_right, n - 1, n) & ~later
    nodes.open = on_only(nodes.open, urgent)
    nodes.open = on_only(nodes.open, rotated_up(urgent_left, n - rows, n))
    nodes.open = on_only(nodes.open, rotated_up(urgent_right, rows, n))
    return each_both(all_open, nodes.open, 4)
