import { type Exports, kernels, PATCHES_PER_PASS } from "#wasm/network/graph";
import { type BackendChoice, selectBackend, separately } from "../../backend/select-backend.js";
import { InputError } from "../../core/errors.js";
import type { ModelOutputs, Runner } from "../policy.js";
import { checkOperators, type Graph, type PlannedGraph, planGraph } from "./graph.js";
import { type Shape, sizeOf } from "./tensor.js";

/** Each shape has a memory of its own, and one process may play on boards of every size. */
const MAX_KEPT_SHAPES = 8;

export type Opened = (choice: BackendChoice) => GraphInference;

/** A call writes all the scratch that it reads, so seats can share an instance. */
class GraphInference {
  private readonly planned: PlannedGraph;
  private readonly core: Exports;

  constructor(planned: PlannedGraph, core: Exports) {
    const { floatCount, indexCount, maxDepth, constants, tables } = planned.plan;
    core.reserveFloats(floatCount, PATCHES_PER_PASS, maxDepth);
    core.reserveIndices(indexCount);
    for (const [start, values] of constants) core.floats.set(values, start);
    for (const [start, table] of tables) core.indices.set(table, start);
    this.planned = planned;
    this.core = core;
  }

  /** The outputs and the logits, by name. */
  infer(features: Float32Array): ModelOutputs {
    const { core } = this;
    const { floats } = core;
    const { plan, input, results } = this.planned;
    const width = sizeOf(input.shape);
    const rows = features.length / width;
    const outputs = [...results].map(([name, { start, shape }]) => {
      const size = sizeOf(shape);
      return { name, start, size, values: new Float32Array(rows * size) };
    });
    for (let row = 0; row < rows; row++) {
      floats.set(features.subarray(row * width, (row + 1) * width), input.start);
      for (const step of plan.steps) step(core);
      for (const { start, size, values } of outputs)
        values.set(floats.subarray(start, start + size), row * size);
    }
    return Object.fromEntries(outputs.map(({ name, values }) => [name, values]));
  }
}

export function openPlanned(planned: PlannedGraph): Opened {
  const [module, facade] = [separately(kernels), GraphInference.bind(null, planned)];
  return (choice: BackendChoice): GraphInference => selectBackend(module, choice, facade);
}

/** A bot reaches this folder only through this call, which `pack` leaves out of one without an imported model. */
export function runGraph(graph: Graph): Runner {
  if (![graph?.shape, graph?.outputs, graph?.nodes, graph?.constants].every(Array.isArray))
    throw new InputError("graph: expected a shape, outputs, nodes and constants");
  checkOperators(graph.nodes);
  const kept: Map<string, Opened> = new Map();
  const open = (shape: Shape): Opened => {
    const opened = kept.get(`${shape}`) ?? openPlanned(planGraph(graph, [1, ...shape]));
    // Last in the map is the latest used.
    kept.delete(`${shape}`);
    if (kept.size === MAX_KEPT_SHAPES) kept.delete([...kept.keys()][0]);
    kept.set(`${shape}`, opened);
    return opened;
  };
  // Planning now refuses a damaged file before the game, and spares the first turn.
  if (!graph.shape.includes(null)) open(graph.shape as Shape);
  return {
    shape: graph.shape,
    outputs: graph.outputs,
    logits: graph.logits,
    infer: (choice, features, shape) => open(shape)(choice).infer(features),
  };
}
