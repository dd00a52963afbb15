"""The keys and values of a batch being decoded.

The hypotheses of a source share one store, where a mask says which slots belong to whom, so nothing
is copied when the beam changes. They share the source's own keys and values too.
"""

import torch
from torch.nn.functional import pad, scaled_dot_product_attention

_STEPS = 8


class Stores:
    def __init__(self, memories: list[torch.Tensor], mask: torch.Tensor, scale: float | None = None) -> None:
        """Each layer's memory is (2, sources, heads, tokens, width / heads), and `mask` (sources, 1, 1, tokens)."""
        self._memories, self._source_mask, self._scale = memories, mask, scale
        self._held = list(range(len(mask)))  # the sources that have a place here
        self._stores = [memory[:, :, :, :0] for memory in memories]
        self._filled = torch.zeros(len(mask), dtype=torch.long)
        self._ancestry = torch.zeros(len(mask), 0, dtype=torch.bool)  # the slots of each row's own tokens
        self._positions = torch.zeros(len(mask), 0, dtype=torch.long)  # of the token in each slot
        self.position = -1

    def advance(self, rows: list[int], owners: list[int]) -> torch.Tensor | None:
        """Give each row its source's place, a seat there and a new slot. If places are given up, returns the others."""
        live = list(dict.fromkeys(owners))
        kept = self._drop_all_but(live) if 4 * len(live) <= 3 * len(self._held) else None
        self.position += 1
        self.places = torch.searchsorted(torch.tensor(self._held), torch.tensor(owners))
        self.seats = torch.arange(len(rows)) - torch.searchsorted(self.places, self.places)
        self._width = int(self.seats.max()) + 1
        self._ancestry = self._ancestry[rows]
        if int((self._filled[self.places] + self.seats).max()) >= self._ancestry.shape[1]:
            self._make_room()
        self._slots = self._filled[self.places] + self.seats
        self._filled += torch.bincount(self.places, minlength=len(self._held))
        self._used = int(self._slots.max()) + 1
        self._ancestry[torch.arange(len(rows)), self._slots] = True
        self._positions[self.places, self._slots] = self.position
        return kept

    def own_mask(self) -> torch.Tensor:
        """(sources, 1, seats, slots): what each hypothesis has written."""
        mask = self.spread(self._ancestry[:, : self._used])[:, None]
        mask[..., 0] = True  # an empty seat must attend to something
        return mask

    def distances(self) -> torch.Tensor:
        """(sources, slots): how many steps ago each slot was filled."""
        return self.position - self._positions[:, : self._used]

    def attend_to_own(self, layer: int, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """`inputs` has each row's query, key and value, side by side."""
        store = self._stores[layer]
        inputs = inputs.view(len(inputs), 3, store.shape[2], -1)
        store[:, self.places, :, self._slots] = inputs[:, 1:]
        return self._attend(inputs[:, 0], store[:, :, :, : self._used], mask)

    def attend_to_source(self, layer: int, queries: torch.Tensor) -> torch.Tensor:
        memory = self._memories[layer]
        return self._attend(queries.view(len(queries), memory.shape[2], -1), memory, self._source_mask)

    def spread(self, rows: torch.Tensor) -> torch.Tensor:
        """(rows, ...) to (sources, seats, ...), with zeros in the empty seats."""
        seated = rows.new_zeros(len(self._held), self._width, *rows.shape[1:])
        seated[self.places, self.seats] = rows
        return seated

    def _attend(self, queries: torch.Tensor, store: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        seated = self.spread(queries).transpose(1, 2)
        read = scaled_dot_product_attention(seated, store[0], store[1], mask, scale=self._scale)
        return read[self.places, :, self.seats].flatten(1)

    def _make_room(self) -> None:
        """Keep only the slots that a live hypothesis descends from, with room for some steps more."""
        alive = self.spread(self._ancestry).any(1)
        self._filled = alive.sum(1)
        kept, more = (~alive).argsort(stable=True)[:, : int(self._filled.max())], max(16, _STEPS * self._width)
        self._ancestry = pad(self._ancestry.gather(1, kept[self.places]), (0, more))
        self._positions = pad(self._positions.gather(1, kept), (0, more))
        for layer, store in enumerate(self._stores):
            index = kept[None, :, None, :, None].expand(*store.shape[:3], -1, store.shape[4])
            self._stores[layer] = pad(store.gather(3, index), (0, 0, 0, more))

    def _drop_all_but(self, live: list[int]) -> torch.Tensor:
        kept = torch.searchsorted(torch.tensor(self._held), torch.tensor(live))
        self._held, self._filled, self._source_mask = live, self._filled[kept], self._source_mask[kept]
        self._positions = self._positions[kept]
        self._stores = [store.index_select(1, kept) for store in self._stores]
        self._memories = [memory.index_select(1, kept) for memory in self._memories]
        return kept
