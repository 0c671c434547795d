export const REVISION = 3;

/** An end turn past the game's last means that the piece was still there. */
export type HillEntry = [row: number, col: number, owner: number, razed: number];
export type AntEntry = [row: number, col: number, born: number, died: number, owner: number, moves: string];
export type FoodEntry = [row: number, col: number, placed: number, removed: number, ...gatherer: number[]];

/** An official replay file. The optional results are missing from some; `verify` checks those that are there. */
export interface Recording {
  game_length: number;
  /** The official engine may list fewer names than players, and null for a bot that is not a file. */
  playernames?: (string | null)[];
  status?: string[];
  playerturns?: number[];
  score?: number[];
  rank?: number[];
  replaydata: {
    revision: number;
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
    cutoff?: string;
    map: { rows: number; cols: number; data: string[] };
    hills: HillEntry[];
    ants: AntEntry[];
    food: FoodEntry[];
    scores?: number[][];
    hive_history?: number[][];
    bonus?: number[];
    ranking_turn?: number;
    winning_turn?: number;
  };
}

export function seatsOf({ replaydata }: Recording): number[] {
  return [...Array(replaydata.players).keys()];
}

export function namesIn(recording: Recording): string[] {
  return seatsOf(recording).map((seat: number): string => recording.playernames?.[seat] ?? `player ${seat}`);
}

/** The last turn in which the player was asked. Before `playerturns`, its scores stopped as it went out. */
export function lastTurnOf(
  { playerturns, status, game_length, replaydata }: Recording,
  seat: number,
): number {
  const isOut = (status?.[seat] ?? "survived") !== "survived";
  const turnOut = isOut ? replaydata.scores?.[seat].length : undefined;
  return Math.min(playerturns?.[seat] ?? turnOut ?? game_length, game_length);
}
