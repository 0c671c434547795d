import type { AntsMap, Placement } from "../map/ants-map.js";
import { AntsTorus } from "../map/torus.js";
import type { Settings } from "../protocol/message.js";
import type { AntEntry, FoodEntry, HillEntry, Recording } from "./recording.js";

export function byFirstTurn<Entry extends AntEntry | FoodEntry>(entries: readonly Entry[]): Entry[][] {
  const turns: Entry[][] = [];
  for (const entry of entries) {
    turns[entry[2]] ??= [];
    turns[entry[2]].push(entry);
  }
  return turns;
}

export function settingsIn({ replaydata: data }: Recording): Settings {
  return {
    loadTimeMs: data.loadtime,
    turnTimeMs: data.turntime,
    rows: data.map.rows,
    cols: data.map.cols,
    turns: data.turns,
    viewRadius2: data.viewradius2,
    attackRadius2: data.attackradius2,
    spawnRadius2: data.spawnradius2,
    playerSeed: data.player_seed,
  };
}

/** The starting ants come from the record, since a scenario may put them anywhere on land. */
export function startingPosition({ replaydata: { players, map, hills, ants } }: Recording): AntsMap {
  const torus = new AntsTorus({ height: map.rows, width: map.cols });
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
      ants.flatMap(([row, col, born, , owner]: AntEntry): Placement[] =>
        born === 0 ? [place(row, col, owner)] : [],
      ),
    ),
    food: [],
  };
}

/** What cannot be on the board is left off it, and so shows up as a difference. */
function onePerLandSquare(water: Uint8Array, pieces: readonly Placement[]): Placement[] {
  const bySquare = new Map<number, Placement>();
  for (const piece of pieces) if (!water[piece.square]) bySquare.set(piece.square, piece);
  return [...bySquare.values()];
}
