/** What it takes to play a recorded game again: its start, and each turn's answers. */
import type { Answer } from "../../../core/match.js";
import { writeOrders } from "../protocol/orders.js";
import type { PlanetSite } from "../rules/bodies.js";
import type { Profile } from "../rules/imitation/profiles.js";
import { Halite2Match } from "../rules/match.js";
import type { Layout } from "../rules/world.js";
import type { EventRecord, Recording, SiteRecord } from "./format.js";
import { shipsIn } from "./read-recording.js";
import { orderOf } from "./records.js";

export function layoutOf({ width, height, num_players, planets, frames }: Recording): Layout {
  return {
    width,
    height,
    playerCount: num_players,
    planets: planets.map(({ x, y, r }: SiteRecord): PlanetSite => ({ x, y, radius: r })),
    ships: shipsIn(frames[0]),
  };
}

export function restart(recording: Recording, profile: Profile, record: boolean): Halite2Match {
  const { constants, seed, player_names: names } = recording;
  return new Halite2Match({ layout: layoutOf(recording), constants, profile, seed, record, names });
}

export function recordedOrders({ moves }: Recording, turn: number, player: number): string[] {
  return writeOrders(Object.values(moves[turn - 1]?.[player]?.[0] ?? {}).map(orderOf));
}

export function recordedAnswers(recording: Recording, turn: number): Answer[] {
  return recording.player_names.map((name: string, player: number): Answer => {
    if (wasEjected(recording, turn, player)) {
      return { lines: [], milliseconds: 0, failure: { kind: "crash", reason: "was ejected" } };
    }
    const orders = turn < recording.frames.length ? recordedOrders(recording, turn, player).join(" ") : "q";
    return { lines: [turn === 0 ? name : orders], milliseconds: 0, failure: null };
  });
}

/** A replay does not say so, but an ejected player's ships vanish without being destroyed. */
export function wasEjected({ frames, stats }: Recording, turn: number, player: number): boolean {
  if (turn === 0) return stats[player].last_frame_alive < 0;
  const isLoss = ({ event, entity }: EventRecord): boolean =>
    event === "destroyed" && entity.owner === player;
  const hasVanished = turn < frames.length && Object.keys(frames[turn].ships[player]).length === 0;
  return hasVanished && !frames[turn - 1].events?.some(isLoss);
}
