import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import * as ort from "onnxruntime-web";
import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random.js";
import { makeOnnx } from "../../src/learn/export/onnx.js";
import { encodeOnnx } from "../../src/learn/export/onnx-schema.js";
import { importModel, type ModelImportOptions } from "../../src/learn/index.js";
import { loadModel } from "../../src/network/index.js";
import { densePolicy } from "../../src/network/load-model.js";
import { readModel } from "../../src/network/model-file.js";
import { busyModel, folder, noise, signatureOf } from "./support.js";

/** It fails unless both backends give the same bits. */
const BOTH = { backend: "verify" } as const;
ort.env.wasm.numThreads = 1;

const fixture = (name: string) => readFileSync(join(import.meta.dirname, "onnx", `${name}.onnx`));
const sizeOf = (shape: number[]) => shape.reduce((product, length) => product * length, 1);

async function imported(onnx: Uint8Array, options: Partial<ModelImportOptions> = {}, place = folder()) {
  const [from, out] = [join(place, "net.onnx"), join(place, "model.json")];
  writeFileSync(from, onnx);
  await importModel({ game: "halite2", from, out, ...options });
  return JSON.parse(readFileSync(out, "utf8"));
}

async function expectAgreement(onnx: Uint8Array, shapes: number[][]) {
  const model = loadModel(await imported(onnx));
  const session = await ort.InferenceSession.create(onnx, { logSeverityLevel: 3 });
  for (const shape of shapes) {
    const features = noise(sizeOf(shape), new Random(shape[0])).map((value) => 2 * value);
    const expected = await session.run({ features: new ort.Tensor(features, shape) });
    const outputs = model.run(BOTH, features, shape.slice(1));
    expect(Object.keys(outputs)).toEqual(session.outputNames);
    for (const [name, values] of Object.entries(outputs)) {
      expect(values.length).toBe(expected[name].size);
      const errors = values.map((value, index) => Math.abs(value - (expected[name].data[index] as number)));
      expect(errors.reduce((worst, error) => Math.max(worst, error))).toBeLessThan(1e-4);
    }
  }
  await session.release();
}

type Node = [operator: string, inputs: string[], attributes?: Record<string, number | string | number[]>];

/** Node `n` gives the value `vn`, and the last one is the output. */
function graphOf(
  shape: (number | string)[],
  nodes: Node[],
  constants: object[] = [],
  more = {},
  version = 19,
) {
  const axes = shape.map((size) => (typeof size === "string" ? { name: size } : { size }));
  const attribute = (name: string, value: number | string | number[]) => {
    if (typeof value === "string") return { name, text: value };
    if (Array.isArray(value)) return { name, integers: value };
    return Number.isInteger(value) ? { name, integer: value } : { name, float: value };
  };
  const graph = {
    name: "test",
    inputs: [{ name: "features", type: { tensor: { element: 1, shape: { axes } } } }],
    outputs: [{ name: `v${nodes.length - 1}` }],
    constants,
    nodes: nodes.map(([operator, inputs, attributes = {}], index) => ({
      operator,
      inputs,
      outputs: [`v${index}`],
      attributes: Object.entries(attributes).map(([name, value]) => {
        const made = attribute(name, value);
        return { ...made, type: { float: 1, integer: 2, text: 3, integers: 7 }[Object.keys(made)[1]] };
      }),
    })),
    ...more,
  };
  return encodeOnnx({ irVersion: 9, operatorSets: [{ version }], graph });
}

const floats = (name: string, sizes: number[], values = noise(sizeOf(sizes), new Random(sizes.length))) => ({
  name,
  sizes,
  element: 1,
  floats: [...values],
});
const integers = (name: string, ...values: number[]) => ({
  name,
  sizes: [values.length],
  element: 7,
  integers: values,
});

describe.each(["script", "dynamo"])("onnxruntime agrees on PyTorch's %s export of", (exporter) => {
  test.each([
    [
      "dense",
      [
        [1, 60],
        [37, 60],
      ],
    ],
    ["activations", [[50, 6]]],
    [
      "board",
      [
        [3, 3, 6, 7],
        [1, 3, 20, 25],
        [2, 3, 6, 7],
      ],
    ],
    ["window", [[4, 62]]],
  ])("%s", (name, shapes) => expectAgreement(fixture(`${name}-${exporter}`), shapes));
});

test.each<[string, Node[], object[], number?]>([
  [
    "attention",
    [
      ["Transpose", ["features"], { perm: [0, 2, 1] }],
      ["MatMul", ["features", "v0"]],
      ["Softmax", ["v1"]],
    ],
    [],
  ],
  [
    "arithmetic on lengths",
    [
      ["Shape", ["features"], { start: 1 }],
      ["ReduceProd", ["v0"]],
      ["Neg", ["v1"]],
      ["Mod", ["v2", "m"]],
      ["Size", ["m"]],
      ["Add", ["v3", "v4"]],
      ["Cast", ["v5"], { to: 1 }],
      ["ReduceProd", ["features", "a"]],
      ["Mul", ["v7", "v6"]],
    ],
    [integers("m", 5), integers("a", 1)],
  ],
  [
    "the newer normalisations",
    [
      ["GroupNormalization", ["features", "s", "s"], { num_groups: 3 }],
      ["RMSNormalization", ["v0", "w"]],
    ],
    [floats("s", [3]), floats("w", [4])],
    23,
  ],
  ["a product with a vector", [["MatMul", ["features", "w"]]], [floats("w", [4])]],
  [
    "a scaled Gemm",
    [
      ["Flatten", ["features"]],
      ["Gemm", ["v0", "w", "b"], { alpha: 0.5, beta: 1.5 }],
    ],
    [floats("w", [12, 20]), floats("b", [1, 20])],
  ],
  [
    "an old softmax",
    [
      ["Softmax", ["features"], { axis: 1 }],
      ["Unsqueeze", ["v0"], { axes: [-1, 1] }],
      ["ReduceMin", ["v1"], { axes: [2], keepdims: 0 }],
    ],
    [],
    11,
  ],
  [
    "same padding",
    [
      ["Conv", ["features", "w"], { auto_pad: "SAME_LOWER" }],
      ["AveragePool", ["v0"], { kernel_shape: [3], auto_pad: "SAME_UPPER", strides: [2] }],
    ],
    [floats("w", [2, 3, 2])],
  ],
  [
    "tiles and padding",
    [
      ["Tile", ["features", "r"]],
      ["Pad", ["v0", "p", "c"]],
      ["GlobalMaxPool", ["v1"]],
    ],
    [integers("r", 1, 2, 3), integers("p", 0, 1, -2, 0, 0, 1), floats("c", [])],
  ],
  [
    "logic",
    [
      ["GreaterOrEqual", ["features", "w"]],
      ["LessOrEqual", ["features", "u"]],
      ["Greater", ["features", "u"]],
      ["And", ["v0", "v1"]],
      ["Not", ["v0"]],
      ["And", ["v4", "v2"]],
      ["Or", ["v3", "v5"]],
      ["Cast", ["v6"], { to: 1 }],
    ],
    [floats("w", [4]), floats("u", [3, 1])],
  ],
])("onnxruntime agrees on %s", (_, nodes, constants, version) =>
  expectAgreement(graphOf(["rows", 3, 4], nodes, constants, {}, version), [[5, 3, 4]]),
);

test("a wrapped convolution is the plain sum, for any sizes", async () => {
  const upTo = (max: number) => fc.integer({ min: 1, max });
  const sizes = fc.tuple(upTo(9), upTo(20), upTo(11), upTo(11), fc.nat(2));
  const property = fc.asyncProperty(sizes, async ([channels, filters, height, width, reach]) => {
    const [taps, random] = [2 * reach + 1, new Random(filters)];
    const [weights, biases] = [noise(filters * channels * taps * taps, random), noise(filters, random)];
    const planes = noise(channels * height * width, random).map((value) => Math.max(value, 0));
    const onnx = graphOf(
      [1, channels, height, width],
      [
        ["Pad", ["features", "pads"], { mode: "wrap" }],
        ["Conv", ["v0", "w", "b"]],
      ],
      [
        integers("pads", 0, 0, reach, reach, 0, 0, reach, reach),
        floats("w", [filters, channels, taps, taps], weights),
        floats("b", [filters], biases),
      ],
    );
    const { v1: found } = loadModel(await imported(onnx)).run(BOTH, planes);
    expect(found).toHaveLength(filters * height * width);
    const errors = found.map((value, index) => {
      const [filter, y, x] = [
        Math.floor(index / width / height),
        Math.floor(index / width) % height,
        index % width,
      ];
      let [sum, at] = [biases[filter], filter * channels * taps * taps];
      for (let channel = 0; channel < channels; channel++)
        for (let dy = -reach; dy <= reach; dy++)
          for (let dx = -reach; dx <= reach; dx++)
            sum +=
              weights[at++] *
              planes[
                (channel * height + ((y + dy + 2 * height) % height)) * width + ((x + dx + 2 * width) % width)
              ];
      return Math.abs(value - sum);
    });
    expect(Math.max(...errors)).toBeLessThan(1e-4);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test("a model that was exported comes back with its signature and its choices, compressed or not", async () => {
  const original = busyModel(7, [20, 9], 4);
  const document = await imported(makeOnnx(original));
  expect(await imported(gzipSync(makeOnnx(original)))).toEqual(document);
  const [features, masks] = [noise(7 * 3, new Random(1)), [15, 5, 8]];
  expect(loadModel(document, original).probabilities(BOTH, features, masks)).toEqual(
    densePolicy(original).probabilities(BOTH, features, masks),
  );
  expect(() => loadModel(document, signatureOf(7, 5))).toThrow(/4 of them.*5 of them/);
});

test("a network that ends in a softmax gives those probabilities, and masks apply", async () => {
  const model = loadModel(await imported(fixture("activations-dynamo"), { signature: signatureOf(6, 6) }));
  const features = Float32Array.of(0.1, 2, -3, 1, 0, 0.5);
  const { logits: softmax } = model.run(BOTH, features);
  for (const [action, chance] of model.probabilities(BOTH, features).entries())
    expect(chance).toBeCloseTo(softmax[action], 6);
  expect([...model.best(BOTH, features), ...model.best(BOTH, features, [0b111101])]).toEqual([1, 3]);
});

test("weights may be in a file beside the graph, and nowhere else", async () => {
  const place = folder();
  writeFileSync(join(place, "net.onnx.data"), Float32Array.of(9, 2, 3));
  const reading = (location: string, length: string) => {
    const external = Object.entries({ location, offset: "4", length }).map(([key, value]) => ({
      key,
      value,
    }));
    const onnx = graphOf(
      [1, 2],
      [["Mul", ["features", "w"]]],
      [{ name: "w", sizes: [2], element: 1, external }],
    );
    return imported(onnx, {}, place);
  };
  expect([...loadModel(await reading("net.onnx.data", "8")).run(BOTH, Float32Array.of(1, 10)).v0]).toEqual([
    2, 30,
  ]);
  await expect(reading("net.onnx.data", "12")).rejects.toThrow("net.onnx.data is too short");
  await expect(reading("lost.data", "8")).rejects.toThrow("lost.data: no such file");
  await expect(reading("../net.onnx.data", "8")).rejects.toThrow("not a file beside it");
});

test.each<[string, Uint8Array, Partial<ModelImportOptions>?]>([
  [
    "unsupported operators: LSTM, Resize",
    graphOf(
      [1, 2],
      [
        ["LSTM", ["features"]],
        ["Resize", ["v0"]],
      ],
    ),
  ],
  [
    'the MaxPool that gives "v0": ceil_mode = 1 is not supported',
    graphOf([1, 1, 4], [["MaxPool", ["features"], { kernel_shape: [2], ceil_mode: 1 }]]),
  ],
  [
    "rows of 2 values do not fit weights of [3,3]",
    graphOf([1, 2], [["MatMul", ["features", "w"]]], [floats("w", [3, 3])]),
  ],
  ["mixes the rows of a batch", graphOf(["rows", 2], [["Softmax", ["features"], { axis: 0 }]])],
  ["works only on 3 rows at once", graphOf([3, 2], [["Gemm", ["w", "features"]]], [floats("w", [3, 3])])],
  ["has no batch axis", graphOf([2], [["Relu", ["features"]]])],
  [
    'has 2 inputs ("board", "mask")',
    graphOf([1, 2], [["Relu", ["board"]]], [], { inputs: [{ name: "board" }, { name: "mask" }] }),
  ],
  [
    "export the network in float32",
    graphOf([1, 2], [["Mul", ["features", "w"]]], [{ name: "w", element: 10 }]),
  ],
  [
    'the constant "w" holds NaN',
    graphOf([1, 2], [["Mul", ["features", "w"]]], [floats("w", [1], Float32Array.of(NaN))]),
  ],
  ["more than the limit", graphOf([1, 2], [["Expand", ["features", "s"]]], [integers("s", 1e5, 1e5, 2)])],
  ["has operator set 9", graphOf([1, 2], [["Relu", ["features"]]], [], {}, 9)],
  ["is not an ONNX file, or not a whole one", fixture("dense-script").subarray(0, 3000)],
  ["is not an ONNX file", new Uint8Array(0)],
  ["export the network with torch.onnx.export", Buffer.from("PK\x03\x04")],
  [
    '(60 wide), but the features "halite2-tactical" (125 wide) are needed',
    fixture("dense-script"),
    { actions: "tactics" },
  ],
  [
    'has the features "toy" (60 wide), but the features "halite2-classic"',
    makeOnnx(busyModel(60, [], 3)),
    { actions: "plans" },
  ],
  ["may have any size", fixture("board-script"), { actions: "plans" }],
])("import says: %s", (message, onnx, options) => expect(imported(onnx, options)).rejects.toThrow(message));

test("a model says what it cannot do", async () => {
  const place = folder();
  const document = await imported(fixture("board-dynamo"), { game: "ants" }, place);
  const [model, planes] = [loadModel(document), new Float32Array(75)];
  expect(() => model.run(BOTH, planes)).toThrow("needs a shape of [3,any,any]");
  expect(() => model.run(BOTH, planes, [5, 5, 3])).toThrow("not [5,5,3]");
  expect(() => model.run(BOTH, planes, [3, 4, 5])).toThrow("75 features are not rows of 60");
  expect(() => model.best(BOTH, planes)).toThrow("records no actions");
  expect(() => loadModel(document, signatureOf(75, 5))).toThrow("without naming its features and actions");
  expect(() => loadModel({ ...document, graph: {} })).toThrow("model.json: graph: expected");
  expect(() => readModel(join(place, "model.json"))).toThrow("can play but not be trained");
});
