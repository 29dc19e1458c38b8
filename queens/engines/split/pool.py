"""The tiles that a count's threads share, and the memory that they may take.

A large tile outlasts a unit, so neighbouring units differ in their A's alone. The first thread to
need a tile loads it, and the others wait and then sum their own A's on the same copy.
"""

from __future__ import annotations

import time
from _thread import allocate_lock  # `threading` takes longer to import than a small count runs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable

    from queens.kernels.control import Stop
    from queens.kernels.split import Tile

PAUSE = 0.001  # seconds between looks, while a thread waits


class Entry:
    def __init__(self, name: Hashable, tile: Tile) -> None:
        self.name, self.tile = name, tile
        self.users = 1
        self.fits: bool | None = None  # until it is loaded


class TilePool:
    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._lock = allocate_lock()

    def acquire(
        self,
        name: Hashable,
        room: int,
        most: int,
        new_tile: Callable[[int], Tile],
        load: Callable[[Tile], bool],
        stop: Stop,
    ) -> Entry:
        """The named tile, loaded by this thread or another. Give it back with `release`.

        It has `room` for so many members, and waits while all the tiles would have over `most`.
        """
        while True:
            with self._lock:
                entry = next((entry for entry in self._entries if entry.name == name), None)
                if entry and entry.fits is not None:
                    entry.users += 1
                    return entry
                if not entry and (entry := self._admit(name, room, most, new_tile)):
                    break
            stop.poll()
            time.sleep(PAUSE)
        try:
            entry.fits = load(entry.tile)
        except BaseException:
            with self._lock:
                self._entries.remove(entry)
            raise
        return entry

    def release(self, entry: Entry) -> None:
        """The tile stays until another is needed."""
        with self._lock:
            entry.users -= 1

    def _admit(
        self, name: Hashable, room: int, most: int, new_tile: Callable[[int], Tile]
    ) -> Entry | None:
        """A new entry, in an idle tile's memory if that will do; None while memory is short."""
        spare = next((e.tile for e in self._entries if not e.users and e.tile.room >= room), None)
        self._entries = [entry for entry in self._entries if entry.users]
        held = sum(entry.tile.room for entry in self._entries)
        if not spare and held and held + room > most:
            return None
        self._entries.append(entry := Entry(name, spare or new_tile(room)))
        return entry
