import { join } from "node:path";
import { InputError } from "../../core/errors.js";
import { shellQuote } from "../../core/text.js";
import { resolveBotFile } from "../../loader/bot-file.js";
import { LOG_HEADING } from "../../runtime/log-file.js";
import { type Contender, commandContender } from "../contender.js";
import type { Contest } from "../contest.js";
import type { GameOptions, RunOptions } from "../options.js";
import type { Referee } from "../pool/job.js";
import { mentions, namesBots, passesCommands, pathsOfBot } from "./command.js";
import { writesReplay } from "./play-refereed.js";
import { readRefereeFile } from "./referee-file.js";

/** What only a game whose rules Halyard has can do. */
const NEEDS_RULES: Readonly<Record<string, string>> = {
  size: "--size",
  map: "--map",
  turnTime: "--turn-time",
  maxTurns: "--max-turns",
  from: "--from",
  turn: "--turn",
  view: "--view",
  annotate: "--annotate",
  logs: "--logs",
  report: "--report",
};

export function refereeContest(options: GameOptions & Pick<RunOptions, "notify">): Contest {
  const referee = readRefereeFile(options.game);
  const { path, name, players } = referee;
  const { backend = "wasm", timeLimits = true } = options;
  const given = Object.entries(options).find(([key, value]) => value && Object.hasOwn(NEEDS_RULES, key));
  const flag = given ? NEEDS_RULES[given[0]] : backend !== "wasm" && "--backend";
  if (flag)
    throw new InputError(`${flag}: cannot be used with a referee file, whose command sets up the game`);
  if (!namesBots(referee.command))
    options.notify?.(`warning: the command in ${path} has no {bot1}, so the referee is not told who plays`);
  if (!mentions(referee.command, "seed"))
    options.notify?.(`warning: the command in ${path} has no {seed}, so paired games do not share a map`);
  return {
    game: null,
    title: name,
    conditions: { game: name, backend, timeLimits, referee },
    usualSeats: players.min,
    replays: {
      ending: writesReplay(referee) ? referee.replayEnding : ".log",
      // Of another program's format nothing is known, so only a name that the arena chose vouches for one.
      kind: {
        name: "known to be a replay",
        recognises: ({ head, realPath }) =>
          head.startsWith(LOG_HEADING) || /-losses[\\/]game-/.test(realPath),
      },
    },
    checkSeats(seats: number): void {
      if (seats >= players.min && seats <= players.max) return;
      const range = players.min === players.max ? players.min : `${players.min} to ${players.max}`;
      const hint = seats < players.min ? " (compare, tune and ablate fill further seats from --field)" : "";
      throw new InputError(`${path}: a game has ${range} players, not ${seats}${hint}`);
    },
    resolveBots: async (bots: readonly string[]): Promise<Contender[]> =>
      bots.map((bot: string): Contender => contenderOf(referee, bot)),
  };
}

/** Only the referee knows what a bot may be, so anything but a bot file is passed on as it was typed. */
function contenderOf({ command, folder }: Referee, name: string): Contender {
  if (!name.trim() || name.includes("\0")) throw new InputError(`bot "${name}" is no command line or name`);
  const declared = resolveBotFile(name);
  if (declared === null && /^[^\s+]+\.json(\+|$)/i.test(name))
    throw new InputError(`bot "${name}": there is no such bot file`);
  if (declared !== null && !passesCommands(command))
    throw new InputError(
      `bot "${name}": the referee is given no {bot1}, so a bot file's command cannot reach it`,
    );
  const source = declared ?? { kind: "command", name, command: name };
  const paths = pathsOfBot(command, name).map((path) =>
    shellQuote(path.startsWith("/") ? path : join(folder, path)),
  );
  const searched = [source.searched ?? source.command, ...paths].join("\n");
  return commandContender(name, paths.length === 0 ? source : { ...source, searched });
}
