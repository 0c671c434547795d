import { existsSync } from "node:fs";
import * as v from "valibot";
import { InputError } from "../../core/errors.js";
import { checkShape, finiteNumber } from "../../io/check-shape.js";
import { blamingFile, readText } from "../../io/files.js";
import { makeModelDocument, parseModel } from "../../network/model-document.js";
import { checkFormat, decodeFloats, encodeFloats } from "../../network/stored-values.js";
import type { RunIdentity } from "../training/checkpoint.js";
import type { Learner } from "../training/learner.js";
import type { UpdateReport } from "./curve.js";
import type { Version } from "./players.js";
import type { Trainer } from "./trainer.js";

const VERSION = 1;
const MAX_BYTES: number = 400 * 2 ** 20;
const NETWORKS = ["policy", "value"] as const;

/** A run between two updates. */
export interface Progress {
  readonly trainer: Trainer;
  /** The version before the last update, which plays the next one's games. */
  playing: Version;
  readonly curve: UpdateReport[];
}

interface StoredNetwork {
  readonly model: unknown;
  readonly playing: unknown;
  readonly steps: number;
  readonly moments: string;
}

interface Stored extends Record<(typeof NETWORKS)[number], StoredNetwork> {
  readonly run: RunIdentity;
  readonly valueScale: number;
  readonly curve: UpdateReport[];
}

const network: v.GenericSchema<StoredNetwork> = v.object({
  model: v.unknown(),
  playing: v.unknown(),
  steps: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
  moments: v.string(),
});

const report: v.GenericSchema<UpdateReport> = v.object({
  ...v.entriesFromList(["update", "steps", "rows"], finiteNumber),
  against: v.array(
    v.object({
      opponent: v.string(),
      ...v.entriesFromList(["players", "games", "ended"], finiteNumber),
      score: v.nullable(finiteNumber),
      reward: finiteNumber,
    }),
  ),
  ...v.entriesFromList(["entropy", "kl", "clipped", "explainedVariance"], finiteNumber),
  anchorKl: v.nullable(finiteNumber),
});

const schema: v.GenericSchema<Stored> = v.object({
  run: v.record(v.string(), v.unknown()),
  valueScale: finiteNumber,
  curve: v.array(report),
  policy: network,
  value: network,
});

export function checkpointText(run: RunIdentity, { trainer, playing, curve }: Progress): string {
  const [policy, value] = NETWORKS.map(
    (name): StoredNetwork => ({
      model: makeModelDocument(trainer.version[name]),
      playing: makeModelDocument(playing[name]),
      steps: trainer[name].steps,
      moments: encodeFloats(trainer[name].moments),
    }),
  );
  const stored: Stored = { run, valueScale: playing.valueScale, curve, policy, value };
  return JSON.stringify({ format: "halyard-ppo", version: VERSION, ...stored });
}

/** Null if there is no such file yet, or only one that the output rule lets it replace. */
export function readProgress(
  path: string,
  run: RunIdentity,
  train: (version: Version) => Trainer,
): Progress | null {
  if (!existsSync(path)) return null;
  const text = readText(path, MAX_BYTES);
  if (!/"format":\s*"halyard-ppo"/.test(text)) return null;
  return blamingFile(path, (): Progress => {
    const document: unknown = JSON.parse(text);
    checkFormat(document, "ppo", VERSION);
    const stored = checkShape(schema, document);
    for (const [name, value] of Object.entries(run)) {
      if (JSON.stringify(stored.run[name]) !== JSON.stringify(value))
        throw new InputError(`is from a run that differs in its ${name}; choose another folder`);
    }
    const versionIn = (field: "model" | "playing"): Version => ({
      policy: parseModel(stored.policy[field]),
      value: parseModel(stored.value[field]),
      valueScale: stored.valueScale,
    });
    const trainer = train(versionIn("model"));
    for (const name of NETWORKS) restore(trainer[name], stored[name]);
    return { trainer, playing: versionIn("playing"), curve: stored.curve };
  });
}

function restore(learner: Learner, { steps, moments }: StoredNetwork): void {
  learner.moments.set(decodeFloats("moments", moments, learner.moments.length));
  learner.steps = steps;
}
