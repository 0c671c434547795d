import * as v from "valibot";
import { MAX_SIDE } from "../../../grid/torus.js";
import { checkShape } from "../../../referee/check-shape.js";
import { MAX_HILLS_EACH, MAX_PLAYERS, MIN_PLAYERS } from "../map/ants-map.js";
import { STATUSES, type Status } from "../rules/pieces.js";
import { MAX_TURNS } from "../rules/setup.js";

export const REVISION = 3;

/** An end turn past the game's last means that the piece was still there. */
export type HillEntry = [row: number, col: number, owner: number, razed: number];
export type AntEntry = [row: number, col: number, born: number, died: number, owner: number, moves: string];
export type FoodEntry = [row: number, col: number, placed: number, removed: number, ...gatherer: number[]];

/** An official replay file. */
export interface Recording {
  challenge: "ants";
  replayformat: "json";
  game_length: number;
  /** The official engine may list fewer names than players, and null for a bot that is not a file. */
  playernames?: (string | null)[];
  status: Status[];
  playerturns: number[];
  score: number[];
  rank: number[];
  replaydata: {
    revision: typeof REVISION;
    players: number;
    loadtime: number;
    turntime: number;
    turns: number;
    viewradius2: number;
    attackradius2: number;
    spawnradius2: number;
    engine_seed: bigint;
    player_seed: bigint;
    food_rate: number;
    food_turn: number;
    food_start: number;
    cutoff_turn?: number;
    cutoff_percent?: number;
    cutoff: string;
    map: { rows: number; cols: number; data: string[] };
    hills: HillEntry[];
    ants: AntEntry[];
    food: FoodEntry[];
    scores: number[][];
    hive_history: number[][];
    bonus: number[];
    ranking_turn: number;
    winning_turn: number;
  };
}

function whole(least: number = -Number.MAX_VALUE, most: number = Number.MAX_VALUE): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
}

/** The fields that bound all the others. */
interface Outline {
  replaydata: { players: number; map: { rows: number; cols: number } };
}

const outlineSchema: v.GenericSchema<unknown, Outline> = v.object({
  error: v.optional(v.never("the engine failed, and recorded this error in place of a game")),
  replaydata: v.object({
    revision: v.literal(
      REVISION,
      (issue: v.LiteralIssue): string => `only ${REVISION} can be read, not ${issue.received}`,
    ),
    players: whole(MIN_PLAYERS, MAX_PLAYERS),
    map: v.object({ rows: whole(1, MAX_SIDE), cols: whole(1, MAX_SIDE) }),
  }),
});

function recordingSchema({ replaydata: { players, map } }: Outline): v.GenericSchema<unknown, Recording> {
  const each = <T>(item: v.GenericSchema<T>): v.GenericSchema<T[]> =>
    v.pipe(v.array(item), v.length(players));
  const [row, col, owner] = [whole(0, map.rows - 1), whole(0, map.cols - 1), whole(0, players - 1)];
  const [count, turn] = [whole(0), whole(0, MAX_TURNS + 1)];
  const seed = v.pipe(whole(), v.transform<number, bigint>(BigInt));
  const moves = v.pipe(v.string(), v.regex(/^[nesw-]*$/, "moves must be n, e, s, w or -"));
  const history = each(v.pipe(v.array(whole()), v.nonEmpty()));
  return v.object({
    challenge: v.literal("ants"),
    replayformat: v.literal("json"),
    game_length: whole(0, MAX_TURNS),
    playernames: v.optional(v.array(v.nullable(v.string()))),
    status: each(v.picklist(STATUSES)),
    playerturns: each(turn),
    score: each(whole()),
    rank: each(count),
    replaydata: v.object({
      revision: v.literal(REVISION),
      players: count,
      loadtime: count,
      turntime: count,
      turns: count,
      viewradius2: count,
      attackradius2: count,
      spawnradius2: count,
      engine_seed: seed,
      player_seed: seed,
      food_rate: count,
      food_turn: count,
      food_start: count,
      cutoff_turn: v.optional(count),
      cutoff_percent: v.optional(v.number()),
      cutoff: v.string(),
      map: v.object({
        rows: count,
        cols: count,
        data: v.pipe(v.array(v.pipe(v.string(), v.length(map.cols))), v.length(map.rows)),
      }),
      hills: v.pipe(v.array(v.strictTuple([row, col, owner, turn])), v.maxLength(players * MAX_HILLS_EACH)),
      ants: v.array(v.strictTuple([row, col, turn, turn, owner, moves])),
      food: v.array(v.tupleWithRest([row, col, turn, turn], owner)),
      scores: history,
      hive_history: history,
      bonus: each(whole()),
      ranking_turn: turn,
      winning_turn: turn,
    }),
  });
}

/** Throws an `InputError` that names the field at fault. */
export function parseRecording(document: unknown): Recording {
  return checkShape(recordingSchema(checkShape(outlineSchema, document)), document);
}
