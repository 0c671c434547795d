import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import * as v from "valibot";
import {
  checkOptions,
  checkSeats,
  count,
  GAME_OPTIONS,
  type GameOptions,
  MAX_WORKERS,
  venueOf,
} from "../../arena/options.js";
import { InputError } from "../../core/errors.js";
import type { Task } from "../../core/task.js";
import { blamingFile, readText } from "../../io/files.js";
import { loadTask, readTask } from "../../loader/load-task.js";
import { resolveBot } from "../../loader/resolve-bot.js";
import { loadModel } from "../../network/load-model.js";
import type { Model } from "../../network/model.js";
import { makeModelDocument } from "../../network/model-document.js";
import { MAX_MODEL_BYTES, modelText, readModel } from "../../network/model-file.js";
import { checkFit, parseSignature } from "../../network/signature.js";
import { MODEL, PPO_RUN, TRAINING_PLOT } from "../../outputs/kinds.js";
import { Outputs } from "../../outputs/outputs.js";
import { overridden } from "../steps/subject.js";
import type { Opponent, PlayedGame, Round } from "./actor.js";
import { checkpointText, type Progress, readProgress } from "./checkpoint.js";
import { Crew } from "./crew.js";
import { plotCurve, standingsOf, type UpdateReport } from "./curve.js";
import type { Version } from "./players.js";
import { FeatureStore, joinSamples, type Samples } from "./samples.js";
import {
  DEFAULT_PPO,
  DEFAULTS_WITH_START,
  PAST,
  PPO_SETTINGS,
  type PpoSettings,
  RULE,
  SELF,
} from "./settings.js";
import { calibrated, Trainer, tempered, untrainedVersion } from "./trainer.js";

/** Writing the files after every update would cost a good part of a short one. */
const SAVE_EVERY_MS = 5000;

export interface PpoOptions
  extends Partial<PpoSettings>,
    Pick<GameOptions, "game" | "size" | "map" | "backend" | "force" | "signal"> {
  /** The run's folder. */
  readonly out: string;
  /** A task's module. The game's default task if left out. */
  readonly task?: string;
  /** A model file to improve. */
  readonly start?: string;
  /** The model file that `anchor` holds it to, in place of the start. */
  readonly anchorTo?: string;
  /** Cuts each game off after this turn. The value network judges the rest. */
  readonly maxTurns?: number;
  /** Threads, this one included. One for each core by default. The model is the same with any number. */
  readonly workers?: number;
  readonly onUpdate?: (report: UpdateReport) => void;
  /** Told of bots that were ejected or threw errors. */
  readonly notify?: (text: string) => void;
}

export interface PpoReport {
  /** The path of the latest model. */
  readonly model: string;
  /** False if the signal stopped it. */
  readonly finished: boolean;
  readonly curve: readonly UpdateReport[];
}

/** Proximal policy optimisation. The same call resumes a stopped run, and ends like one that never stopped. */
export async function ppo(options: PpoOptions): Promise<PpoReport> {
  const settings = settingsOf(options);
  const { out, maxTurns, force, workers = availableParallelism() } = options;
  const venue = await venueOf({ ...options, maxTurns: undefined });
  for (const players of settings.players) checkSeats(venue, players);
  const { game, size, map, backend } = venue.conditions;
  const source = await readTask(venue.game, options.task);
  const task = await loadTask(venue.game, source);
  const start =
    options.start === undefined ? undefined : tempered(readModel(options.start), settings.temperature);
  if (start) checkFit(`${options.start}: the model`, start, task);
  const anchorTo = options.anchorTo === undefined ? undefined : readModel(options.anchorTo);
  if (anchorTo) checkFit(`${options.anchorTo}: the model`, anchorTo, task);
  const untrained = untrainedVersion(task, start, settings);
  const opponents: Opponent[] = [];
  for (const { name, size } of settings.against.map(splitSize)) {
    if (size && map) throw new InputError(`--map: cannot be used with a size for ${name}`);
    const sized = size && (await venueOf({ ...options, maxTurns: undefined, size }));
    if (sized) for (const players of settings.players) checkSeats(sized, players);
    opponents.push({ ...(await opponentOf(game, task, name)), size });
  }

  const modelFiles = opponents.flatMap(({ name, model }) => (model ? [name] : []));
  const bots = opponents.flatMap(({ bot }) => bot ?? []);
  const outputs = new Outputs({
    force,
    bots,
    inputs: [options.start, options.anchorTo, options.task, options.map, ...modelFiles],
  });
  const checkpoint = await outputs.claim(join(out, "checkpoint.json"), PPO_RUN);
  const model = await outputs.claim(join(out, "model.json"), MODEL);
  const plot = await outputs.claim(join(out, "curve.svg"), TRAINING_PLOT);
  const { updates: _, ...lasting } = settings;
  const identity = {
    game,
    // The source map names the folder, which may move.
    task: hashOf([parseSignature(task), source?.code.replace(/^\/\/# sourceMappingURL=.*$/m, "")]),
    start: hashOf(start),
    anchorTo: anchorTo && hashOf(anchorTo),
    "opposing models": hashOf(opponents.map((opponent) => opponent.model)),
    size,
    map: hashOf(map?.text),
    maxTurns,
    ...lasting,
  };
  const save = (progress: Progress): void => {
    model.write(modelText(makeModelDocument(progress.trainer.version.policy)));
    plot.write(plotCurve(progress.curve));
    checkpoint.write(checkpointText(identity, progress));
  };

  const train = (version: Version): Trainer => new Trainer(version, anchorTo ?? start, settings);
  let progress = readProgress(checkpoint.path, identity, train);
  const { players, games, seed } = settings;
  const plan = {
    game,
    size,
    map,
    backend,
    maxTurns,
    opponents,
    players,
    games,
    seed,
    taskPath: source?.path,
  };
  const crew = await Crew.open({ plan, source }, task, workers);
  try {
    const past = new PastVersions(join(out, PAST), outputs, settings);
    if (progress === null) {
      // With a value of 0 and a lambda of 1, the returns are what the games really paid.
      const trial = { ...settings, lambda: 1, update: 0, version: untrained, past: [untrained.policy] };
      const played = await crew.play(trial, options.signal);
      if (played === null) return { model: model.path, finished: false, curve: [] };
      const playing = calibrated(untrained, samplesOf(played, new FeatureStore()), start !== undefined);
      progress = { trainer: train(playing), playing, curve: [] };
      await past.offer(0, playing.policy);
    }
    await improve(progress, { crew, past, save, settings }, options);
    return { model: model.path, finished: progress.curve.length >= settings.updates, curve: progress.curve };
  } finally {
    await crew.close();
  }
}

interface Run {
  readonly crew: Crew;
  readonly past: PastVersions;
  readonly settings: PpoSettings;
  save(progress: Progress): void;
}

/** Each update's games are played while the update before it trains, so that no thread waits. */
async function improve(
  progress: Progress,
  run: Run,
  { signal, onUpdate, notify }: PpoOptions,
): Promise<void> {
  const { trainer, curve } = progress;
  const { crew, past, settings } = run;
  const store = new FeatureStore();
  let savedAt = performance.now();
  const learnFrom = async (played: readonly PlayedGame[]): Promise<void> => {
    const update = curve.length + 1;
    const samples = samplesOf(played, store);
    const steps = played.reduce((sum, { turns }) => sum + turns, 0);
    const games = { update, steps, rows: samples.actions.length, against: standingsOf(played) };
    progress.playing = trainer.version;
    curve.push({ ...games, ...trainer.train(samples, update) });
    await past.offer(update, trainer.version.policy);
    for (const warning of played.flatMap(({ warnings }) => warnings)) notify?.(warning);
    onUpdate?.(curve[update - 1]);
    if (performance.now() - savedAt < SAVE_EVERY_MS) return;
    run.save(progress);
    savedAt = performance.now();
  };
  const roundOf = (update: number, version: Version): Round => ({
    ...settings,
    update,
    version,
    past: past.latest(Math.max(0, update - 2)),
  });

  const isDone = curve.length >= settings.updates;
  let played = isDone ? null : await crew.play(roundOf(curve.length + 1, progress.playing), signal);
  while (played !== null && curve.length + 1 < settings.updates) {
    played = await crew.play(
      roundOf(curve.length + 2, trainer.version),
      signal,
      learnFrom.bind(null, played),
    );
  }
  if (played !== null) await learnFrom(played);
  run.save(progress);
}

/** The policy after every so many updates, each in a file named by its update. */
class PastVersions {
  private models: Map<number, Model> = new Map();

  constructor(
    private readonly folder: string,
    private readonly outputs: Outputs,
    private readonly settings: PpoSettings,
  ) {}

  async offer(update: number, policy: Model): Promise<void> {
    if (update % this.settings.pastEvery !== 0) return;
    (await this.outputs.claim(this.pathOf(update), MODEL)).write(modelText(makeModelDocument(policy)));
  }

  /** The pool as it stood after this update. */
  latest(update: number): Model[] {
    const { pastEvery, pastCount, against } = this.settings;
    if (!against.some((entry) => splitSize(entry).name.toLowerCase() === PAST)) return [];
    const newest = Math.floor(update / pastEvery);
    const updates = Array.from(
      { length: Math.min(pastCount, newest + 1) },
      (_, age) => (newest - age) * pastEvery,
    );
    this.models = new Map(
      updates.map((made) => [made, this.models.get(made) ?? readModel(this.pathOf(made))]),
    );
    return [...this.models.values()];
  }

  private pathOf(update: number): string {
    return join(this.folder, `${update}.json`);
  }
}

function settingsOf(options: PpoOptions): PpoSettings {
  const { size, map, backend, force, signal, maxTurns } = GAME_OPTIONS;
  checkOptions(
    options,
    { out: v.pipe(v.string(), v.nonEmpty("expected a folder")) },
    {
      ...PPO_SETTINGS,
      ...{ size, map, backend, force, signal, maxTurns },
      task: v.string(),
      start: v.string(),
      anchorTo: v.string(),
      workers: count(1, MAX_WORKERS),
      onUpdate: v.function(),
      notify: v.function(),
    },
  );
  const hasStart = options.start !== undefined;
  for (const name of ["anchor", "temperature"] as const) {
    if (hasStart || (options[name] ?? DEFAULT_PPO[name]) === DEFAULT_PPO[name]) continue;
    throw new InputError(`--${name}: add --start, with the model that it applies to`);
  }
  if (options.anchorTo !== undefined && !options.anchor)
    throw new InputError("--anchor-to: add --anchor, with a weight above 0");
  if (options.hidden && hasStart) throw new InputError("--hidden: the model of --start keeps its own sizes");
  return overridden({ ...DEFAULT_PPO, ...(hasStart ? DEFAULTS_WITH_START : {}) }, options);
}

/** `self@160x100` is met on maps of that size. */
function splitSize(entry: string): Pick<Opponent, "name" | "size"> {
  const [, name = entry, width, height] = /^(.+)@(\d+)[x×](\d+)$/i.exec(entry) ?? [];
  return { name, size: width === undefined ? undefined : { width: Number(width), height: Number(height) } };
}

async function opponentOf(game: string, task: Task, name: string): Promise<Opponent> {
  if ([SELF, PAST].includes(name.toLowerCase())) return { name: name.toLowerCase() };
  if (name.toLowerCase().startsWith(RULE)) {
    const [rule, rules] = [name.slice(RULE.length), Object.keys(task.rules ?? {})];
    if (rules.includes(rule)) return { name, rule };
    throw new InputError(`the task has no rule "${rule}" (it has ${rules.join(", ") || "none"})`);
  }
  // `bot.ts+tuned.json` and `python3 bot.py weights.json` are bots.
  if (!/\.json$/i.test(name) || (/[\s+]/.test(name) && !existsSync(name)))
    return { name, bot: await resolveBot(game, name) };
  const text = readText(name, MAX_MODEL_BYTES);
  const model = { ...blamingFile(name, () => JSON.parse(text)), file: name };
  loadModel(model, task);
  return { name, model };
}

function samplesOf(played: readonly PlayedGame[], store: FeatureStore): Samples {
  const parts = played.flatMap(({ samples }) => samples);
  const samples = joinSamples(parts, store);
  if (samples.actions.length > 0) return samples;
  throw new InputError("the task's observe() added no row in any game of an update");
}

function hashOf(content: unknown = null): string {
  return createHash("sha256").update(JSON.stringify(content)).digest("hex");
}
