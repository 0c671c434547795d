// Where the games come from: replay files, and games against opponents that are played first.

import type { Venue } from "../arena/options.js";
import { hashOf } from "../arena/results/fingerprint.js";
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { mixSeed } from "../core/random.js";
import type { Replay } from "../core/replay.js";
import type { Output } from "../io/whole-file.js";
import type { BotSource } from "../loader/bot-source.js";
import { playSources } from "../match/play-seats.js";
import { decodeReplay, readReplayFile } from "../replay/replay-file.js";

/** A game that can be opened again, so that those held out need not stay in memory. */
export interface Recording {
  /** The bot's own seat, if it played. */
  readonly seat?: number;
  open(): Promise<Replay>;
}

/** A recording as it is first opened. */
export interface FreshRecording extends Recording {
  readonly replay: Replay;
}

export interface Sparring {
  readonly bot: BotSource;
  readonly opponents: readonly BotSource[];
  readonly field: readonly BotSource[];
  readonly games: number;
  readonly seed: number;
  /** One for each game, or none. */
  readonly keep: readonly Output[];
}

/** `seen` holds the hashes of the games so far, since a copy could be both trained on and held out. */
export async function readRecording(game: Game, path: string, seen: Set<string>): Promise<FreshRecording> {
  const { replay, document } = await readReplayFile(path, game);
  const hash = hashOf(JSON.stringify(document));
  if (seen.has(hash)) throw new InputError(`${path}: is a copy of an earlier replay`);
  seen.add(hash);
  return { replay, open: async (): Promise<Replay> => (await readReplayFile(path, game)).replay };
}

/** Each opponent has a run of games, so that every one is both trained on and held out. */
export async function playRecording(
  { game, conditions }: Venue,
  { bot, opponents, field, games, seed, keep }: Sparring,
  number: number,
  notify: (text: string) => void,
): Promise<FreshRecording> {
  const lineup = [opponents[Math.floor((number * opponents.length) / games)], ...field];
  const seat = number % (lineup.length + 1);
  lineup.splice(seat, 0, bot);
  const { match, players } = await playSources(game, lineup, {
    ...conditions,
    seed: mixSeed(seed, number) || 1,
    record: true,
    seatOptions: () => ({ backend: conditions.backend, warmUp: conditions.timeLimits }),
  });
  for (const [place, { ejected, turnMs, stderrTail }] of players.entries()) {
    if (ejected === null) continue;
    const complaint = `${lineup[place].name} was ejected from game ${number + 1}: ${ejected}`;
    if (number === 0 && turnMs.length <= 1) throw new InputError(`${complaint}\n${stderrTail}`.trimEnd());
    notify(complaint);
  }
  const bytes = await match.encodeReplay();
  keep[number]?.write(bytes);
  const open = async (): Promise<Replay> => (await decodeReplay(bytes, "a game", game)).replay;
  return { seat, open, replay: await open() };
}

/** The seats of the players with these names, in any letter case. A name also fits "name v12". */
export function seatsNamed({ players }: Replay, names: readonly string[]): number[] {
  const plain = (name: string): string => `${name.trim().normalize().toLowerCase()} `;
  return [...players.keys()].filter(
    (seat) => names.length === 0 || names.some((name) => plain(players[seat].name).startsWith(plain(name))),
  );
}
