"""The shortcuts of a training step give what the libraries give."""

import copy

import pytest
import torch
from peft import LoraConfig, get_peft_model
from transformers import DataCollatorForSeq2Seq, M2M100Config, M2M100ForConditionalGeneration

from nlg_recipes.checkpoint.subword_codec import SubwordCodec
from nlg_recipes.checkpoint.weights import load_base
from nlg_recipes.machine import best_dtype
from nlg_recipes.training.lora import add_adapter, fuse_adapter
from nlg_recipes.training.loss import SampledSoftmaxLoss


@pytest.fixture(params=["tiny_bart", "tiny_t5"])
def step(request):
    torch.manual_seed(0)
    base, tokenizer = load_base(str(request.getfixturevalue(request.param)), None, torch.float32, dropout=0.0)
    model, codec = add_adapter(base, 4, 8), SubwordCodec(tokenizer)
    for name, parameter in model.named_parameters():
        if "lora_B" in name:
            parameter.data.normal_(std=0.1)
    texts = ["owls hoot", "the ferry left at dawn"]
    rows = [{"input_ids": s, "labels": t} for s, t in zip(codec.sources(texts), codec.targets(texts), strict=True)]
    return model, DataCollatorForSeq2Seq(tokenizer, model)(rows)


def gradients(model, loss):
    model.zero_grad()
    loss.backward()
    return loss.item(), {name: p.grad.clone() for name, p in model.named_parameters() if p.requires_grad}


def test_the_fused_adapter_has_pefts_gradients(step):
    model, batch = step
    fused = copy.deepcopy(model)
    fuse_adapter(fused)
    torch.testing.assert_close(gradients(fused, fused(**batch).loss), gradients(model, model(**batch).loss))


def test_a_sample_of_the_whole_vocabulary_is_the_exact_loss(step):
    model, batch = step
    loss = SampledSoftmaxLoss(torch.zeros(model.config.vocab_size), 2 * model.config.vocab_size)
    ours, exact = gradients(model, loss(model, model, batch)), gradients(model, model(**batch).loss)
    torch.testing.assert_close(ours, exact, atol=1e-5, rtol=1e-4)


def test_a_small_sample_estimates_it(step):
    model, batch = step
    loss = SampledSoftmaxLoss(torch.zeros(model.config.vocab_size), 1024)
    assert loss(model, model, batch).item() == pytest.approx(model(**batch).loss.item(), abs=0.1)


@pytest.mark.skipif(not torch.cpu.get_capabilities().get("avx2"), reason="int8 needs AVX2")
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_int8_layers_give_nearly_the_exact_gradients(dtype):
    if dtype not in (torch.float32, best_dtype("cpu")):
        pytest.skip("this CPU does not compute in bf16")
    torch.manual_seed(0)
    layers = torch.nn.Sequential(torch.nn.Linear(64, 96), torch.nn.GELU(), torch.nn.Linear(96, 64))
    model = get_peft_model(layers, LoraConfig(r=4, target_modules=["0", "2"], init_lora_weights=False))
    fused, rows = copy.deepcopy(model), torch.randn(30, 64)
    rows[0], rows[1] = 0, -rows[1].abs()
    for name, weights in fused.named_parameters():
        weights.data = weights.data if "lora" in name else weights.data.to(dtype)
    fuse_adapter(fused, int8=True)
    (loss, ours), (exact_loss, exact) = (gradients(net, net(rows).float().square().sum()) for net in (fused, model))
    assert loss != exact_loss and loss == pytest.approx(exact_loss, rel=0.01)
    assert all((ours[name] - exact[name]).norm() < 0.03 * exact[name].norm() for name in exact)


def test_the_sampled_loss_serves_a_model_that_shifts_its_labels_itself():
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 16}
    both = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
    model = M2M100ForConditionalGeneration(M2M100Config(vocab_size=50, d_model=16, **both)).eval()
    batch = {"input_ids": torch.tensor([[5, 6, 2], [7, 8, 2]]), "labels": torch.tensor([[9, 8, 2], [2, -100, -100]])}
    torch.testing.assert_close(SampledSoftmaxLoss(torch.zeros(50), 100)(model, model, batch), model(**batch).loss)
