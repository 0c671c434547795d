import type { Standing } from "../../../core/match.js";
import type { GameEvent } from "../../../core/replay.js";
import { WEST } from "../../../grid/torus.js";
import { destinationTable, type Frame, MAX_STRENGTH, NEUTRAL, STEPS } from "../board.js";
import { type Career, ranksOf } from "../rules/ranking.js";
import { ejectionTurns } from "./ejections.js";
import type { Recording } from "./recording.js";

export const EJECTED_IN_RECORD = "ejected in the recorded game, whose file does not say why";

export function standingsOf(recording: Recording): Standing[] {
  const ejections = ejectionTurns(recording);
  const ranks = ranksOf(ejections.map((turn, seat): Career => careerOf(recording, seat + 1, turn)));
  return recording.names.map(
    (name: string, seat: number): Standing => ({
      id: seat + 1,
      name,
      rank: ranks[seat],
      ejected: ejections[seat] === null ? null : EJECTED_IN_RECORD,
    }),
  );
}

function careerOf({ frames }: Recording, id: number, ejectedIn: number | null): Career {
  if (ejectedIn === 0) return { id, diedIn: 0, territory: 0, territorySum: 1 };
  const sizes = frames.map(({ owners }: Frame): number => owners.filter((owner) => owner === id).length);
  return {
    id,
    diedIn: sizes.includes(0) ? sizes.indexOf(0) : null,
    territory: sizes[sizes.length - 1],
    territorySum: sizes.reduce((sum: number, size: number): number => sum + size),
  };
}

/** A player's units are its squares: it starts with one, gains one at each `spawn` and loses one at each `death`. */
export function* eventsOf(recording: Recording): Iterable<GameEvent> {
  const { terrain, frames } = recording;
  const ejections = ejectionTurns(recording);
  const destinations = destinationTable(terrain);
  let owners = frames[0].owners.slice();
  for (let turn = 0; turn < frames.length; turn++) {
    const on = (square: number, kind: string, player: number): GameEvent => ({
      turn,
      kind,
      player,
      at: { x: square % terrain.width, y: Math.floor(square / terrain.width) },
    });
    for (const [seat, ejectedIn] of ejections.entries()) {
      if (ejectedIn !== turn) continue;
      yield { turn, kind: "ejection", player: seat + 1 };
      for (let square = 0; square < owners.length; square++) {
        if (owners[square] !== seat + 1) continue;
        owners[square] = NEUTRAL;
        yield { ...on(square, "death", seat + 1), cause: "ejection" };
      }
    }
    if (turn === 0) continue;
    for (const [square, player] of overflows(recording, turn, destinations))
      yield on(square, "overflow", player);
    const after = frames[turn].owners;
    for (let square = 0; square < owners.length; square++) {
      if (owners[square] === after[square]) continue;
      if (owners[square] !== NEUTRAL) yield { ...on(square, "death", owners[square]), cause: "combat" };
      if (after[square] !== NEUTRAL) yield on(square, "spawn", after[square]);
    }
    owners = after.slice();
  }
}

/** Where a player's pieces merged to more than the cap. A lone piece that merely outgrows it does not count. */
function* overflows(
  { terrain, names, frames, moves }: Recording,
  turn: number,
  destinations: Int32Array,
): Iterable<[square: number, player: number]> {
  const { owners, strengths } = frames[turn - 1];
  const area = owners.length;
  const piles = new Uint16Array(area * names.length);
  for (let square = 0; square < area; square++) {
    if (owners[square] === NEUTRAL) continue;
    const move = moves[turn - 1][square];
    const to = move > WEST ? square : destinations[square * STEPS + move];
    const pile = (owners[square] - 1) * area + to;
    const fitted = piles[pile] <= MAX_STRENGTH;
    piles[pile] += Math.min(MAX_STRENGTH, strengths[square] + (move === 0 ? terrain.productions[square] : 0));
    if (fitted && piles[pile] > MAX_STRENGTH) yield [to, owners[square]];
  }
}
