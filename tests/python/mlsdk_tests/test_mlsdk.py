import copy
import json
import subprocess
import sys
from pathlib import Path

import crosslane
import mlsdk
import onnx
import pytest
import torch
from torch import nn


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(1)


def context_with(device, model, optimizer=None):
    context = mlsdk.Context(mlsdk.MNDevice(device))
    mlsdk.set_tensor_name_in_module(model, "model")
    for tensor in (*model.parameters(), *model.buffers()):
        context.register_param(tensor)
    if optimizer:
        mlsdk.set_buffer_name_in_optimizer(optimizer, "optimizer")
        context.register_optimizer_buffers(optimizer)
    return context


def training(model, optimizer):
    def step(inputs):
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(model(inputs["x"]), inputs["t"])
        loss.backward()
        optimizer.step()
        return {"loss": loss}

    return step


def batch():
    return {"x": torch.randn(6, 4, 8, 8), "t": torch.randint(3, (6,))}


def convolutional():
    layers = nn.Conv2d(4, 6, 3, 2, 1, groups=2, bias=False), nn.BatchNorm2d(6), nn.ReLU(True)
    return nn.Sequential(*layers, nn.MaxPool2d(2), nn.Flatten(), nn.Linear(24, 3))


def dense():
    return nn.Sequential(nn.Flatten(), nn.Linear(256, 32), nn.ReLU(), nn.Linear(32, 3))


def attentive():
    layer = nn.TransformerEncoderLayer(64, 2, 16, dropout=0, batch_first=True)
    return nn.Sequential(nn.Flatten(2), layer, nn.Flatten(), nn.Linear(256, 3))


SGD = mlsdk.MNCoreSGD, torch.optim.SGD, {"lr": 0.02, "momentum": 0.9, "dampening": 0.1}
ADAM = mlsdk.MNCoreAdam, torch.optim.Adam, {"lr": 0.01, "weight_decay": 0.1}
ADAMW = mlsdk.MNCoreAdamW, torch.optim.AdamW, {"lr": 0.01}


@pytest.mark.parametrize(
    ("device", "make", "optimizers", "tolerance"),
    [
        ("pfvm:cpu", dense, SGD, 0),
        ("pfvm:cpu", convolutional, SGD, 1e-5),
        ("pfvm:cpu", convolutional, ADAM, 1e-5),
        ("pfvm:cpu", convolutional, ADAMW, 1e-5),
        ("pfvm:cpu", attentive, SGD, 1e-5),
        ("emu2", convolutional, SGD, 2e-2),
        ("emu2", attentive, SGD, 2e-2),
    ],
)
def test_training_follows_eager_pytorch(tmp_path, device, make, optimizers, tolerance):
    ours, theirs, settings = optimizers
    model = make()
    twin = copy.deepcopy(model)
    pair = ours(model.parameters(), **settings), theirs(twin.parameters(), **settings)
    context = context_with(device, model, pair[0])
    step = context.compile(training(model, pair[0]), batch(), tmp_path / "a/b")
    torch.testing.assert_close(model.state_dict(), twin.state_dict(), rtol=0, atol=0)
    onnx.checker.check_model(tmp_path / "a/b/model.onnx")
    for _ in range(4):
        inputs = batch()
        expected = training(twin, pair[1])(inputs)["loss"].item()
        assert step(inputs)["loss"].item() == pytest.approx(expected, abs=tolerance)
        for optimizer in pair:
            optimizer.param_groups[0]["lr"] /= 2
    context.synchronize()
    torch.testing.assert_close(model.state_dict(), twin.state_dict(), rtol=0, atol=tolerance)


def test_a_reloaded_step_goes_on_training(tmp_path):
    first = convolutional()
    losses, inputs = [], batch()
    for model in (first, copy.deepcopy(first)):
        optimizer = mlsdk.MNCoreAdam(model.parameters())
        context = context_with("emu2", model, optimizer)
        if model is first:
            step = context.compile(training(model, optimizer), inputs, tmp_path)
        else:
            step = context.load_codegen_dir(tmp_path)
        losses.append([step(inputs)["loss"].item() for _ in range(3)])
    assert losses[0] == losses[1]
    assert losses[0][2] < losses[0][0]


@pytest.mark.parametrize(
    ("device", "float_dtype", "small", "kept"),
    [
        ("pfvm:cpu", "mixed", 2**-20, True),
        ("emu2", "float", 2**-20, True),
        # A float would keep this one, but a block shares the exponent of its largest element.
        ("emu2", "float", 2**-40, False),
        ("mncore2:auto", "mixed", 2**-4, True),
        ("emu2", "mixed", 2**-20, False),
    ],
)
def test_products_have_the_boards_precision(tmp_path, device, float_dtype, small, kept):
    inputs = {"a": torch.tensor([[1, small, small, small] * 4]), "b": torch.eye(16)}
    product = mlsdk.Context(mlsdk.MNDevice(device)).compile(
        lambda x: {"c": x["a"] @ x["b"]}, inputs, tmp_path, options={"float_dtype": float_dtype}
    )
    assert product(inputs)["c"].cpu().tolist() == [([1] + [small * kept] * 3) * 4]


def test_halves_have_nine_bits_of_fraction(tmp_path):
    inputs = {"x": torch.tensor([2.0**-9, 2.0**-11, 2.0**20])}
    increment = mlsdk.Context(mlsdk.MNDevice("emu2")).compile(
        lambda x: {"y": x["x"] + 1}, inputs, tmp_path, options={"float_dtype": "half"}
    )
    assert increment(inputs)["y"].cpu().tolist() == [1 + 2**-9, 1, 2**20]


UNREGISTERED = torch.zeros(2)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda x: x if x.sum() > 0 else -x, "_local_scalar_dense"),
        (lambda x: x.nonzero(), "nonzero"),
        (lambda x: x[x > 0], "index"),
        (lambda x: torch.tensor(x.numpy()), "numpy"),
        (lambda x: UNREGISTERED.add_(x[0, 0]), "not registered"),
        (lambda x: torch.conv_transpose1d(x, x), "transposed convolution"),
    ],
)
def test_what_cannot_be_captured_is_named(tmp_path, function, message):
    context = mlsdk.Context(mlsdk.MNDevice("emu2"))
    with pytest.raises(mlsdk.CaptureError, match=message):
        context.compile(lambda x: {"y": function(x["x"])}, {"x": torch.ones(2, 2, 2)}, tmp_path)
    assert not UNREGISTERED.any()


def test_shapes_are_fixed_and_calls_are_traced(tmp_path):
    context = mlsdk.Context(mlsdk.MNDevice("emu2"))
    with mlsdk.trace_scope(tmp_path / "trace"):
        add = context.compile_automap(
            lambda a, *, b: [a + b["c"]],
            [torch.ones(2)],
            {"b": {"c": torch.ones(2)}},
            tmp_path / "f",
        )
        assert add(torch.ones(2), b={"c": torch.arange(2.0)})[0].cpu().tolist() == [1, 2]
    events = json.loads((tmp_path / "trace").read_text())["traceEvents"]
    assert [each["name"] for each in events] == ["compile f", "f"]
    with pytest.raises(ValueError, match=r"shape \(2,\), but is .* \(3,\)"):
        add(torch.ones(3), b={"c": torch.ones(2)})


def test_the_vendors_launcher_finds_this_python(tmp_path):
    folder = tmp_path / "a b/sdk/examples"
    folder.mkdir(parents=True)
    (folder / "exec_with_env.sh").touch()
    subprocess.run([sys.executable, "-m", "mlsdk", folder], check=True)
    script = '. "$0/../../build/codegen_pythonpath.sh"; python3 -c "import mlsdk"'
    assert subprocess.run(["sh", "-c", script, folder], check=False).returncode == 0


def test_kernels_take_pytorchs_tensors():
    twice = crosslane.compile("__global__ void k(float *p) { p[threadIdx.x] *= 2; }").k[1, 2]
    tensor = torch.ones(2)
    twice(tensor)
    with crosslane.check():
        twice(tensor)
    assert tensor.tolist() == [4, 4]
    with pytest.raises(crosslane.ArgumentError, match="not an array of bfloat16"):
        twice(tensor.bfloat16())


def test_the_first_format_loads_and_a_later_one_is_refused(tmp_path):
    context = mlsdk.Context(mlsdk.MNDevice("emu2"))
    stored = Path(__file__).parents[2] / "formats/version1"
    result = context.load_codegen_dir(stored)({"x": torch.tensor([[1.0, 2], [3, 4]])})
    assert result["y"].cpu().tolist() == [[8, 11], [16, 23]]
    later = (stored / "model.onnx").read_bytes().replace(b'"format": 1', b'"format": 2')
    (tmp_path / "model.onnx").write_bytes(later)
    with pytest.raises(ValueError, match="needs a newer Crosslane"):
        context.load_codegen_dir(tmp_path)


def test_a_copy_of_a_scheduler_and_its_optimizer_goes_on_alone():
    weight = nn.Parameter(torch.ones(2))
    optimizer = mlsdk.MNCoreAdam([weight], lr=0.5)
    halving = torch.optim.lr_scheduler.StepLR(optimizer, 1, gamma=0.5)
    twin = copy.deepcopy(mlsdk.MNCoreLRScheduler(halving))
    own = twin.optimizer.param_groups[0]["params"][0]
    own.grad = torch.ones(2)
    twin.optimizer.step()
    assert own.tolist() == pytest.approx([0.5, 0.5])
    assert weight.tolist() == [1, 1]
