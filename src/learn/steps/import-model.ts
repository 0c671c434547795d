import { InputError } from "../../core/errors.js";
import type { Space } from "../../core/learning.js";
import type { Signature } from "../../core/task.js";
import { blamingFile } from "../../io/files.js";
import { knownGame } from "../../loader/games.js";
import type { GraphNode } from "../../network/graph/call.js";
import type { Graph } from "../../network/graph/graph.js";
import { type Shape, sizeOf } from "../../network/graph/tensor.js";
import { makeImportedDocument } from "../../network/model-document.js";
import { modelText } from "../../network/model-file.js";
import { checkFit, parseSignature } from "../../network/signature.js";
import { MODEL } from "../../outputs/kinds.js";
import { type ForceOption, Outputs } from "../../outputs/outputs.js";
import { forOneRow, type OneRowGraph } from "../export/one-row.js";
import { type StepOptions, subjectOf } from "./subject.js";

export interface ModelImportOptions extends Omit<StepOptions, "seed">, Partial<Space>, ForceOption {
  /** An ONNX file. */
  readonly from: string;
  readonly out: string;
  /** Features and actions of your own, in place of one of the game's spaces. */
  readonly signature?: Signature;
}

export interface ModelImportReport {
  readonly out: string;
  readonly bytes: number;
  /** Null if neither the options nor the file say what the model is for. */
  readonly signature: Signature | null;
  /** Of one row. A length that may vary is null. */
  readonly shape: readonly (number | null)[];
  readonly outputs: readonly string[];
}

/** Turns ONNX into a model file. */
export async function importModel(options: ModelImportOptions): Promise<ModelImportReport> {
  const { from, out, force } = options;
  const asked = await askedSignature(options);
  // Only here, since the other steps would pay for loading protobufjs.
  const { readOnnx } = await import("../export/read-onnx.js");
  const { graph: exported, batch, metadata, dataFiles } = await readOnnx(from);
  const inputs = [from, ...dataFiles, ...(options.task === undefined ? [] : [options.task])];
  const output = await new Outputs({ force, bots: [], inputs }).claim(out, MODEL);
  const [text, signature] = blamingFile(from, (): [string, Signature | null] => {
    const oneRow = forOneRow(exported, batch);
    if (!asked && !(metadata.has("features") && metadata.has("actions")))
      return [modelText(makeImportedDocument(oneRow.graph, null)), null];
    const policy = policyOutput(oneRow, asked);
    const found = parseSignature({
      features: {
        ...asked?.features,
        name: metadata.get("features") ?? asked?.features.name,
        width: rowWidth(exported),
      },
      actions: {
        name: metadata.get("actions") ?? asked?.actions.name,
        count: sizeOf(oneRow.shapes.get(policy) ?? []),
      },
    });
    if (asked) checkFit("the network", found, asked);
    return [
      modelText(makeImportedDocument({ ...oneRow.graph, logits: beforeSoftmax(exported, policy) }, found)),
      found,
    ];
  });
  output.write(text);
  return { out, bytes: Buffer.byteLength(text), signature, shape: exported.shape, outputs: exported.outputs };
}

async function askedSignature(options: ModelImportOptions): Promise<Signature | null> {
  const { signature, task, preset, actions, listLength } = options;
  knownGame(options.game);
  if (task !== undefined && (signature ?? preset ?? actions ?? listLength) !== undefined)
    throw new InputError("--task names the features and actions, so leave out the other options that do");
  if (signature) return parseSignature(signature);
  if ((task ?? preset ?? actions ?? listLength) === undefined) return null;
  return parseSignature((await subjectOf(options)).task);
}

function rowWidth({ shape }: Graph): number {
  if (shape.includes(null))
    throw new InputError("its input may have any size, but named features have one width");
  return sizeOf(shape as Shape);
}

/** By its name, or else the first with a value for each action. */
function policyOutput({ graph: { outputs }, shapes }: OneRowGraph, asked: Signature | null): string {
  const fits = (name: string): boolean => {
    const size = sizeOf(shapes.get(name) ?? []);
    return asked ? size === asked.actions.count : size > 1;
  };
  return (
    outputs.find((name: string): boolean => /^(logits|policy)$/i.test(name)) ??
    outputs.find(fits) ??
    outputs[0]
  );
}

/** Masks apply to logits, and a network may end in probabilities. */
function beforeSoftmax({ nodes }: Graph, output: string): string {
  const last = nodes.find(({ outputs }: GraphNode): boolean => outputs.includes(output));
  return last?.operator === "Softmax" ? last.inputs[0] : output;
}
