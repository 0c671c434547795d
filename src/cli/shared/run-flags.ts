import { type Command, Option } from "commander";
import { MAX_GAMES, RUN_OPTIONS } from "../../arena/options.js";
import * as options from "./options.js";

export function addRunOptions(command: Command): Command {
  return options
    .addGameOptions(command, "the seed that the games' seeds come from (default: random)")
    .addOption(workersOption().conflicts("queue"))
    .option("--queue <url>", "hand the games to the workers of this Redis server")
    .option("--results <file>", "where games are saved and resumed from (default: a file in results/)")
    .addOption(options.forceOption())
    .addOption(options.jsonOption());
}

export function workersOption(): Option {
  return new Option("--workers <count>", "games to play at once (default: one for each core)").argParser(
    options.numberAs(RUN_OPTIONS.workers),
  );
}

export function gamesOption(flag: string, description: string, min: number): Option {
  return new Option(`${flag} <count>`, description).argParser(options.wholeNumber(min, MAX_GAMES));
}

export function fieldOption(): Option {
  return new Option("--field <bot...>", "more bots for every game, one for each further seat").default(
    [],
    "none",
  );
}

export function againstOption(): Option {
  return new Option(
    "--against <bot...>",
    "opponents that both sides meet on the same seeds, in place of each other",
  );
}

export function freshOption(): Option {
  return new Option("--fresh", "discard the games in the results file and start again");
}
