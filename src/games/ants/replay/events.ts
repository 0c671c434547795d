import type { Point } from "../../../core/annotations.js";
import type { Standing } from "../../../core/match.js";
import type { GameEvent } from "../../../core/replay.js";
import { AntsTorus } from "../map/torus.js";
import { stepOf } from "../rules/orders.js";
import { Playback } from "./playback.js";
import { lastTurnOf, namesIn, type Recording, seatsOf } from "./recording.js";

export const EJECTIONS: ReadonlyMap<string | undefined, string> = new Map([
  ["crashed", "crash"],
  ["crashed 0", "crash"],
  ["timeout", "timeout"],
  ["invalid", "invalid order"],
]);

/** The order of a turn's phases. */
const KINDS: readonly string[] = ["ejection", "death", "raze", "spawn", "gather"];

/** Ants that end a move on one square all die there, so an ant that dies alone on its square was beaten. */
function causeOfDeath(ownersOnSquare: readonly number[]): string {
  if (ownersOnSquare.length === 1) return "battle";
  return new Set(ownersOnSquare).size === 1 ? "own collision" : "collision";
}

function* antEvents({ replaydata: { map, ants, hills }, game_length }: Recording): Generator<GameEvent> {
  const torus = new AntsTorus({ height: map.rows, width: map.cols });
  const momentOf = (turn: number, square: number): number => turn * torus.area + square;
  const pointOf = (square: number): Point => ({ x: torus.x(square), y: torus.y(square) });
  const razes = new Set(hills.map(([row, col, , razed]) => momentOf(razed, torus.at(row, col))));
  const deaths = new Map<number, number[]>();
  for (const [row, col, born, died, player, moves] of ants) {
    let square = torus.at(row, col);
    if (born > 0) yield { turn: born, kind: "spawn", player, at: pointOf(square) };
    for (let turn = born + 1; turn <= born + moves.length; turn++) {
      square = torus.neighbour(square, stepOf(moves[turn - born - 1]));
      if (turn < died && razes.has(momentOf(turn, square)))
        yield { turn, kind: "raze", player, at: pointOf(square) };
    }
    if (died > game_length) continue;
    const owners = deaths.get(momentOf(died, square)) ?? [];
    owners.push(player);
    deaths.set(momentOf(died, square), owners);
  }
  for (const [moment, owners] of deaths) {
    const [turn, cause] = [Math.floor(moment / torus.area), causeOfDeath(owners)];
    for (const player of owners)
      yield { turn, kind: "death", player, at: pointOf(moment % torus.area), cause };
  }
}

/** Taken from the record, whatever rules made it. */
export function eventsIn(recording: Recording): GameEvent[] {
  const events = [...antEvents(recording)];
  for (const [y, x, , turn, player] of recording.replaydata.food) {
    if (player !== undefined) events.push({ turn, kind: "gather", player, at: { x, y } });
  }
  for (const player of seatsOf(recording)) {
    const cause = EJECTIONS.get(recording.status?.[player]);
    if (cause !== undefined)
      events.push({ turn: lastTurnOf(recording, player), kind: "ejection", player, cause });
  }
  return events.sort(
    (one, other) => one.turn - other.turn || KINDS.indexOf(one.kind) - KINDS.indexOf(other.kind),
  );
}

function finalScores({ score, replaydata: { scores, bonus } }: Recording): number[] | undefined {
  return score ?? scores?.map((history, seat) => history[history.length - 1] + (bonus?.[seat] ?? 0));
}

/** As recorded. Only a replay that holds no results at all is played to find them. */
export function standingsIn(recording: Recording): Standing[] {
  const scores = finalScores(recording);
  const ranks = recording.rank ?? scores?.map((score) => scores.filter((other) => other > score).length);
  if (ranks === undefined) return new Playback(recording).playOut().standings();
  return namesIn(recording).map(
    (name: string, id: number): Standing => ({
      id,
      name,
      rank: ranks[id] + 1,
      ejected: EJECTIONS.has(recording.status?.[id]) ? (recording.status?.[id] as string) : null,
    }),
  );
}
