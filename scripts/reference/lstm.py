"""Writes what PyTorch computes for a bidirectional LSTM of two layers, for src/nn/lstm.ts to be held to.

    python scripts/reference/lstm.py      test/fixtures/lstm.safetensors
"""

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

FIXTURE = Path(__file__).resolve().parents[2] / "test" / "fixtures" / "lstm.safetensors"
LENGTHS = torch.tensor([4, 7, 1])
WIDTH, HIDDEN, LAYERS = 5, 3, 2

torch.manual_seed(1)
lstm = torch.nn.LSTM(WIDTH, HIDDEN, LAYERS, bidirectional=True)
# The padding holds numbers too, which must reach no result.
x = (2 * torch.randn(len(LENGTHS), max(LENGTHS), WIDTH)).requires_grad_()
packed, _ = lstm(pack_padded_sequence(x, LENGTHS, batch_first=True, enforce_sorted=False))
output, _ = pad_packed_sequence(packed, batch_first=True)
probe = torch.randn(output.shape)
(output * probe).sum().backward()

present = (torch.arange(max(LENGTHS)) < LENGTHS[:, None]).float()
tensors = {"x": x, "gradient.x": x.grad, "present": present, "probe": probe, "output": output}
for layer in range(LAYERS):
    for direction, suffix in (("forward", ""), ("backward", "_reverse")):
        ih, hh, bias, second_bias = (
            getattr(lstm, f"{name}_l{layer}{suffix}") for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        # PyTorch's two biases act as their sum, and its matrices are [outputs, inputs].
        for name, value, gradient in (
            ("input.matrix", ih.T, ih.grad.T),
            ("input.bias", bias + second_bias, bias.grad),
            ("recurrent", hh.T, hh.grad.T),
        ):
            tensors[f"layers.{layer}.{direction}.{name}"] = value
            tensors[f"gradient.layers.{layer}.{direction}.{name}"] = gradient
save_file({name: value.detach().contiguous() for name, value in tensors.items()}, FIXTURE)
