import { type Command, InvalidArgumentError, Option } from "commander";
import { between } from "../../arena/options.js";
import { printable, shellQuote } from "../../core/text.js";
import type { FitOptions, FitReport } from "../../fit/fit.js";
import { FIT_DEFAULTS, fitMoveModel, MAX_FIT_GAMES, MAX_FIT_MOVES, MAX_HOLD_OUT } from "../../fit/fit.js";
import type { Scores } from "../../fit/score.js";
import { print, printTable } from "../../io/terminal.js";
import { notify, report, showProgress } from "../shared/attendance.js";
import type { Flags } from "../shared/options.js";
import * as options from "../shared/options.js";
import { numberAs } from "../shared/options.js";
import { fieldOption } from "../shared/run-flags.js";
import { guardAgainstStrayOutput } from "../shared/stray-output.js";

const PLAYERS_SHOWN = 10;
const SKIPPED_SHOWN = 5;

export function define(command: Command): void {
  const { wholeNumber } = options;
  const { games, holdOut, maxMoves, l2, seed } = FIT_DEFAULTS;
  command
    .addArgument(options.gameArgument())
    .argument("<bot>", "a bundled bot or a module that forecasts with an OpponentModel")
    .argument("[replays...]", "replay files, and folders of them")
    .option("--player <name...>", "whose moves to fit, by name (default: everyone's)")
    .option("--out <file.json>", "where the weights go")
    .option("--hold-out <share>", "the share of the games that is only measured on", parseShare, holdOut)
    .option("--max-moves <count>", "the most moves to train on", wholeNumber(1, MAX_FIT_MOVES), maxMoves)
    .option(
      "--l2 <number>",
      "the penalty on squared weights",
      numberAs(between(0, Number.POSITIVE_INFINITY)),
      l2,
    )
    .option("--against <bot...>", "opponents for the bot to play first")
    .addOption(fieldOption())
    .option("--games <count>", `games against them (default: ${games})`, wholeNumber(1, MAX_FIT_GAMES))
    .option("--keep <folder>", "where the replays of those games go")
    .addOption(options.seedOption("the seed of those games, and of the sample of moves").default(seed))
    .addOption(options.sizeOption())
    .addOption(new Option("--map <file>", "map file, for a game that has them").conflicts("size"))
    .addOption(options.backendOption())
    .option("--no-time-limits", "let the bots think for as long as they like")
    .addOption(options.turnTimeOption())
    .addOption(options.maxTurnsOption())
    .addOption(options.forceOption())
    .addOption(options.jsonOption())
    .action((game: string, bot: string, replays: string[], { json, ...flags }: Flags<FitOptions>) => {
      guardAgainstStrayOutput();
      const onProgress: FitOptions["onProgress"] = (progress) => showProgress("games", progress);
      const call = fitMoveModel({ ...flags, game, bot, replays, notify, onProgress });
      return report(json, call, (fitted) => printReport(bot, fitted));
    });
}

function parseShare(text: string): number {
  const share = text.trim() === "" ? Number.NaN : Number(text);
  if (share >= 0 && share <= MAX_HOLD_OUT) return share;
  throw new InvalidArgumentError(`Expected a number from 0 to ${MAX_HOLD_OUT}.`);
}

function printReport(bot: string, { training, heldOut, weights, out, skipped }: FitReport): void {
  for (const cause of skipped.slice(0, SKIPPED_SHOWN)) notify(`skipped ${cause}`);
  if (skipped.length > SKIPPED_SHOWN) notify(`skipped ${skipped.length - SKIPPED_SHOWN} more files`);
  print(`Fitted ${Object.keys(weights).length} weights to ${amountOf(training)}.`);
  if (heldOut === null) print("No move was held out, so the fit is not measured.");
  else {
    print(`Held out: ${amountOf(heldOut)}.\n`);
    const players = heldOut.players.toSorted((one, other) => other.moves - one.moves).slice(0, PLAYERS_SHOWN);
    printTable(
      ["player", "weights", "log loss", "accuracy", "online log loss"],
      [
        ...rowsOf(players.length > 1 ? "all" : players[0].name, heldOut),
        ...(players.length > 1 ? players.flatMap((player) => rowsOf(player.name, player)) : []),
      ],
    );
  }
  if (out === null) print("\nAdd --out to keep the weights.");
  else {
    print("\nTo use the weights, import them as model.json and give them to the bot's MoveModel.");
    print(`If it has a model.json already, name the bot ${printable(shellQuote(`${bot}+model=${out}`))}`);
  }
}

function amountOf({ moves, games }: FitReport["training"]): string {
  return `${moves} moves of ${games} ${games === 1 ? "game" : "games"}`;
}

function rowsOf(player: string, scores: Scores): string[][] {
  return (["uniform", "current", "fitted"] as const).map((name, row) => {
    const { logLoss, accuracy, onlineLogLoss } = scores[name];
    return [
      row === 0 ? player : "",
      name,
      logLoss.toFixed(3),
      `${(100 * accuracy).toFixed(1)}%`,
      onlineLogLoss.toFixed(3),
    ];
  });
}
