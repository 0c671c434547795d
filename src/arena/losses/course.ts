// How one game went for the bot under test, in few enough numbers to store with every game.
import type { Series } from "../../core/film.js";
import type { Game } from "../../core/game.js";
import type { Replay } from "../../core/replay.js";

export const CAUSES = ["ejection", "own collisions", "early rush", "outfought", "outgrown"] as const;

export type Cause = (typeof CAUSES)[number];

export interface Course {
  readonly width: number;
  readonly height: number;
  /** The game's own charts, after each of `sampledTurns(turns)`. */
  readonly charts: readonly { readonly title: string; readonly own: number[]; readonly rival: number[] }[];
  /** What went most wrong, and from which turn. It means something only if the game was lost. */
  readonly cause: Cause;
  readonly turn: number;
}

/** Seats of one game. */
export interface Duel {
  readonly own: number;
  readonly rival: number;
}

const SAMPLE_GROWTH = 1.1;
const RUSH_TURNS = 60;
/** Of the units that it had lost by the time it fell behind. */
const COLLISION_SHARE = 0.2;
/** A lead in units, as a ratio, that was worth keeping. */
const CLEAR_LEAD = 1.1;

/** The same turns in every game, dense at the start, up to the first at or after `lastTurn`. */
export function sampledTurns(lastTurn: number): number[] {
  const turns = [0];
  for (let turn = 0; turn < lastTurn; turns.push(turn))
    turn = Math.max(turn + 2, Math.round(turn * SAMPLE_GROWTH));
  return turns;
}

export function courseOf(game: Game, replay: Replay, duel: Duel): Course | undefined {
  const film = game.film?.(replay);
  if (film === undefined) return undefined;
  const turns = sampledTurns(replay.turnCount);
  const sample = (values: Series["values"][number]): number[] =>
    turns.map((turn: number): number => values[Math.min(turn, values.length - 1)] ?? 0);
  const charts = film.series.map(({ title, values }: Series) => ({
    title,
    own: sample(values[duel.own]),
    rival: sample(values[duel.rival]),
  }));
  const units = film.series[0].values;
  // With more than two players the game goes on without it, and a rival that dies later has not been caught up with.
  const outAt = 1 + units[duel.own].findLastIndex((count): boolean => Number(count) > 0);
  const [own, rival] = [duel.own, duel.rival].map((seat): number[] =>
    units[seat].slice(0, outAt + 1).map(Number),
  );
  return { width: film.width, height: film.height, charts, ...diagnose(replay, duel, own, rival) };
}

/** `own` and `rival` count units after each turn, until the game ends or `own` is out. */
function diagnose(
  replay: Replay,
  duel: Duel,
  own: number[],
  rival: number[],
): Pick<Course, "cause" | "turn"> {
  const [player, opponent] = [duel.own, duel.rival].map((seat: number): number => replay.players[seat].id);
  const events = [...replay.events()];
  const ejection = events.find((event): boolean => event.kind === "ejection" && event.player === player);
  if (ejection !== undefined) return { cause: "ejection", turn: Math.max(1, ejection.turn) };

  const lastTurn = Math.min(own.length - 1, replay.turnCount);
  const behindFrom = Math.min(1 + own.findLastIndex((units, turn) => units >= rival[turn]), lastTurn);
  const deaths = events.filter(({ kind, turn }): boolean => kind === "death" && turn <= behindFrom);
  const collisionsOf = (owner: number) =>
    deaths.filter((death): boolean => death.player === owner && death.cause === "own collision");
  const collisions = collisionsOf(player);
  const excess = collisions.length - collisionsOf(opponent).length;
  const lost = deaths.filter((death): boolean => death.player === player).length;
  if (excess > 0 && excess >= COLLISION_SHARE * lost)
    return { cause: "own collisions", turn: collisions[0].turn };

  const rushedAt = firstHalving(own.slice(0, RUSH_TURNS + 1));
  if (rushedAt !== null && behindFrom <= RUSH_TURNS) return { cause: "early rush", turn: rushedAt };
  const hadLead = own.some(
    (units, turn) => turn > RUSH_TURNS && units > 0 && units >= CLEAR_LEAD * rival[turn],
  );
  return {
    cause: hadLead || own[lastTurn] >= rival[lastTurn] ? "outfought" : "outgrown",
    turn: Math.max(1, behindFrom),
  };
}

/** The first turn after which no more than half of the most units so far were left. */
function firstHalving(units: readonly number[]): number | null {
  let peak = 0;
  for (const [turn, count] of units.entries()) {
    if (peak > 0 && count <= peak / 2) return turn;
    peak = Math.max(peak, count);
  }
  return null;
}
