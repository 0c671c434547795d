import { replayOf } from "../outputs/kinds.js";
import { type Contender, resolveContenders } from "./contender.js";
import type { Contest } from "./contest.js";
import { checkSeats, type GameOptions, venueOf } from "./options.js";
import { refereeContest } from "./referee/contest.js";
import { namesReferee } from "./referee/referee-file.js";

export async function openContest(options: GameOptions): Promise<Contest> {
  if (namesReferee(options.game)) return refereeContest(options);
  const venue = await venueOf(options);
  const { game, conditions } = venue;
  return {
    game,
    title: game.title,
    conditions,
    usualSeats: 2,
    replays: { ending: game.replayExtension, kind: replayOf(game) },
    checkSeats: (seats: number): void => checkSeats(venue, seats),
    resolveBots: (names: readonly string[]): Promise<Contender[]> => resolveContenders(game.name, names),
  };
}
