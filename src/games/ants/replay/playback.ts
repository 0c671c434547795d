import type { Answer, Failure } from "../../../core/match.js";
import { STILL } from "../../../grid/torus.js";
import type { AntsMap, Placement } from "../map/ants-map.js";
import { AntsTorus } from "../map/torus.js";
import { AntsMatch } from "../rules/ants-match.js";
import type { Board } from "../rules/board.js";
import type { Chance } from "../rules/chance.js";
import { CONTEST_CUTOFF, type CutoffSettings } from "../rules/cutoff.js";
import { orderText, stepOf } from "../rules/orders.js";
import type { Hill, Status } from "../rules/pieces.js";
import type { AntEntry, FoodEntry, HillEntry, Recording } from "./recording.js";

/** A recorded ant, and where its moves so far have taken it. */
interface Walker {
  readonly entry: AntEntry;
  square: number;
}

const FAILURES: Partial<Record<Status, Failure>> = {
  crashed: { kind: "crash", reason: "crashed" },
  timeout: { kind: "timeout", reason: "timed out" },
};

function byFirstTurn<Entry extends AntEntry | FoodEntry>(entries: readonly Entry[]): Entry[][] {
  const turns: Entry[][] = [];
  for (const entry of entries) {
    turns[entry[2]] ??= [];
    turns[entry[2]].push(entry);
  }
  return turns;
}

export function namesIn({ playernames, status }: Recording): string[] {
  return [...status.keys()].map((player: number): string => playernames?.[player] ?? `player ${player}`);
}

function cutoffIn({ replaydata }: Recording): CutoffSettings {
  const { cutoff_turn: turns = CONTEST_CUTOFF.turns, cutoff_percent: share = CONTEST_CUTOFF.share } =
    replaydata;
  return { turns, share };
}

/** Plays a recorded game again: the replay answers for the bots, and stands in for chance. */
export class Playback implements Chance {
  readonly match: AntsMatch;
  private readonly recording: Recording;
  private readonly torus: AntsTorus;
  private readonly births: AntEntry[][];
  private readonly newFood: FoodEntry[][];
  private walkers: Walker[] = [];

  constructor(recording: Recording, cutoff: CutoffSettings = cutoffIn(recording)) {
    const data = recording.replaydata;
    this.recording = recording;
    this.torus = new AntsTorus({ height: data.map.rows, width: data.map.cols });
    this.births = byFirstTurn(data.ants);
    this.newFood = byFirstTurn(data.food);
    this.match = new AntsMatch({
      map: this.startingPosition(),
      names: namesIn(recording),
      settings: {
        loadTimeMs: data.loadtime,
        turnTimeMs: data.turntime,
        turns: data.turns,
        viewRadius2: data.viewradius2,
        attackRadius2: data.attackradius2,
        spawnRadius2: data.spawnradius2,
        playerSeed: data.player_seed,
      },
      cutoff,
      isStrict: recording.status.includes("invalid"),
      chance: this,
      food: { rate: data.food_rate, turn: data.food_turn, start: data.food_start },
      engineSeed: data.engine_seed,
    });
    const { referee } = this.match;
    for (const player of referee.board.players) {
      if (recording.status[player.id] === "crashed 0") referee.eject(player, "crashed 0", "did not start");
    }
  }

  /** Yields each turn's answers, and plays them when the iteration moves on. */
  *turns(): Generator<Answer[]> {
    const { match, recording } = this;
    while (!match.isOver && match.turn <= recording.game_length) {
      const answers = this.ordersOf(match.turn).map((lines: string[], player: number): Answer => {
        const exit = recording.playerturns[player] === match.turn ? recording.status[player] : "survived";
        if (exit === "invalid") lines.push("the invalid order, which replays do not keep");
        return { lines, milliseconds: 0, failure: FAILURES[exit] ?? null };
      });
      yield answers;
      match.step(answers);
    }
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
    const orders = this.recording.status.map((): string[] => []);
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

  /** The starting ants come from the record, since a scenario may put them anywhere on land. */
  private startingPosition(): AntsMap {
    const { torus } = this;
    const { players, map, hills } = this.recording.replaydata;
    const water = Uint8Array.from(map.data.join("").split(""), (symbol: string): number =>
      Number(symbol === "%"),
    );
    const place = (row: number, col: number, owner: number): Placement => ({
      square: torus.at(row, col),
      owner,
    });
    return {
      source: "the replay",
      torus,
      playerCount: players,
      water,
      hills: onePerLandSquare(
        water,
        hills.map(([row, col, owner]: HillEntry): Placement => place(row, col, owner)),
      ),
      ants: onePerLandSquare(
        water,
        (this.births[0] ?? []).map(([row, col, , , owner]: AntEntry): Placement => place(row, col, owner)),
      ),
      food: [],
    };
  }
}

/** What cannot be on the board is left off it, and so shows up as a difference. */
function onePerLandSquare(water: Uint8Array, pieces: readonly Placement[]): Placement[] {
  const bySquare = new Map<number, Placement>();
  for (const piece of pieces) if (!water[piece.square]) bySquare.set(piece.square, piece);
  return [...bySquare.values()];
}
