"""Remakes the ONNX files beside this script, with both of PyTorch's exporters."""

from pathlib import Path

import onnx
import torch
from torch import nn
from torch.nn import functional as F

FOLDER = Path(__file__).parent


class Dense(nn.Module):
    """Fits Halite II's classic features and plans."""

    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(
            nn.BatchNorm1d(60), nn.Linear(60, 10), nn.LayerNorm(10), nn.ReLU(), nn.Dropout(0.5)
        )
        self.block = nn.Sequential(nn.Linear(10, 17, bias=False), nn.GELU(), nn.Linear(17, 10))
        self.policy = nn.Linear(10, 3)
        self.value = nn.Linear(10, 1)

    def forward(self, rows):
        hidden = self.body(rows)
        hidden = hidden + self.block(hidden)
        return self.policy(hidden), torch.tanh(self.value(hidden)).squeeze(-1)


class Activations(nn.Module):
    def __init__(self):
        super().__init__()
        self.each = nn.ModuleList([
            nn.LeakyReLU(0.1), nn.PReLU(6), nn.ELU(0.7), nn.SELU(), nn.CELU(0.5), nn.SiLU(), nn.Mish(),
            nn.GELU("tanh"), nn.Sigmoid(), nn.LogSigmoid(), nn.Softplus(), nn.Softsign(), nn.ReLU6(),
            nn.Hardtanh(), nn.Hardsigmoid(), nn.Hardswish(), nn.GLU(), nn.LogSoftmax(1),
        ])  # fmt: skip

    def forward(self, rows):
        masked = rows.masked_fill(rows < -1, -1e9)
        rms = rows * rows.pow(2).mean(1, keepdim=True).add(1e-6).rsqrt()
        others = [rms, F.normalize(rows), rows.abs().log1p(), torch.maximum(rows, -rows.flip(1))]
        return masked.softmax(1), torch.cat([each(rows * 3) for each in self.each] + others, 1)


class Board(nn.Module):
    """Takes a torus of any size, and gives logits for each square."""

    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(
            nn.Conv2d(3, 4, 3, padding=1, padding_mode="circular"), nn.BatchNorm2d(4), nn.ReLU()
        )
        self.block = nn.Sequential(
            nn.Conv2d(4, 4, 3, padding=2, dilation=2, padding_mode="circular", bias=False),
            nn.GroupNorm(2, 4),
        )
        self.gate = nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Conv2d(4, 4, 1), nn.Sigmoid())
        self.policy = nn.Conv2d(4, 5, 1)
        self.value = nn.Linear(4, 1)

    def forward(self, planes):
        hidden = self.stem(planes)
        hidden = F.relu(hidden + self.block(hidden) * self.gate(hidden))
        return self.policy(hidden).permute(0, 2, 3, 1), self.value(hidden.amax((2, 3)))


class Window(nn.Module):
    """Takes flat rows, and is exported for a fixed number of them."""

    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(
            nn.Conv2d(2, 4, (3, 2), padding=(1, 0), groups=2),
            nn.InstanceNorm2d(4, affine=True),
            nn.Conv2d(4, 3, 3, padding=1, padding_mode="reflect"),
            nn.MaxPool2d(2, stride=1, padding=1),
            nn.Conv2d(3, 3, 3, stride=2, padding=1, padding_mode="replicate"),
            nn.AvgPool2d(2, padding=1),
            nn.Flatten(),
        )
        self.head = nn.Linear(3 * 3 * 2 + 2, 6)

    def forward(self, rows):
        planes = rows[:, :60].view(rows.size(0), 2, 6, 5)
        return self.head(torch.cat([self.body(planes), rows[:, 60:]], 1)).split([5, 1], 1)


def export(name, network, shape, free_axes):
    for key, values in network.state_dict().items():
        if values.is_floating_point():
            values.uniform_(0.5, 1.5) if key.endswith("running_var") else values.uniform_(-0.6, 0.6)
    for exporter in ("script", "dynamo"):
        path = FOLDER / f"{name}-{exporter}.onnx"
        if exporter == "dynamo":
            axes = {"dynamic_shapes": [dict.fromkeys(free_axes, torch.export.Dim.DYNAMIC)], "external_data": False}
        else:
            axes = {"dynamic_axes": {"features": free_axes}}
        names = {"input_names": ["features"], "output_names": ["logits", "value"]}
        torch.onnx.export(network.eval(), (torch.randn(shape),), path, dynamo=exporter == "dynamo", **names, **axes)
        drop_notes(path)


def drop_notes(path):
    """They hold stack traces, with the paths of the machine."""
    model = onnx.load(path)
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        part.ClearField("metadata_props")
        part.ClearField("doc_string")
    graph.ClearField("value_info")
    onnx.save(model, path)


torch.manual_seed(1)
export("dense", Dense(), (2, 60), [0])
export("activations", Activations(), (2, 6), [0])
export("board", Board(), (2, 3, 6, 7), [0, 2, 3])
export("window", Window(), (4, 62), [])
