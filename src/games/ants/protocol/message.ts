export interface SquareReport {
  readonly row: number;
  readonly col: number;
}

/** A bot is player 0 to itself, and numbers the others in the order it meets them. */
export interface OwnedReport extends SquareReport {
  readonly owner: number;
}

/** What every bot is told before the game. Radii are squared and inclusive. */
export interface Settings {
  readonly loadTimeMs: number;
  readonly turnTimeMs: number;
  readonly rows: number;
  readonly cols: number;
  /** The last turn that may be played. */
  readonly turns: number;
  readonly viewRadius2: number;
  readonly attackRadius2: number;
  /** Despite the official name, how far an ant gathers food. */
  readonly spawnRadius2: number;
  /** Any signed 64-bit value, and the same for every bot. */
  readonly playerSeed: bigint;
}

/** The contest's values for the settings that depend on neither the map nor the seed. */
export const CONTEST_SETTINGS: Omit<Settings, "rows" | "cols" | "playerSeed"> = {
  loadTimeMs: 3000,
  turnTimeMs: 500,
  turns: 1000,
  viewRadius2: 77,
  attackRadius2: 5,
  spawnRadius2: 1,
};

/** What one player sees after a turn. Each list is in row-major order. */
export interface Sightings {
  /** Only the water that is seen for the first time. */
  readonly water: SquareReport[];
  readonly hills: OwnedReport[];
  readonly ants: OwnedReport[];
  readonly food: SquareReport[];
  /** Last turn's dead in sight, and all of the player's own. A square may repeat. */
  readonly dead: OwnedReport[];
}

export interface SetupMessage extends Settings {
  readonly phase: "setup";
}

export interface TurnMessage extends Sightings {
  readonly phase: "turn";
  /** From 1. */
  readonly turn: number;
}

/** The lists are in the bot's own numbering, with null (`None` on the wire) for players it never met. */
export interface EndMessage extends Sightings {
  readonly phase: "end";
  readonly playerCount: number;
  readonly scores: (number | null)[];
  readonly statuses: (string | null)[];
  readonly playerTurns: (number | null)[];
}

export type AntsMessage = SetupMessage | TurnMessage | EndMessage;
