import type { Highlight } from "../../../core/film.js";
import { EJECTED } from "../../../drawing/blame.js";
import type { Recording } from "../replay/format.js";
import { wasEjected } from "../replay/reenact.js";
import type { PlanetState, PlanetTrack, ShipTrack } from "./scenes.js";

/** `fleets` is by seat, then by frame. */
export function highlightsOf(
  recording: Recording,
  ships: readonly ShipTrack[],
  planets: readonly PlanetTrack[],
  fleets: readonly (readonly number[])[],
): Highlight[] {
  const downfalls = fleets.flatMap((fleet: readonly number[], seat: number): Highlight[] => {
    // After a failure at start-up, the game may end before the ships vanish.
    if (wasEjected(recording, 0, seat)) return [{ turn: 1, seat, text: EJECTED, isExit: true }];
    const turn = fleet.indexOf(0);
    if (turn < 1) return [];
    const text = wasEjected(recording, turn, seat) ? EJECTED : "is out: its last ship is destroyed";
    return [{ turn, seat, text, isExit: true }];
  });
  const fortunes = planets.flatMap((planet: PlanetTrack): Highlight[] =>
    fortunesOf(planet, recording.num_frames),
  );
  return [...downfalls, ...firstLoss(ships), ...fortunes];
}

function firstLoss(ships: readonly ShipTrack[]): Highlight[] {
  const turnOf = ({ from, states }: ShipTrack): number => from + states.length;
  const [first] = ships
    .filter(({ ending }: ShipTrack): boolean => ending !== null)
    .sort((one: ShipTrack, other: ShipTrack): number => turnOf(one) - turnOf(other));
  if (!first?.ending) return [];
  return [{ turn: turnOf(first), seat: first.seat, text: "loses the game's first ship", at: first.ending }];
}

function fortunesOf({ id, x, y, states }: PlanetTrack, frameCount: number): Highlight[] {
  const at = { x, y };
  const changes = states.flatMap(({ seat }: PlanetState, turn: number): Highlight[] => {
    const before = states[turn - 1]?.seat ?? null;
    if (turn === 0 || seat === before) return [];
    return [{ turn, seat: seat ?? before, text: `${seat === null ? "loses" : "takes"} planet ${id}`, at }];
  });
  if (states.length === frameCount) return changes;
  return [...changes, { turn: states.length, seat: null, text: `Planet ${id} explodes`, at }];
}
