import { createHash } from "node:crypto";
import { url as debuggerUrl } from "node:inspector";
import { InputError } from "../core/errors.js";
import type { Size } from "../core/match.js";
import { mixSeed, Random } from "../core/random.js";
import type { GameDefinition, InitContext, Outcome } from "../core/rules.js";
import type { Backend } from "../core/tools.js";
import { runWithin } from "../runtime/interrupt.js";
import { divertOutput } from "../runtime/output-guard.js";
import { blaming, fault, isRefusal, quote, shorten, spell } from "./faults.js";
import { type Deed, ejectionIn, linesIn } from "./recording.js";
import { kernelsOf } from "./sdk.js";
import { isLine } from "./wire.js";

export interface Setup {
  readonly seats: number;
  readonly seed: number;
  readonly size?: Size;
  readonly map?: string;
  readonly maxTurns?: number;
  readonly backend?: Backend;
}

/** What a seat that is playing may know, and the same as text. */
interface Sight {
  readonly view: unknown;
  readonly lines: readonly string[];
}

export interface Ejection {
  readonly turn: number;
  readonly reason: string;
}

const LONGEST_GAME = 10_000;
/** For all of the author's code in one turn. */
const HANG_MS = 10_000;
const DIGEST_CHARACTERS = 12;

let isWatched = false;

/** For a process that another ends if it hangs. Being ready to interrupt starts a thread, which costs more than a small turn. */
export function leaveHangsToWatcher(isOn: boolean): void {
  isWatched = isOn;
}

export function seatRange({ players }: GameDefinition): { readonly min: number; readonly max: number } {
  return typeof players === "number" ? { min: players, max: players } : players;
}

/** Runs an author's rules, and holds each of their functions to its contract. */
export class Referee {
  /** The turn to be played next. Turn 0 only lets bots fail to start. */
  turn: number = 0;
  state: unknown;
  outcome: Outcome = { scores: [], isOver: false };
  readonly ejections: (Ejection | null)[];
  /** Null for a seat that is out. */
  readonly sights: (Sight | null)[];
  private readonly definition: GameDefinition;
  private readonly setup: Setup;
  private readonly kernels: unknown;
  private seed: number;
  private running: string = "";

  constructor(definition: GameDefinition, setup: Setup) {
    const { min, max } = seatRange(definition);
    if (setup.seats < min || setup.seats > max) {
      const range = min === max ? min : `${min} to ${max}`;
      throw new InputError(`${definition.name} is played by ${range} bots, not ${setup.seats}`);
    }
    this.definition = definition;
    this.setup = setup;
    this.seed = setup.seed;
    this.kernels = kernelsOf(definition, { backend: setup.backend ?? "wasm" });
    this.ejections = Array(setup.seats).fill(null);
    this.sights = Array(setup.seats).fill({ view: null, lines: [] });
    this.guarded((): void => this.arriveAt(this.init()));
  }

  get isOver(): boolean {
    if (this.turn === 0) return false;
    const remaining = this.ejections.filter((ejection): boolean => ejection === null).length;
    const isCutShort = this.turn > (this.setup.maxTurns ?? Number.POSITIVE_INFINITY);
    return this.outcome.isOver || isCutShort || remaining < 2 || this.sights.every((sight) => sight === null);
  }

  /** Plays a turn, and returns the deeds as they counted: an order that is refused becomes an ejection. */
  play(deeds: readonly Deed[], seed: number): Deed[] {
    this.seed = seed;
    let counted: Deed[] = [];
    this.guarded((): void => {
      const judged = deeds.map((deed: Deed, seat: number) => this.judge(deed, seat));
      counted = judged.map(({ deed }): Deed => deed);
      if (this.turn > 0) this.arriveAt(this.step(judged.map(({ orders }): unknown[] => orders)));
    });
    const { name, longestGame = LONGEST_GAME } = this.definition;
    const when = this.when();
    if (this.turn++ < longestGame || this.isOver) return counted;
    const problem = `it never ends: rules.outcome has not said isOver after ${longestGame} turns (its longestGame)`;
    throw fault(name, when, problem);
  }

  /** By score. The ejected come last, the earliest of them last of all. */
  ranks(): number[] {
    const { scores } = this.outcome;
    const isAhead = (one: number, other: number): boolean => {
      const [mine, theirs] = [this.ejections[one], this.ejections[other]];
      if (theirs === null) return mine === null && scores[one] > scores[other];
      return mine === null || mine.turn > theirs.turn;
    };
    return scores.map((_score, seat) => 1 + scores.filter((_other, other) => isAhead(other, seat)).length);
  }

  digest(): string {
    const text = this.call("saving the state, which must be plain data,", (): string => spell(this.state));
    return createHash("sha1").update(text).digest("hex").slice(0, DIGEST_CHARACTERS);
  }

  /** Calls a function of the author's. */
  call<Result>(part: string, work: () => Result): Result {
    this.running = part;
    return blaming(this.definition.name, this.when(), part, work);
  }

  fault(problem: string): InputError {
    return fault(this.definition.name, this.when(), problem);
  }

  /** Stops the author's code if it hangs, and keeps what it prints out of a command's report. */
  guarded(work: () => void): void {
    const writeError = process.stderr.write.bind(process.stderr);
    const restoreOutput = divertOutput(writeError);
    try {
      if (runWithin(isWatched || debuggerUrl() !== undefined ? Number.POSITIVE_INFINITY : HANG_MS, work))
        return;
    } finally {
      restoreOutput();
    }
    throw this.fault(`${this.running} had not returned after ${HANG_MS / 1000} s`);
  }

  private when(): string {
    return `in turn ${this.turn} of seed ${this.seed}`;
  }

  private random(): Random {
    return new Random(mixSeed(this.seed, this.turn));
  }

  private init(): unknown {
    const { name, rules } = this.definition;
    const { seats: players, size, map } = this.setup;
    const unread = new Set([...(size ? ["size"] : []), ...(map === undefined ? [] : ["map"])]);
    const context: InitContext<unknown> = {
      players,
      random: this.random(),
      kernels: this.kernels,
      get size(): Size | undefined {
        unread.delete("size");
        return size;
      },
      get map(): string | undefined {
        unread.delete("map");
        return map;
      },
    };
    const state = this.call("rules.init", (): unknown => {
      try {
        return rules.init(context);
      } catch (error) {
        throw isRefusal(error) ? new InputError(`${name}: ${error.message}`) : error;
      }
    });
    for (const option of unread) throw new InputError(`--${option}: the rules of ${name} take no ${option}`);
    if (state === undefined) throw this.fault("rules.init returned nothing");
    return state;
  }

  private judge(deed: Deed, seat: number): { readonly deed: Deed; readonly orders: unknown[] } {
    const sight = this.sights[seat];
    if (sight === null) return { deed: null, orders: [] };
    const lines = this.turn === 0 ? [] : linesIn(deed);
    let reason = ejectionIn(deed);
    const orders: unknown[] = [];
    for (const line of lines) {
      this.call(`protocol.readOrder, given ${quote(line)},`, (): unknown => {
        try {
          orders.push(this.definition.protocol.readOrder(line, sight.view));
          return orders.at(-1);
        } catch (error) {
          if (!isRefusal(error)) throw error;
          reason = `sent ${quote(line)}: ${shorten(error.message)}`;
          return null;
        }
      });
      if (reason !== null) break;
    }
    if (reason === null) return { deed: lines, orders };
    this.ejections[seat] = { turn: this.turn, reason };
    this.sights[seat] = null;
    return { deed: { ejected: reason }, orders: [] };
  }

  private step(orders: readonly unknown[][]): unknown {
    const { turn, kernels } = this;
    const ejected = this.ejections.map((ejection: Ejection | null): boolean => ejection !== null);
    const context = { turn, kernels, ejected, random: this.random() };
    const state = this.call("rules.step", () => this.definition.rules.step(this.state, orders, context));
    if (state === undefined) throw this.fault("rules.step returned nothing; it must return the next state");
    return state;
  }

  private arriveAt(state: unknown): void {
    const { seats } = this.setup;
    this.state = state;
    const outcome = this.call("rules.outcome", (): Outcome => this.definition.rules.outcome(state));
    const { scores, isOver, isOut } = outcome ?? {};
    const hasScores = scores?.length === seats && Array.from(scores).every(Number.isFinite);
    if (!hasScores || typeof isOver !== "boolean" || (isOut !== undefined && isOut?.length !== seats)) {
      const expected = `{ scores, isOver }, with a finite score for each of ${seats} players`;
      throw this.fault(`rules.outcome returned ${quote(outcome)}; expected ${expected}`);
    }
    this.outcome = { scores: Array.from(scores), isOver };
    for (let seat = 0; seat < seats; seat++) {
      if (isOut?.[seat]) this.sights[seat] = null;
      // Nobody is shown a last state, so the rules need not describe one.
      else if (this.sights[seat] !== null && !(isOver && this.turn > 0))
        this.sights[seat] = this.sightOf(seat);
    }
  }

  private sightOf(seat: number): Sight {
    const { rules, protocol } = this.definition;
    const view = this.call("rules.observe", (): unknown => rules.observe(this.state, seat));
    const lines = this.call("protocol.writeView", (): readonly string[] => protocol.writeView(view));
    if (!Array.isArray(lines) || !lines.every(isLine)) {
      const expected = 'an array of strings, none with a line break and none "go"';
      throw this.fault(`protocol.writeView returned ${quote(lines)}; expected ${expected}`);
    }
    // Otherwise a bot in a process of its own would die of it, and be ejected.
    this.call("protocol.readView", (): unknown => protocol.readView([...lines]));
    return { view, lines };
  }
}
