import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import fc from "fast-check";
import * as ort from "onnxruntime-web";
import { expect, test } from "vitest";
import { Random } from "../../src/core/random.js";
import { makeOnnx } from "../../src/learn/export/onnx.js";
import { inferenceFor } from "../../src/network/kernels.js";
import { densePolicy, loadModel } from "../../src/network/load-model.js";
import { makeModelDocument } from "../../src/network/model-document.js";
import { readModel, writeModel } from "../../src/network/model-file.js";
import { runWithin } from "../../src/runtime/interrupt.js";
import { busyModel, folder, noise, signatureOf } from "./support.js";

const WASM = { backend: "wasm" } as const;

test("both backends give the same bits for any shape and number of rows", () => {
  const size = fc.integer({ min: 1, max: 70 });
  const shapes = fc.tuple(size, fc.array(size, { maxLength: 3 }), fc.integer({ min: 1, max: 32 }));
  const property = fc.property(shapes, fc.nat(300), ([width, hidden, count], rows) => {
    const model = busyModel(width, hidden, count, rows);
    const features = noise(rows * width, new Random(rows));
    const bits = (logits: Float32Array) => Buffer.from(logits.buffer).toString("hex");
    expect(bits(inferenceFor(model, WASM).infer(features))).toBe(
      bits(inferenceFor(model, { backend: "ts" }).infer(features)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("masks hold, up to the 32nd action", () => {
  const model = busyModel(2, [4], 32);
  const policy = densePolicy(model);
  const turn = { backend: "verify" } as const;
  const features = new Float32Array(4);
  expect([...policy.best(turn, features, [2 ** 31, 4])]).toEqual([31, 2]);
  const chances = policy.probabilities(turn, features, [2 ** 31 + 1, 4]);
  expect(chances[0] + chances[31]).toBeCloseTo(1, 6);
  expect(chances.filter((chance) => chance > 0)).toHaveLength(3);
  expect(() => policy.best(turn, features, [0, 1])).toThrow("allows no action");
  expect(() => policy.best(turn, new Float32Array(3))).toThrow("not rows of 2");
});

test("an interrupted call and another model leave a policy's answers alone", () => {
  const [model, other] = [busyModel(8, [64, 64], 3), busyModel(8, [64, 64], 3, 2)];
  const features = noise(8 * 200, new Random(1));
  const before = densePolicy(model).probabilities(WASM, features);
  const hasEnded = runWithin(5, () => {
    for (;;) densePolicy(model).best(WASM, noise(8 * 50, new Random(2)));
  });
  expect(hasEnded).toBe(false);
  expect(densePolicy(other).probabilities(WASM, features)).not.toEqual(before);
  expect(densePolicy(model).probabilities(WASM, features)).toEqual(before);
});

test("a misfit is refused by name", () => {
  const model = busyModel(2, [], 3);
  expect(() => loadModel(makeModelDocument(model), signatureOf(5, 3))).toThrow(
    /"toy" \(2 wide\).*"toy" \(5 wide\)/,
  );
  const needed = { ...model, actions: { name: "targets", count: 3 } };
  expect(() => loadModel(makeModelDocument(model), needed)).toThrow(/"picks".*"targets"/);
});

test("a 60-256-256-3 model's file is under 1 MB and reads back the same", () => {
  const path = join(folder(), "model.json");
  const model = busyModel(60, [256, 256], 3);
  writeModel(path, model);
  expect(statSync(path).size).toBeLessThan(1e6);
  writeFileSync(path, `\uFEFF${readFileSync(path, "utf8").replaceAll("\n", "\r\n")}`);
  expect(readModel(path)).toEqual(model);
});

test.each([
  [{ version: 4 }, "is a model file of version 4, which is newer"],
  [{ format: "other" }, "not a Halyard model"],
  [{ features: null }, "features: expected a name"],
  [{ hidden: [5] }, "layers.0.weights: expected 10 numbers"],
  [{ hidden: [4096, 4096] }, "hidden: 2-4096-4096-3 has more than the limit"],
  [{ layers: [null, null] }, "layers.0.weights"],
  [{ mean: "//////////8=" }, "mean: holds a number that is not finite"],
])("a model file with %j is refused", (change, message) => {
  const path = join(folder(), "model.json");
  writeModel(path, busyModel(2, [4], 3));
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...change }));
  expect(() => readModel(path)).toThrow(`${path}: ${message}`);
});

test("what a bot imports brings no schema library, files or trainer", async () => {
  const entryPoints = ["src/network/index.ts"];
  const options = { bundle: true, platform: "node", metafile: true, write: false, outdir: "unused" } as const;
  const { metafile } = await build({ entryPoints, absWorkingDir: process.cwd(), ...options });
  expect(
    Object.keys(metafile.inputs).filter((path) => /valibot|referee|training|dataset/.test(path)),
  ).toEqual([]);
});

test.each([[[]], [[256, 256]]])("onnxruntime agrees with the export of hidden layers %j", async (hidden) => {
  ort.env.wasm.numThreads = 1;
  const model = busyModel(60, hidden, 3);
  const features = noise(60 * 7, new Random(1));
  const session = await ort.InferenceSession.create(makeOnnx(model));
  const { probabilities } = await session.run({ features: new ort.Tensor(features, [7, 60]) });
  expect(probabilities.dims).toEqual([7, 3]);
  for (const [index, chance] of densePolicy(model).probabilities(WASM, features).entries())
    expect(probabilities.data[index]).toBeCloseTo(chance, 5);
});
