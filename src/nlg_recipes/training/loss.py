"""Cross-entropy with a sampled softmax. The full one is a quarter of a BART step."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

IGNORED = -100

# From the model in the wrapper of a distributed run, the same model without it, and a batch, to a scalar.
Loss = Callable[[Any, Any, dict[str, torch.Tensor]], torch.Tensor]


def count_labels(examples: Any, vocabulary_size: int) -> torch.Tensor:
    """How often each token is a label, as [vocabulary]."""
    counts = np.zeros(vocabulary_size, dtype=np.int64)
    for chunk in examples.data.column("labels").chunks:
        counts += np.bincount(chunk.flatten().to_numpy(), minlength=vocabulary_size)
    return torch.from_numpy(counts)


class SampledSoftmaxLoss:
    """Normalizes over the batch's tokens, the corpus's commonest, and a random draw that stands for the rest."""

    def __init__(self, token_counts: torch.Tensor, size: int) -> None:
        self._draws = size // 2
        self._common = token_counts.argsort(descending=True, stable=True)[: size - self._draws]

    def __call__(self, model: Any, plain_model: Any, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        """`model` is `plain_model` in whatever wrapper a distributed run has put around it."""
        head, labels = plain_model.get_output_embeddings(), batch["labels"]
        wanted = labels != IGNORED
        states = _decoder_states(model, head, batch).to(head.weight.dtype)  # [batch, target, hidden]

        exact = torch.zeros(len(head.weight), dtype=torch.bool, device=labels.device)
        for ids in (self._common.to(labels.device), labels[wanted], batch["input_ids"]):
            exact[ids] = True
        others = (~exact).nonzero()[:, 0]
        # As many as bring the total to a round number, since each new shape costs a CPU a new kernel.
        draws = self._draws + -(len(exact) - len(others) + self._draws) % 256
        drawn = others[torch.randperm(len(others))[:draws].to(labels.device)]
        columns = torch.cat([exact.nonzero()[:, 0], drawn])

        logits = (states.flatten(0, 1) @ head.weight[columns].T)[wanted.flatten()].float()
        for bias in (head.bias, getattr(plain_model, "final_logits_bias", None)):
            if bias is not None:
                logits = logits + bias.flatten()[columns]
        if len(drawn):
            logits[:, -len(drawn) :] += math.log(len(others) / len(drawn))
        return torch.nn.functional.cross_entropy(logits, (exact.cumsum(0) - 1)[labels[wanted]])


def _decoder_states(model: Any, head: Any, batch: dict[str, torch.Tensor]) -> torch.Tensor:
    """What the output layer is given. Taking it there serves any architecture, and the layer gets no rows."""
    inputs, taken = {name: ids for name, ids in batch.items() if name != "labels"}, []
    if "decoder_input_ids" not in inputs:
        # Some models, such as M2M100, shift their labels only inside `forward`, and then compute the full loss.
        config = getattr(model, "module", model).config
        shifted = torch.nn.functional.pad(batch["labels"][:, :-1], (1, 0), value=config.decoder_start_token_id)
        inputs["decoder_input_ids"] = shifted.masked_fill(shifted == IGNORED, config.pad_token_id)

    def take(_: Any, arguments: tuple[torch.Tensor]) -> torch.Tensor:
        taken.append(arguments[0])
        return arguments[0][:, :0]

    with head.register_forward_pre_hook(take):
        model(**inputs, use_cache=False)
    return taken[0]
