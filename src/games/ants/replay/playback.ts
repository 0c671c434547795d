import type { Answer, Failure } from "../../../core/match.js";
import { STILL } from "../../../grid/torus.js";
import type { AntsMap } from "../map/ants-map.js";
import type { AntsTorus } from "../map/torus.js";
import { AntsMatch } from "../rules/ants-match.js";
import type { Board } from "../rules/board.js";
import type { Chance } from "../rules/chance.js";
import type { OlderRules } from "../rules/older-rules.js";
import { orderText, stepOf } from "../rules/orders.js";
import type { Hill } from "../rules/pieces.js";
import type { Setup } from "../rules/setup.js";
import { CONTEST_CUTOFF, type CutoffSettings } from "../rules/setup.js";
import { byFirstTurn, settingsIn, startingPosition } from "./recorded-start.js";
import { type AntEntry, type FoodEntry, lastTurnOf, namesIn, type Recording, seatsOf } from "./recording.js";

/** A recorded ant, and where its moves so far have taken it. */
interface Walker {
  readonly entry: AntEntry;
  square: number;
}

const FAILURES: ReadonlyMap<string | undefined, Failure> = new Map([
  ["crashed", { kind: "crash", reason: "crashed" }],
  ["timeout", { kind: "timeout", reason: "timed out" }],
]);

export function cutoffIn({ replaydata }: Recording): CutoffSettings {
  const { cutoff_turn: turns = CONTEST_CUTOFF.turns, cutoff_percent: share = CONTEST_CUTOFF.share } =
    replaydata;
  return { turns, share };
}

/** A replay as it answers for the bots, and stands in for chance. */
export class Script implements Chance {
  private readonly recording: Recording;
  private readonly map: AntsMap;
  private readonly torus: AntsTorus;
  private readonly births: AntEntry[][];
  private readonly newFood: FoodEntry[][];
  private walkers: Walker[] = [];

  constructor(recording: Recording) {
    this.recording = recording;
    this.map = startingPosition(recording);
    this.torus = this.map.torus;
    this.births = byFirstTurn(recording.replaydata.ants);
    this.newFood = byFirstTurn(recording.replaydata.food);
  }

  setupOf(cutoff: CutoffSettings, older: OlderRules): Setup {
    const { recording } = this;
    const data = recording.replaydata;
    return {
      map: this.map,
      names: namesIn(recording),
      settings: settingsIn(recording),
      cutoff,
      older,
      isStrict: recording.status?.includes("invalid") === true,
      unstarted: seatsOf(recording).filter(
        (seat: number): boolean => recording.status?.[seat] === "crashed 0",
      ),
      chance: this,
      food: { rate: data.food_rate, turn: data.food_turn, start: data.food_start },
      engineSeed: data.engine_seed,
    };
  }

  /** Call once for each turn, in order. */
  answersOf(turn: number): Answer[] {
    const { recording } = this;
    return this.ordersOf(turn).map((lines: string[], player: number): Answer => {
      const exit = lastTurnOf(recording, player) === turn ? recording.status?.[player] : undefined;
      if (exit === "invalid") lines.push("the invalid order, which replays do not keep");
      return { lines, milliseconds: 0, failure: FAILURES.get(exit) ?? null };
    });
  }

  placeFood(board: Board): void {
    for (const [row, col] of this.newFood[board.turn] ?? []) {
      const square = this.torus.at(row, col);
      if (board.allHills.every((hill: Hill): boolean => hill.square !== square)) board.offerFood(square);
    }
  }

  breakTies(hills: Hill[], turn: number): Hill[] {
    const used = new Set(this.births[turn]?.map(([row, col]: AntEntry): number => this.torus.at(row, col)));
    return hills.sort(
      (one: Hill, other: Hill): number => Number(used.has(other.square)) - Number(used.has(one.square)),
    );
  }

  private ordersOf(turn: number): string[][] {
    const { torus } = this;
    for (const entry of this.births[turn - 1] ?? []) {
      this.walkers.push({ entry, square: torus.at(entry[0], entry[1]) });
    }
    const orders = seatsOf(this.recording).map((): string[] => []);
    this.walkers = this.walkers.filter((walker: Walker): boolean => {
      const [, , born, , owner, moves] = walker.entry;
      const letter = moves[turn - born - 1];
      const direction = stepOf(letter ?? "-");
      if (direction !== STILL) {
        orders[owner].push(orderText(torus.y(walker.square), torus.x(walker.square), direction));
        walker.square = torus.neighbour(walker.square, direction);
      }
      return letter !== undefined;
    });
    return orders;
  }
}

/** Plays a recorded game again. */
export class Playback {
  readonly match: AntsMatch;
  private readonly script: Script;
  private readonly length: number;

  constructor(recording: Recording, cutoff: CutoffSettings = cutoffIn(recording), older: OlderRules = {}) {
    this.script = new Script(recording);
    this.length = recording.game_length;
    this.match = new AntsMatch(this.script.setupOf(cutoff, older));
  }

  /** Yields each turn's answers, and plays them when the iteration moves on. */
  *turns(): Generator<Answer[]> {
    const { match } = this;
    while (!match.isOver && match.turn <= this.length) {
      const answers = this.script.answersOf(match.turn);
      yield answers;
      match.step(answers);
    }
  }

  playOut(): AntsMatch {
    for (const _answers of this.turns());
    return this.match;
  }
}
