import type { EventRecord, Frame, PlayerOutcome, Recording } from "./format.js";

type Game = Omit<Recording, "stats">;

/** Fills in what the file does not state. Damage is then that of weapons alone, since a collision leaves no figure. */
export function completeStats(game: Game): Recording["stats"] {
  const outcomes = game.player_names.map((_name: string, player: number): Omit<PlayerOutcome, "rank"> => {
    const stated = game.statedStats[player] ?? {};
    const count = (kind: EventRecord["event"]): number => eventsBy(game, player, kind).length;
    return {
      total_ship_count: stated.total_ship_count ?? count("spawned"),
      damage_dealt: stated.damage_dealt ?? count("attack") * game.constants.WEAPON_DAMAGE,
      last_frame_alive: stated.last_frame_alive ?? lastFrameAlive(game, player),
    };
  });
  const bestFirst = outcomes.toSorted(
    (left, right) =>
      right.last_frame_alive - left.last_frame_alive ||
      right.total_ship_count - left.total_ship_count ||
      right.damage_dealt - left.damage_dealt,
  );
  return Object.fromEntries(
    outcomes.map((outcome, player) => {
      const rank = game.statedStats[player]?.rank ?? bestFirst.indexOf(outcome) + 1;
      return [player, { rank, ...outcome }];
    }),
  );
}

function eventsBy({ frames }: Game, player: number, kind: EventRecord["event"]): EventRecord[] {
  return frames.flatMap(({ events = [] }: Frame): EventRecord[] =>
    events.filter(({ event, entity }: EventRecord): boolean => event === kind && entity.owner === player),
  );
}

function lastFrameAlive({ frames, player_names }: Game, player: number): number {
  const last = frames.findLastIndex(({ ships }: Frame): boolean => Object.keys(ships[player]).length > 0);
  // The name that the engine gives such a bot is the only other sign of a failure at start-up.
  return last === 0 && player_names[player].endsWith("timed out during Init") ? -1 : last;
}
