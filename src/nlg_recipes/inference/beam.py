"""Beam search over a batch, with or without constraints.

`generate` keeps every beam of every sentence alive until the longest ends. Here a hypothesis far
behind its sentence's best is dropped, and so is a finished sentence, which saves most of the work.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers.modeling_outputs import BaseModelOutput

from nlg_recipes.hub.encoding import Encoder

MARGIN = 5.0  # nats


class Constraint(Protocol):
    def start(self) -> Any: ...
    def options(self, state: Any) -> dict[int, float]: ...
    def advance(self, state: Any, token: int) -> Any: ...


class Hypothesis(NamedTuple):
    score: float  # the log-probability, less the constraint's cost
    log_probability: float
    tokens: tuple[int, ...]
    state: Any


class _Extension(NamedTuple):
    score: float
    log_probability: float
    token: int
    row: int


@torch.inference_mode()
def beam_search(
    model: Any,
    encoder: Encoder,
    sources: Sequence[list[int]],
    limits: Sequence[int],
    beams: int,
    constraints: Sequence[Constraint] | None = None,
    end_costs: Sequence[Callable[[tuple[int, ...]], float]] | None = None,
    margin: float = MARGIN,
    reward: float = 0.0,
) -> list[list[Hypothesis]]:
    """Each source's finished hypotheses, best first.

    Without constraints a hypothesis ends at its limit of tokens at the latest. It gains `reward` for
    each token, against the search's liking for short sentences, and pays its end cost to end.
    """
    steps = _Steps(model, encoder, sources)
    finished: list[list[Hypothesis]] = [[] for _ in sources]
    owners = list(range(len(sources)))  # each live hypothesis's sentence
    live = [Hypothesis(0.0, 0.0, (), constraints[owner].start() if constraints else None) for owner in owners]
    while live:
        log_probabilities = steps.log_probabilities()
        if constraints:
            options = [constraints[owner].options(h.state) for owner, h in zip(owners, live, strict=True)]
        else:
            likeliest = log_probabilities.topk(beams + 1).indices.tolist()
            options = []
            for owner, h, tokens in zip(owners, live, likeliest, strict=True):
                going_on = len(h.tokens) < limits[owner]
                options.append(dict.fromkeys(tokens if going_on else [encoder.end], -reward * len(h.tokens)))
                if end_costs and encoder.end in options[-1]:
                    options[-1][encoder.end] += end_costs[owner](h.tokens)
        survivors: list[tuple[int, int, Hypothesis]] = []
        for owner, extensions in _extend(owners, live, options, log_probabilities).items():
            done = finished[owner]
            seen: set[tuple[str, ...]] = set()
            floor = max([extensions[0].score, *(h.score for h in done)]) - margin
            if len(done) >= beams:
                floor = max(floor, sorted(h.score for h in done)[-beams])
            for score, log_probability, token, row in extensions:
                if score < floor or len(seen) == beams:
                    break
                tokens, state = live[row].tokens, live[row].state
                if token == encoder.end:
                    done.append(Hypothesis(score, log_probability, tokens, state))
                # Hypotheses that differ in case alone would crowd other orders out of the beam.
                elif (key := tuple(map(encoder.uncased, (*tokens, token)))) not in seen:
                    seen.add(key)
                    state = constraints[owner].advance(state, token) if constraints else None
                    survivors.append((owner, row, Hypothesis(score, log_probability, (*tokens, token), state)))
        owners, live = [owner for owner, _, _ in survivors], [h for _, _, h in survivors]
        steps.keep([row for _, row, _ in survivors], [h.tokens[-1] for h in live], owners)
    return [sorted(done, key=lambda h: -h.score) for done in finished]


def _extend(
    owners: list[int],
    live: list[Hypothesis],
    options: list[dict[int, float]],
    log_probabilities: torch.Tensor,
) -> dict[int, list[_Extension]]:
    """Each sentence's hypotheses with one more token, best first."""
    rows = [row for row, allowed in enumerate(options) for _ in allowed]
    columns = [token for allowed in options for token in allowed]
    values = log_probabilities[rows, columns].nan_to_num(-1e4, neginf=-1e4).tolist()
    extensions: dict[int, list[_Extension]] = {owner: [] for owner in owners}
    for row, token, value in zip(rows, columns, values, strict=True):
        total = live[row].log_probability + value
        extensions[owners[row]].append(_Extension(total - options[row][token], total, token, row))
    return {owner: sorted(found, reverse=True) for owner, found in extensions.items()}


class _Steps:
    """The decoder, one token at a time, with a row for each live hypothesis."""

    def __init__(self, model: Any, encoder: Encoder, sources: Sequence[list[int]]) -> None:
        self._model, self._device = model, model.device
        rows = [torch.tensor(ids) for ids in sources]
        ids = pad_sequence(rows, batch_first=True, padding_value=encoder.tokenizer.pad_token_id)
        self._mask = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True).to(self._device)
        encoded = model.get_encoder()(input_ids=ids.to(self._device), attention_mask=self._mask)
        self._encoded = encoded.last_hidden_state
        opening = [model.config.decoder_start_token_id, *encoder.prefix]
        self._tokens = torch.tensor([opening] * len(sources), device=self._device)
        self._owners = list(range(len(sources)))
        self._cache: Any = None

    def log_probabilities(self) -> torch.Tensor:
        output = self._model(
            encoder_outputs=BaseModelOutput(last_hidden_state=self._encoded),
            attention_mask=self._mask,
            decoder_input_ids=self._tokens,
            cache=self._cache,
            use_cache=True,
        )
        self._cache = output.cache
        return output.logits[:, -1].log_softmax(-1)

    def keep(self, rows: list[int], tokens: list[int], owners: list[int]) -> None:
        index = torch.tensor(rows, dtype=torch.long, device=self._device)
        self._tokens = torch.tensor(tokens, dtype=torch.long, device=self._device)[:, None]
        self._cache.self_attention_cache.reorder_cache(index)
        if owners != self._owners:  # the hypotheses of one sentence share its source
            self._cache.cross_attention_cache.reorder_cache(index)
            self._encoded, self._mask, self._owners = self._encoded[index], self._mask[index], owners
