import type { Step } from "../../../grid/torus.js";
import type { Board } from "../rules/board.js";
import { ranksOf } from "../rules/board.js";
import { type Ant, type Food, type Hill, type Player, STEP_LETTERS } from "../rules/pieces.js";
import type { Referee } from "../rules/referee.js";
import { CONTEST_CUTOFF } from "../rules/setup.js";
import { type AntEntry, type FoodEntry, type HillEntry, REVISION, type Recording } from "./recording.js";

/** The board as the official engine draws it, where an empty hill is `I`, razed or not. */
export function pictureOf({ torus, water, foodAt, livingAnts, allHills }: Board): string[] {
  const symbols = Array.from(water, (isWater: number): string => (isWater ? "%" : "."));
  for (const square of foodAt.keys()) symbols[square] = "*";
  for (const ant of livingAnts) symbols[ant.square] = "abcdefghij"[ant.owner];
  for (const { square } of allHills)
    symbols[square] = symbols[square] === "." ? "I" : symbols[square].toUpperCase();
  return [...Array(torus.height).keys()].map((row: number): string =>
    symbols.slice(row * torus.width, (row + 1) * torus.width).join(""),
  );
}

function piecesOf(board: Board): Pick<Recording["replaydata"], "hills" | "ants" | "food"> {
  const at = (square: number): [number, number] => [board.torus.y(square), board.torus.x(square)];
  const never = board.turn + 1;
  return {
    hills: board.allHills.map(
      (hill: Hill): HillEntry => [...at(hill.square), hill.owner, hill.razedTurn ?? never],
    ),
    ants: board.allAnts.map(
      (ant: Ant): AntEntry => [
        ...at(ant.birthSquare),
        ant.birthTurn,
        ant.deathTurn ?? never,
        ant.owner,
        ant.steps.map((step: Step): string => STEP_LETTERS[step]).join(""),
      ],
    ),
    food: board.allFood.map(({ square, placedTurn, removedTurn, gatherer }: Food): FoodEntry => {
      const entry: FoodEntry = [...at(square), placedTurn, removedTurn ?? never];
      return gatherer === null ? entry : [...entry, gatherer];
    }),
  };
}

/** The game so far, in the shape of a replay file. */
export function recordingOf({ setup, board, history, ending }: Referee): Recording {
  const { settings, cutoff, food } = setup;
  const each = <Key extends keyof Player>(key: Key): Player[Key][] =>
    board.players.map((player: Player): Player[Key] => player[key]);
  return {
    game_length: board.turn,
    playernames: [...setup.names],
    status: each("status"),
    playerturns: each("lastTurn"),
    score: each("score"),
    rank: ranksOf(board),
    replaydata: {
      revision: REVISION,
      players: board.players.length,
      loadtime: settings.loadTimeMs,
      turntime: settings.turnTimeMs,
      turns: settings.turns,
      viewradius2: settings.viewRadius2,
      attackradius2: settings.attackRadius2,
      spawnradius2: settings.spawnRadius2,
      engine_seed: setup.engineSeed,
      player_seed: settings.playerSeed,
      food_rate: food.rate,
      food_turn: food.turn,
      food_start: food.start,
      // The official engine leaves these two out, and so `verify` has to infer them.
      cutoff_turn: cutoff.turns === CONTEST_CUTOFF.turns ? undefined : cutoff.turns,
      cutoff_percent: cutoff.share === CONTEST_CUTOFF.share ? undefined : cutoff.share,
      cutoff: ending ?? "none",
      map: { rows: board.torus.height, cols: board.torus.width, data: pictureOf(board) },
      ...piecesOf(board),
      scores: history.scores,
      hive_history: history.hives,
      bonus: each("bonus"),
      ranking_turn: history.ranks.changedTurn,
      winning_turn: history.winners.changedTurn,
    },
  };
}

/** `extras` are further top-level fields. */
export function replayText(referee: Referee, extras: object = {}): string {
  const recording = recordingOf(referee);
  const { engine_seed, player_seed, ...data } = recording.replaydata;
  const fields = (value: object): string => JSON.stringify(value).slice(1, -1);
  // JSON.stringify cannot write a 64-bit number.
  const seeds = `"engine_seed":${engine_seed},"player_seed":${player_seed}`;
  const results = fields({
    challenge: "ants",
    replayformat: "json",
    ...recording,
    location: "localhost",
    game_id: 0,
    ...extras,
    replaydata: undefined,
  });
  return `{${results},"replaydata":{${seeds},${fields(data)}}}`;
}
