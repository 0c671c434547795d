import { InputError } from "../../core/errors.js";
import type { Plan } from "./plan.js";
import { axisOf, isConstant, type Shape, type Tensor } from "./tensor.js";

/** With ONNX's operators, attributes and meaning. An input that is left out has an empty name. */
export interface GraphNode {
  readonly operator: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly attributes: Readonly<Record<string, number | string | Shape>>;
}

/** Adds a node's work to the plan, and returns its outputs. */
export type Operator = (call: Call, plan: Plan) => Tensor | Tensor[];

export type Operators = Readonly<Record<string, Operator>>;

/** A node with the values of its inputs. */
export class Call {
  readonly node: GraphNode;
  /** An optional input that is left out is undefined. */
  readonly inputs: readonly (Tensor | undefined)[];
  readonly operatorSet: number;

  constructor(node: GraphNode, inputs: readonly (Tensor | undefined)[], operatorSet: number) {
    this.node = node;
    this.inputs = inputs;
    this.operatorSet = operatorSet;
  }

  get first(): Tensor {
    return this.input(0);
  }

  get all(): Tensor[] {
    return this.inputs.map((_: unknown, index: number): Tensor => this.input(index));
  }

  input(index: number): Tensor {
    const tensor = this.inputs[index];
    if (tensor === undefined) throw new InputError(`input ${index + 1} is missing`);
    return tensor;
  }

  number(name: string, usual: number): number {
    return Number(this.node.attributes[name] ?? usual);
  }

  /** The first of the `known` values is the default. */
  option<Value extends string | number>(name: string, ...known: readonly Value[]): Value {
    const value = (this.node.attributes[name] ?? known[0]) as Value;
    if (!known.includes(value)) throw new InputError(`${name} = ${value} is not supported`);
    return value;
  }

  /** An attribute, or else the constant input that later operator sets have in its place. */
  list(name: string, index: number = -1): number[] | undefined {
    const [attribute, tensor] = [this.node.attributes[name], this.inputs[index]];
    if (attribute !== undefined) return [attribute].flat().map(Number);
    if (tensor && !isConstant(tensor))
      throw new InputError(`its ${name} must not depend on the input's values`);
    return tensor && [...tensor.cells];
  }

  neededList(name: string, index?: number): number[] {
    const list = this.list(name, index);
    if (list === undefined) throw new InputError(`has no ${name}`);
    return list;
  }

  /** Of the first input. */
  axis(usual: number): number {
    return axisOf(this.number("axis", usual), this.first.shape.length);
  }

  axes(index: number, rank: number = this.first.shape.length): number[] | undefined {
    return this.list("axes", index)?.map((axis: number): number => axisOf(axis, rank));
  }
}
