import { InputError } from "../core/errors.js";
import type { Signature } from "../core/task.js";

export type { Signature };

/** A mask of allowed actions is one 32-bit word, with bit 0 for action 0. */
const MAX_ACTIONS = 32;
/** For the features and for each hidden layer. */
export const MAX_WIDTH = 4096;

export function allActions(count: number): number {
  return 2 ** count - 1;
}

export function isAllowed(mask: number, action: number): boolean {
  return ((mask >>> action) & 1) === 1;
}

export function isCount(value: unknown, limit: number): value is number {
  return Number.isInteger(value) && (value as number) >= 1 && (value as number) <= limit;
}

/** Checked without a schema library, which would end up in every packed bot. */
export function parseSignature(document: unknown): Signature {
  const { features, actions } = (document ?? {}) as Partial<Signature>;
  if (typeof features?.name !== "string" || !isCount(features.width, MAX_WIDTH))
    throw new InputError(`features: expected a name and a width from 1 to ${MAX_WIDTH}`);
  if (typeof actions?.name !== "string" || !isCount(actions.count, MAX_ACTIONS))
    throw new InputError(`actions: expected a name and a count from 1 to ${MAX_ACTIONS}`);
  const { name, width, perAction } = features;
  if (perAction !== undefined && !isCount(perAction, (width - 1) / actions.count))
    throw new InputError("features: perAction columns for every action must leave at least one to share");
  return {
    features: { name, width, ...(perAction && { perAction }) },
    actions: { name: actions.name, count: actions.count },
  };
}

/** Refuses a misfit by name. `subject` starts the message: "the model". */
export function checkFit(subject: string, found: Signature, needed: Signature): void {
  for (const describe of [describeFeatures, describeActions]) {
    if (describe(found) !== describe(needed))
      throw new InputError(`${subject} has the ${describe(found)}, but the ${describe(needed)} are needed`);
  }
}

function describeFeatures({ features }: Signature): string {
  const blocks = features.perAction ? `, with ${features.perAction} for each action` : "";
  return `features ${JSON.stringify(features.name)} (${features.width} wide${blocks})`;
}

function describeActions({ actions }: Signature): string {
  return `actions ${JSON.stringify(actions.name)} (${actions.count} of them)`;
}
