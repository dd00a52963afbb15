# The settings of "Pre-training Language Models for Surface Realization". Not run at full size.
# The paper does not state its schedule, dropout or beam: these are the defaults of transformers and BART.
model: facebook/bart-large
lora_rank: 0
dropout: null
precision: fp32

input_format: indexed
max_source_length: 1024
constrained: false
beams: 4

optim: adamw_torch
learning_rate: 1e-5
warmup_steps: 0
batch_tokens: 0
per_device_train_batch_size: 4
sampled_softmax: 0
save_steps: 5000
max_dev_samples: null
