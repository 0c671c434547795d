import { InputError, messageOf } from "../../core/errors.js";
import { ARITHMETIC } from "./arithmetic.js";
import { Call, type GraphNode, type Operators } from "./call.js";
import { LAYERS } from "./layers.js";
import { MOVES } from "./moves.js";
import { Plan } from "./plan.js";
import { reshape, type Shape, type Tensor } from "./tensor.js";

/** Its `floats` are little-endian f32 in base64. */
export type GraphConstant = { readonly name: string; readonly shape: Shape } & (
  | { readonly floats: string }
  | { readonly integers: readonly number[] }
);

/** An imported network, as its model file holds it. */
export interface Graph {
  /** `pack` knows by this word that a bot needs the code in this folder. */
  readonly onnxOperatorSet: number;
  readonly input: string;
  /** Of one row, so without the batch's axis. A length that may vary is null. */
  readonly shape: readonly (number | null)[];
  readonly outputs: readonly string[];
  /** The value by which actions are chosen, which need not be an output. */
  readonly logits: string;
  /** Each comes after those that it reads. */
  readonly nodes: readonly GraphNode[];
  readonly constants: readonly GraphConstant[];
}

/** Where a run has a value. */
export interface Port {
  readonly start: number;
  readonly shape: Shape;
}

export interface PlannedGraph {
  readonly plan: Plan;
  readonly input: Port;
  /** The outputs and the logits. */
  readonly results: ReadonlyMap<string, Port>;
}

const OPERATORS: Operators = { ...MOVES, ...ARITHMETIC, ...LAYERS };

export function checkOperators(nodes: readonly GraphNode[]): void {
  const names = new Set(nodes.map(({ operator }: GraphNode): string => operator));
  const unknown = [...names].filter((name: string): boolean => !Object.hasOwn(OPERATORS, name));
  if (unknown.length > 0)
    throw new InputError(`unsupported operator${unknown.length > 1 ? "s" : ""}: ${unknown.join(", ")}`);
}

/** `shape` starts with the batch's axis. */
export function planGraph(graph: Graph, shape: Shape): PlannedGraph {
  checkOperators(graph.nodes);
  const plan = new Plan();
  const [start, input] = plan.allocate(shape);
  const values = new Map(graph.constants.map((constant) => [constant.name, decodeConstant(constant)]));
  values.set(graph.input, input);
  const named = (name: string): Tensor => {
    const value = values.get(name);
    if (value === undefined) throw new InputError(`nothing gives the value ${JSON.stringify(name)}`);
    return value;
  };
  for (const node of graph.nodes) {
    try {
      const inputs = node.inputs.map((name: string) => (name === "" ? undefined : named(name)));
      const outputs = [OPERATORS[node.operator](new Call(node, inputs, graph.onnxOperatorSet), plan)].flat();
      for (const [index, output] of outputs.entries()) values.set(node.outputs[index], output);
    } catch (error) {
      const place = `${node.operator} that gives ${JSON.stringify(node.outputs[0])}`;
      throw new InputError(`the ${place}: ${messageOf(error)}`, { cause: error });
    }
  }
  const results = [...graph.outputs, graph.logits].map((name: string): [string, Port] => [
    name,
    { start: plan.startOf(named(name)), shape: named(name).shape },
  ]);
  return { plan, input: { start, shape }, results: new Map(results) };
}

function decodeConstant(constant: GraphConstant): Tensor {
  const isInteger = "integers" in constant;
  const cells = new Float64Array(
    isInteger
      ? constant.integers
      : new Float32Array(new Uint8Array(Buffer.from(constant.floats, "base64")).buffer),
  );
  const name = JSON.stringify(constant.name);
  for (let index = 0; index < cells.length; index++)
    if (Number.isNaN(cells[index])) throw new InputError(`the constant ${name} holds NaN`);
  return reshape({ shape: [cells.length], cells, isInteger }, constant.shape);
}
