import { setTimeout as delay } from "node:timers/promises";
import { InputError } from "../../core/errors.js";
import type { Footprint } from "../../loader/footprint.js";
import type { Contender } from "../contender.js";
import type { Job, Played, Pool } from "../pool/job.js";
import type { InputsRecord } from "../results/format.js";
import type { ResultsFile } from "../results/results-file.js";
import { ABSENT, keyOf, stampOf } from "./disk.js";
import { Inputs, LISTED, type Look, patternsOf, placeOf, versionOfVariable } from "./inputs.js";
import { REFEREE, refereeAsBot } from "./referee-files.js";
import type { Sighting } from "./survey.js";
import { SESSION_VARIABLE } from "./vocabulary.js";

/** One bot of a run. */
interface Watched {
  readonly number: number;
  readonly bot: Contender;
  readonly inputs: Inputs;
  /** What a module has read since the last look. */
  readonly read: Set<string>;
  /** Files that its first game made, such as default settings, each with the last look at which a change is surely the bot's. */
  readonly made: Map<string, number>;
  looks: number;
}

/** Looks take at most a tenth of the time. Games that end meanwhile wait, and share the next. */
const REST_PER_LOOK = 9;
const MIN_REST_MS = 3;
const MAX_REST_MS = 1000;
/** No bot writes these as it plays, so a change is an edit. */
const SOURCE: RegExp = /\.([cm]?[jt]s|py|rb|pl|php|lua|sh|jl|java|kt|go|rs|[ch](pp)?)$/i;
const SETTINGS: RegExp = /\.(json|toml|ya?ml|ini|cfg|conf|properties|class|jar)$/i;
const UNKNOWN_FOOTPRINT: Footprint = { read: [], written: [], variables: [], isComplete: false };

/**
 * Records what a run's bots depend on, and vouches for each game before it is saved. A file that changes
 * meanwhile is a bot's own output or else an edit; if nothing else tells which, a game played again does.
 */
export class Watch {
  private readonly results: ResultsFile;
  private readonly pool: Pool;
  private readonly outputs: Set<string> = new Set();
  private readonly saved: Map<number, Inputs>;
  private readonly bots: Map<number, Watched> = new Map();
  private readonly sinceMs: number = Date.now();
  private readonly unsaved: InputsRecord[] = [];
  private readonly recentJobs: Job[] = [];
  private readonly due: Set<Watched> = new Set();
  private readonly savedSettings: Set<string> = new Set();
  private lastLook: Promise<void> = Promise.resolve();
  private nextLook: Promise<void> | null = null;
  private restUntilMs: number = 0;

  constructor(results: ResultsFile, pool: Pool) {
    this.results = results;
    this.pool = pool;
    this.saved = Inputs.of(results.inputs, this.outputs);
  }

  /** Call it before each game starts. */
  begin(job: Job, lineup: readonly number[], bots: readonly Contender[]): void {
    if (this.recentJobs.push(job) > 2 * this.pool.capacity) this.recentJobs.shift();
    for (const number of [...lineup, REFEREE]) {
      if (this.bots.has(number)) continue;
      const bot = number === REFEREE ? job.referee && refereeAsBot(job.referee) : bots[number];
      if (bot === undefined || bot.source.kind === "bundled") continue;
      const inputs = this.saved.get(number) ?? new Inputs(this.outputs);
      const watched = { number, bot, inputs, read: new Set<string>(), made: new Map(), looks: 0 };
      this.bots.set(number, watched);
      if (watched.bot.source.kind !== "command" || inputs.isSurveyed) continue;
      const look = inputs.look(watched.bot.source, true);
      this.note(watched, { surveyed: true, ...newIn(look, inputs, [...look.files.keys()]) });
    }
  }

  /** Rejects if a bot of the game has changed. Otherwise the game may be saved, after `takeNews`. */
  vouch(lineup: readonly number[], played: Played): Promise<void> {
    for (const [seat, number] of [...lineup, REFEREE].entries()) {
      const watched = this.bots.get(number);
      if (watched === undefined) continue;
      if (watched.bot.source.kind === "module")
        this.noteFootprint(watched, played.footprints?.[seat] ?? UNKNOWN_FOOTPRINT);
      const { inputs, read } = watched;
      if (inputs.isSurveyed || inputs.files.size + read.size > 0) this.due.add(watched);
    }
    if (this.due.size === 0) return this.lastLook;
    this.nextLook ??= this.lastLook.then((): Promise<void> => this.lookAtDue());
    this.lastLook = this.nextLook;
    return this.nextLook;
  }

  /** They are saved with a game, so that a run that cannot start leaves its file as it was. */
  takeNews(): InputsRecord[] {
    return this.unsaved.splice(0);
  }

  private note({ number, bot, inputs }: Watched, news: Omit<InputsRecord, "kind" | "bot">): void {
    const told = Object.entries(news).filter(([, value]: [string, unknown]): boolean =>
      Array.isArray(value) ? value.length > 0 : Boolean(value),
    );
    if (told.length === 0) return;
    const place = news.files?.length && inputs.place === undefined ? placeOf(bot.source) : undefined;
    const record: InputsRecord = { kind: "inputs", bot: number, ...Object.fromEntries(told), place };
    inputs.add(record);
    this.unsaved.push(record);
  }

  private noteFootprint(watched: Watched, { read, written, variables, isComplete }: Footprint): void {
    const { inputs } = watched;
    const keys = read.map(keyOf);
    for (const key of keys) watched.read.add(key);
    // What it only writes matters just where a survey or a listing would come upon it.
    const isBrowsing = !isComplete || inputs.isSurveyed || watched.read.size + inputs.files.size > 0;
    for (const key of isBrowsing ? written.map(keyOf) : []) {
      // Settings that a module saves and reads back are still its input, until a game alters them.
      if (keys.includes(key) && SETTINGS.test(key)) this.savedSettings.add(key);
      else this.noteOutput(watched, key, keys.includes(key));
    }
    const names = variables.filter(
      (name: string): boolean => !inputs.variables.has(name) && !SESSION_VARIABLE.test(name),
    );
    this.note(watched, {
      surveyed: !isComplete && !inputs.isSurveyed,
      variables: names.map((name: string): [string, string] => [name, versionOfVariable(name)]),
    });
  }

  private noteOutput(watched: Watched, key: string, isNamed: boolean): void {
    if (watched.inputs.isOutput(key, isNamed)) return;
    const isNumbered = patternsOf(key)[0] !== key;
    this.note(watched, {
      outputs: isNamed || (watched.inputs.files.has(key) && !isNumbered) ? [key] : [key, ...patternsOf(key)],
    });
  }

  private async lookAtDue(): Promise<void> {
    const restMs = this.restUntilMs - performance.now();
    if (restMs > MIN_REST_MS) await delay(restMs);
    this.nextLook = null;
    const due = [...this.due];
    this.due.clear();
    const startMs = performance.now();
    const suspects = due.map((watched: Watched): Map<string, Sighting> => this.suspectsOf(watched));
    const endMs = performance.now();
    this.restUntilMs = endMs + Math.min((endMs - startMs) * REST_PER_LOOK, MAX_REST_MS);
    this.savedSettings.clear();
    for (const [index, watched] of due.entries()) await this.explain(watched, suspects[index]);
  }

  /** Records what is plainly an input or an output, and returns the files that changed for no known cause. */
  private suspectsOf(watched: Watched): Map<string, Sighting> {
    const { bot, inputs, made } = watched;
    const look = inputs.look(bot.source, inputs.isSurveyed, watched.read);
    watched.read.clear();
    const isCommand = bot.source.kind === "command";
    // The games that were under way with the first are first games too.
    const isEarly = isCommand && watched.looks++ < this.pool.capacity;
    const suspects = new Map<string, Sighting>();
    const found: string[] = [];
    for (const [key, sighting] of look.files) {
      const { version, stats, isNamed } = sighting;
      const known = inputs.files.get(key);
      if (version === known || inputs.isOutput(key, isNamed)) continue;
      const isNew = known === undefined || (known === LISTED && version !== ABSENT);
      const isSaved = this.savedSettings.has(key);
      if (isNew && !isCommand && !isSaved && stats?.isFile())
        this.refuseIfNewerThanGames(watched, key, stats.mtimeMs);
      if (isNew && (isSaved || !stats?.isFile() || stats.ctimeMs < this.sinceMs)) found.push(key);
      else if (isNew && isEarly && isNamed && SETTINGS.test(key)) {
        found.push(key);
        made.set(key, watched.looks + this.pool.capacity);
      } else if (!SOURCE.test(key) && (isNew ? isEarly : isSaved || watched.looks <= (made.get(key) ?? -1)))
        this.noteOutput(watched, key, isNamed);
      else suspects.set(key, sighting);
    }
    this.note(watched, newIn(look, inputs, found));
    return suspects;
  }

  /** Version 1 did not record what a module read. */
  private refuseIfNewerThanGames(watched: Watched, key: string, modifiedMs: number): void {
    if (modifiedMs <= (watched.inputs.unwatchedSinceMs ?? Number.POSITIVE_INFINITY)) return;
    this.note(watched, { doubt: `${key} is newer than its games` });
    this.results.append(...this.takeNews());
    throw changed(watched, key);
  }

  /** Plays the latest games again, unsaved. What they write once more is an output. */
  private async explain(watched: Watched, suspects: Map<string, Sighting>): Promise<void> {
    const { bot, inputs } = watched;
    const filesNow = (): Look["files"] =>
      inputs.look(bot.source, inputs.isSurveyed, new Set(suspects.keys())).files;
    for (const job of [...this.recentJobs]) {
      for (const [key, { isNamed }] of suspects) if (inputs.isOutput(key, isNamed)) suspects.delete(key);
      const edit = [...suspects.keys()].find(
        (key: string): boolean => SOURCE.test(key) && inputs.files.has(key),
      );
      if (edit !== undefined) throw changed(watched, edit);
      if (suspects.size === 0) return;
      const before = filesNow();
      await this.pool.play({ ...job, replay: undefined });
      const after = filesNow();
      const newborn = [...after.keys()].filter((key: string): boolean => !before.has(key));
      for (const [key, { isNamed }] of suspects) {
        const hasSibling = !isNamed && newborn.some((other: string): boolean => areAlike(key, other));
        if (!hasSibling && stampOf(before.get(key)?.stats) === stampOf(after.get(key)?.stats)) continue;
        this.noteOutput(watched, key, isNamed);
        suspects.delete(key);
      }
    }
    for (const [key, { isNamed }] of suspects)
      if (!inputs.isOutput(key, isNamed)) throw changed(watched, key);
  }
}

function newIn(look: Look, inputs: Inputs, keys: readonly string[]): Omit<InputsRecord, "kind" | "bot"> {
  return {
    files: keys.map((key: string): [string, string] => [key, (look.files.get(key) as Sighting).version]),
    variables: [...look.variables].filter(([name]: [string, string]): boolean => !inputs.variables.has(name)),
    doubt: inputs.doubt === undefined ? (look.doubt ?? undefined) : undefined,
  };
}

function areAlike(one: string, other: string): boolean {
  return patternsOf(one)[1] === patternsOf(other)[1];
}

function changed({ bot, number }: Watched, key: string): InputError {
  const role = number === REFEREE ? "the referee" : "bot";
  return new InputError(
    `${role} "${bot.name}" changed on disk during the run (${key}), so its games stop here`,
  );
}
