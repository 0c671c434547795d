import { InputError } from "../../core/errors.js";
import { Random } from "../../core/random.js";
import type { GraphNode } from "../../network/graph/call.js";
import { type Graph, type GraphConstant, type PlannedGraph, planGraph } from "../../network/graph/graph.js";
import { openPlanned } from "../../network/graph/run-graph.js";
import { type Shape, sizeOf } from "../../network/graph/tensor.js";
import type { ModelOutputs } from "../../network/policy.js";

/** Stands in for each length that may vary. It halves evenly five times. */
const TRIAL_LENGTH = 32;

export interface OneRowGraph {
  readonly graph: Graph;
  /** Of each output, for one row. */
  readonly shapes: ReadonlyMap<string, Shape>;
}

/**
 * A model runs on one row at a time. This fits a graph to that, and checks on random rows that it then gives
 * what it gives for a batch.
 */
export function forOneRow(exported: Graph, batch: number | null): OneRowGraph {
  const shape = exported.shape.map((length: number | null): number => length ?? TRIAL_LENGTH);
  const rows = batch ?? 2;
  const whole = planGraph(exported, [rows, ...shape]);
  const graph = batch === null || batch === 1 ? exported : withoutBatchSize(exported, batch);
  let single: PlannedGraph;
  try {
    single = planGraph(graph, [1, ...shape]);
  } catch (cause) {
    throw new InputError(`works only on ${rows} rows at once; export it with an example of one row`, {
      cause,
    });
  }
  const random = new Random(1);
  const features = new Float32Array(rows * sizeOf(shape)).map((): number => random.between(0, 1));
  const [together, apart] = [whole, single].map(
    (planned: PlannedGraph): ModelOutputs => openPlanned(planned)({ backend: "wasm" }).infer(features),
  );
  for (const name of graph.outputs) {
    const isSame = apart[name].every((value: number, index: number) =>
      Object.is(value + 0, together[name][index] + 0),
    );
    if (!isSame || apart[name].length !== together[name].length)
      throw new InputError(
        `its output ${JSON.stringify(name)} mixes the rows of a batch; was it exported after .eval()?`,
      );
  }
  const shapes = [...single.results].map(([name, port]): [string, Shape] => [name, port.shape]);
  return { graph, shapes: new Map(shapes) };
}

/** An export for a fixed number of rows spells that number in the shapes that it asks for. */
function withoutBatchSize(graph: Graph, batch: number): Graph {
  const constants = new Map(graph.constants.map((constant: GraphConstant) => [constant.name, constant]));
  const nodes = graph.nodes.map((node: GraphNode): GraphNode => {
    const target = constants.get(node.inputs[1]);
    if (!["Reshape", "Expand"].includes(node.operator) || !target || !("integers" in target)) return node;
    const [first, ...rest] = target.integers;
    if (first % batch !== 0) return node;
    const name = `${target.name}/one-row`;
    constants.set(name, { ...target, name, integers: [first / batch, ...rest] });
    return { ...node, inputs: node.inputs.with(1, name) };
  });
  return { ...graph, nodes, constants: [...constants.values()] };
}
