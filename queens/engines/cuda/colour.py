"""One colour of a tile: its members, and the visit of a batch of probes to them."""

from __future__ import annotations

from queens.engines.cuda import layout
from queens.engines.cuda.launcher import Launcher
from queens.engines.cuda.lists import Array, Lists, OpenRows, Sets
from queens.engines.split.shape import chance_of_fit

DENSE_FROM = 3  # fitting pairs, between one probe and one leaf
PAIRED_UP_TO = 2 / 3  # of a quarter's lines; so few of a fuller one's probes reach a leaf
PROCESSOR_SHARED_BYTES = 220_000  # for all the blocks that it holds at once


def is_dense(probe_queens: int, member_queens: int, width: float) -> bool:
    """Returns whether so many pairs fit that counting them beats visiting them."""
    return layout.LEAF * chance_of_fit(probe_queens, member_queens, width) >= DENSE_FROM


def is_paired(queens: int, width: int, shared_bytes: int) -> bool:
    """Returns whether the probes are looked up two rows at a time."""
    most = min(PROCESSOR_SHARED_BYTES // layout.RESIDENT, shared_bytes) - layout.QUEUE_BYTES
    return queens <= PAIRED_UP_TO * width and layout.table_bytes(queens, width, True) <= most


class Colour:
    def __init__(
        self,
        launcher: Launcher,
        board: OpenRows,
        member_sets: tuple[Sets, Sets],
        member_strides: tuple[int, int],
        probe_columns: Sets,
        probe_stride: int,
        room: int,
        filling: bool,
    ) -> None:
        """Lists the members. The strides turn the numbers of a pair's sets into its table cell.

        The choice of kernels depends on the class alone, so a small piece tests what a large uses.
        """
        self._launcher, self._board, self._room, self._filling = launcher, board, room, filling
        self._columns, self._stride = probe_columns, probe_stride
        queens, width = probe_columns.size, len(probe_columns.lines)
        self._dense = filling and is_dense(queens, member_sets[0].size, max(len(board) / 2, 2))
        self._paired = is_paired(queens, width, launcher.card.shared_bytes)
        self._table_bytes = layout.table_bytes(queens, width, self._paired)
        self.members = members = Lists(launcher, board, *member_sets, room)
        if self._dense:
            members.write(len(members.rows) * len(members.columns), 32, member_strides)
        else:
            members.write(1, 1, member_strides)
            members.sieve()
        members.slice()

    def visit(self, a_sets: Sets, table: Array, total: Array) -> int:
        """Fills the table, or adds its cells to the total. Returns the probes' bytes."""
        launcher, members, arrays = self._launcher, self.members, self._launcher.card.arrays
        probes = Lists(launcher, self._board, a_sets, self._columns, self._room)
        probes.write(
            len(a_sets), 1 if self._dense else layout.LEAF, (0, self._stride), self._paired
        )
        tables = probes.quarter, a_sets.masks, len(self._columns.lines), int(self._paired)
        leaves = members.leaves, members.slices, members.cells
        pairs = probes.codes, probes.cells, len(table) // len(a_sets), table
        if self._dense:
            blocks, lists = len(a_sets) * members.leaves, (len(self._columns), *probes.spans())
            launcher.run(
                "fill_densely",
                None,
                blocks * bool(probes.leaves),
                self._table_bytes,
                *tables,
                *leaves,
                *lists,
                *pairs,
            )
            return probes.bytes_needed
        probes.slice()
        first_leaves = arrays.zeros(len(a_sets) + 1, arrays.uint32)
        first_leaves[1:] = (probes.group_ends // layout.LEAF).astype(arrays.uint32)
        stretches = layout.rounded_up(
            int((first_leaves[1:] - first_leaves[:-1]).max()), layout.STRETCH
        )
        launcher.run(
            "visit_sparsely",
            self._filling,
            len(a_sets) * stretches * layout.rounded_up(members.leaves, layout.BRANCH),
            layout.QUEUE_BYTES + self._table_bytes,
            *tables,
            *leaves,
            members.common,
            *(stretches, first_leaves, probes.slices),
            *pairs,
            *(int(self._filling), total),
        )
        return probes.bytes_needed
