"""The checker as a transformers model: DeBERTa for entailment, with one more embedding and one more head."""

from typing import Any

import torch
from torch import nn
from transformers import DebertaV2ForSequenceClassification, initialization

from nlg_recipes.checkpoint.checker_codec import MATCH_IDS, layout
from nlg_recipes.errors import NlgError

_LABELS = ("entailment", "neutral", "contradiction")  # for stated, missing and contradicted
_RARELY = -4.0  # the first logit of a token's being unsupported


class CheckerModel(DebertaV2ForSequenceClassification):
    trained_whole = ("match_embeddings", "classifier", "support_head")  # beside an adapter
    _keys_to_ignore_on_load_missing = ("match_embeddings", "support_head")  # an entailment model has neither

    def __init__(self, config: Any) -> None:
        is_v3 = config.model_type == "deberta-v2" and getattr(config, "share_att_key", False)
        has_convolution = getattr(config, "conv_kernel_size", 0)
        if not is_v3 or has_convolution or not set(_LABELS) <= set(config.label2id or ()):
            wanted = f"a DeBERTa-v3 with the labels {', '.join(_LABELS)}"
            raise NlgError(f"a checker starts from {wanted}, and {config.name_or_path} is none")
        super().__init__(config)
        self.match_embeddings = nn.Embedding(MATCH_IDS, config.hidden_size)
        self.support_head = nn.Linear(config.hidden_size, 1)
        self.verdict_order = [config.label2id[label] for label in _LABELS]
        self.farthest = self.deberta.encoder.max_relative_positions
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        if module is self._modules.get("match_embeddings"):
            initialization.zeros_(module.weight)  # so that training starts from the entailment model's own answers
        elif module is self._modules.get("support_head"):
            initialization.normal_(module.weight, std=0.01)
            initialization.constant_(module.bias, _RARELY)
        else:
            super()._init_weights(module)

    def forward(
        self, input_ids: torch.Tensor, match_ids: torch.Tensor, segment_ids: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """Logits of the verdicts, of shape (clauses of all examples, 3), and of each token's being unsupported."""
        embeddings, encoder, buckets = self.deberta.embeddings, self.deberta.encoder, self.config.position_buckets
        visible, distances, reach, openings = layout(segment_ids, buckets, self.farthest)
        states = embeddings(inputs_embeds=embeddings.word_embeddings(input_ids) + self.match_embeddings(match_ids))
        # transformers takes distances that differ between examples only as (1, examples * heads, queries, keys).
        distances = distances.expand(-1, self.config.num_attention_heads, -1, -1).flatten(0, 1)[None]
        # Projecting only the distances that occur saves a fifth of a training step.
        table = encoder.get_rel_embedding()[buckets - reach : buckets + reach]
        for layer in encoder.layer:
            layer.attention.self.pos_ebd_size = reach
            states = layer(states, visible, relative_pos=distances, rel_embeddings=table)[0]
        verdicts = self.classifier(self.pooler(states[openings][:, None]))
        return verdicts[:, self.verdict_order], self.support_head(states)[..., 0]
