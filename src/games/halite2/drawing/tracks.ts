import type {
  EntityRecord,
  EventRecord,
  Frame,
  MoveRecord,
  Recording,
  ShipRecord,
  SiteRecord,
} from "../replay/format.js";
import type { PlanetState, PlanetTrack, ShipState, ShipTrack, Volley } from "./scenes.js";

export function shipTracks({ frames, moves, player_names }: Recording): ShipTrack[] {
  const tracks = new Map<number, ShipTrack>();
  frames.forEach(({ ships, events = [] }: Frame, frame: number): void => {
    for (const seat of player_names.keys()) {
      for (const ship of Object.values(ships[seat])) {
        const track = tracks.get(ship.id) ?? { id: ship.id, seat, from: frame, states: [], ending: null };
        tracks.set(ship.id, track);
        const heading = track.states.at(-1)?.heading ?? 0;
        track.states.push(shipState(ship, heading, moves[frame]?.[seat]?.[0]?.[ship.id]));
      }
    }
    for (const event of events) {
      const track = event.entity.type === "ship" ? tracks.get(event.entity.id) : undefined;
      if (event.event !== "destroyed" || track === undefined) continue;
      track.ending = { x: rounded(event.x), y: rounded(event.y), time: frame + rounded(event.time) };
    }
  });
  return [...tracks.values()];
}

function shipState({ x, y, health, docking }: ShipRecord, heading: number, move?: MoveRecord): ShipState {
  const { status, planet_id: planet, turns_left: turnsLeft } = docking;
  const state = { x: rounded(x), y: rounded(y), health, status, planet, turnsLeft, heading };
  if (move?.type === "dock") return { ...state, order: `dock at planet ${move.planet_id}` };
  if (move?.type !== "thrust") return { ...state, order: move?.type };
  return { ...state, order: move.type, heading: move.angle, thrust: move.magnitude };
}

export function planetTracks({ planets, frames, num_players }: Recording): PlanetTrack[] {
  return planets.map(({ id, x, y, r, docking_spots: spots }: SiteRecord): PlanetTrack => {
    const states = frames.flatMap((frame: Frame): PlanetState[] => {
      const planet = frame.planets?.[id];
      if (planet === undefined) return [];
      const { owner, health, docked_ships, current_production: stored } = planet;
      const seat = owner !== null && owner < num_players ? owner : null;
      return [{ seat, health, attached: docked_ships.length, stored }];
    });
    return { id, x, y, radius: Math.abs(r), spots, states };
  });
}

export function volleysAfter({ events = [] }: Frame, frame: number): Volley[] {
  return events.flatMap((event: EventRecord): Volley[] => {
    if (event.event !== "attack") return [];
    const targets = event.targets.map(({ id }: EntityRecord): number => id);
    return [{ time: frame + rounded(event.time), shooter: event.entity.id, targets }];
  });
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}
