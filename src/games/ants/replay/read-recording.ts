import * as v from "valibot";
import { InputError } from "../../../core/errors.js";
import { MAX_SIDE } from "../../../grid/torus.js";
import { checkShape } from "../../../io/check-shape.js";
import { MAX_HILLS_EACH, MAX_PLAYERS, MIN_PLAYERS } from "../map/ants-map.js";
import { CONTEST_SETTINGS } from "../protocol/message.js";
import { MAX_SETTING, MAX_TURNS } from "../rules/setup.js";
import { type AntEntry, type FoodEntry, REVISION, type Recording } from "./recording.js";

type Data = Recording["replaydata"];
type Pieces = Pick<Data, "hills" | "ants" | "food">;
type Schema<T> = v.GenericSchema<unknown, T>;

/** Revision 2 has no hills. Food turned into an ant where it lay, and one entry holds both. */
type FoodThenAnt = [
  row: number,
  col: number,
  placed: number,
  removed: number,
  died?: number,
  owner?: number,
  moves?: string,
];

/** The fields that bound all the others. */
interface Outline {
  revision: number;
  players: number;
  map: { rows: number; cols: number };
}

/** All but the pieces, and the length if it has to be taken from them. */
type Header = Omit<Recording, "game_length" | "replaydata"> & {
  game_length?: number;
  replaydata: Omit<Data, keyof Pieces>;
};

const FIRST_REVISION = 2;
const NEVER: number = MAX_TURNS + 1;

function whole(least: number = -Number.MAX_VALUE, most: number = Number.MAX_VALUE): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
}

const count: v.GenericSchema<number> = whole(0, MAX_SETTING);
const turn: v.GenericSchema<number> = whole(0, NEVER);

const outlineSchema: Schema<{ replaydata: Outline }> = v.object({
  error: v.optional(v.never("the engine failed, and recorded this error in place of a game")),
  replaydata: v.object({
    revision: v.optional(
      v.pipe(
        whole(FIRST_REVISION),
        v.maxValue(REVISION, ({ received }) => `${received} is newer than ${REVISION}, the last one known`),
      ),
      REVISION,
    ),
    players: whole(MIN_PLAYERS, MAX_PLAYERS),
    map: v.object({ rows: whole(1, MAX_SIDE), cols: whole(1, MAX_SIDE) }),
  }),
});

/** The first engines wrote true or false. Later ones added a note on their own workings for a month. */
const ending: Schema<string | undefined> = v.pipe(
  v.nullable(v.union([v.string(), v.boolean()])),
  v.transform((cutoff) =>
    typeof cutoff === "string" ? cutoff.replace(/ extended (same|different)$/, "") : undefined,
  ),
);

function headerSchema({ revision, players, map }: Outline): Schema<Header> {
  const each = <T>(item: v.GenericSchema<T>): v.OptionalSchema<Schema<T[]>, undefined> =>
    v.optional(v.pipe(v.array(item), v.length(players)));
  const seed = v.pipe(v.optional(whole(), 0), v.transform<number, bigint>(BigInt));
  const history = each(v.pipe(v.array(whole()), v.nonEmpty()));
  return v.object({
    game_length: v.optional(whole(0, MAX_TURNS)),
    playernames: v.optional(v.array(v.nullable(v.string()))),
    status: each(v.string()),
    playerturns: each(turn),
    score: each(whole()),
    rank: each(count),
    replaydata: v.object({
      revision: v.optional(count, revision),
      players: count,
      loadtime: v.optional(whole(0), CONTEST_SETTINGS.loadTimeMs),
      turntime: v.optional(whole(0), CONTEST_SETTINGS.turnTimeMs),
      turns: v.optional(whole(0), CONTEST_SETTINGS.turns),
      viewradius2: v.optional(count, CONTEST_SETTINGS.viewRadius2),
      attackradius2: v.optional(count, CONTEST_SETTINGS.attackRadius2),
      spawnradius2: v.optional(count, CONTEST_SETTINGS.spawnRadius2),
      engine_seed: seed,
      player_seed: seed,
      // Nothing reads these three: the food itself is recorded.
      food_rate: v.fallback(count, 0),
      food_turn: v.fallback(count, 0),
      food_start: v.fallback(count, 0),
      cutoff_turn: v.optional(count),
      cutoff_percent: v.optional(v.pipe(v.number(), v.finite())),
      cutoff: v.optional(ending),
      map: v.object({
        rows: count,
        cols: count,
        data: v.pipe(v.array(v.pipe(v.string(), v.length(map.cols))), v.length(map.rows)),
      }),
      scores: history,
      hive_history: history,
      bonus: each(whole()),
      ranking_turn: v.optional(turn),
      winning_turn: v.optional(turn),
    }),
  });
}

function piecesSchema({ revision, players, map }: Outline): Schema<Pieces> {
  const [row, col, owner] = [whole(0, map.rows - 1), whole(0, map.cols - 1), whole(0, players - 1)];
  const moves = v.pipe(v.string(), v.regex(/^[nesw-]*$/, "moves must be n, e, s, w or -"));
  if (revision === FIRST_REVISION) {
    const entry = v.tuple([row, col, turn, turn, v.optional(turn), v.optional(owner), v.optional(moves)]);
    return v.pipe(
      v.object({ ants: v.array(entry) }),
      v.transform(({ ants }) => separate(ants)),
    );
  }
  return v.object({
    hills: v.pipe(v.array(v.tuple([row, col, owner, turn])), v.maxLength(players * MAX_HILLS_EACH)),
    ants: v.array(v.strictTuple([row, col, turn, turn, owner, moves])),
    food: v.array(v.tupleWithRest([row, col, turn, v.optional(turn, NEVER)], owner)),
  });
}

function separate(entries: readonly FoodThenAnt[]): Pieces {
  const ants: AntEntry[] = [];
  const food: FoodEntry[] = [];
  for (const [row, col, placed, removed, died = NEVER, owner, moves = ""] of entries) {
    if (owner !== undefined) ants.push([row, col, removed, died, owner, moves]);
    if (placed < removed) food.push([row, col, placed, removed, ...(owner === undefined ? [] : [owner])]);
  }
  return { hills: [], ants, food };
}

function lastMoveIn({ ants }: Pieces): number {
  const last = ants.reduce(
    (most: number, [, , born, , , moves]: AntEntry): number => Math.max(most, born + moves.length),
    0,
  );
  return Math.min(last, MAX_TURNS);
}

/** Needs only the players, the map and the pieces. Throws an `InputError` that names the field at fault. */
export function readRecording(document: unknown): Recording {
  if (typeof Object(document).replaydata === "string") {
    throw new InputError("replaydata: is in the text format of the early beta; play the game again");
  }
  const { replaydata: outline } = checkShape(outlineSchema, document);
  const header = checkShape(headerSchema(outline), document);
  const { replaydata: pieces } = checkShape(v.object({ replaydata: piecesSchema(outline) }), document);
  return {
    ...header,
    game_length: header.game_length ?? lastMoveIn(pieces),
    replaydata: { ...header.replaydata, ...pieces },
  };
}
