import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { CommanderError } from "commander";
import { InputError, isErrorOf } from "../../../core/errors.js";
import type { Game } from "../../../core/game.js";
import { mixSeed, Random } from "../../../core/random.js";
import { printable } from "../../../core/text.js";
import { readText } from "../../../io/files.js";
import { RefusedOutput } from "../../../outputs/outputs.js";
import { type AntsMap, normalStart, scenarioStart } from "../map/ants-map.js";
import { MAX_MAP_BYTES, parseMap } from "../map/parse-map.js";
import { drawFoodSettings, SymmetricFood, withoutFood } from "../rules/chance.js";
import type { Setup } from "../rules/setup.js";
import { type BotCommand, parseBotCommand } from "./bot-command.js";
import { claimFiles } from "./claim-files.js";
import { createCommand, type Flags, parseFlags } from "./flags.js";
import { Outputs } from "./outputs.js";
import { playRound, type Round } from "./play-round.js";

const BAD_FLAGS = 2;
const FAILED = 255;

function complain(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

function randomSeed(): bigint {
  return randomBytes(8).readBigInt64LE();
}

function setupFor(map: AntsMap, flags: Flags, round: number): Setup {
  // As in the official engine, a seed of 0 does not rise from round to round.
  const engineSeed = flags.engine_seed
    ? flags.engine_seed + BigInt(round)
    : (flags.engine_seed ?? randomSeed());
  const random = new Random(mixSeed(Number(engineSeed >> 32n), Number(BigInt.asUintN(32, engineSeed))));
  const { food_rate: rate, food_turn: turn, food_start: start, food_visible: visible } = flags;
  const food = drawFoodSettings({ rate, turn, start, visible }, random);
  return {
    map,
    names: flags.bots,
    settings: {
      loadTimeMs: flags.loadtime,
      turnTimeMs: flags.turntime,
      turns: flags.turns,
      viewRadius2: flags.viewradius2,
      attackRadius2: flags.attackradius2,
      spawnRadius2: flags.spawnradius2,
      playerSeed: flags.player_seed ?? randomSeed(),
    },
    cutoff: { turns: flags.cutoff_turn, share: flags.cutoff_percent },
    isStrict: flags.strict === true,
    chance:
      flags.food === "none" ? withoutFood(random) : new SymmetricFood(map, flags.viewradius2, food, random),
    food,
    engineSeed,
  };
}

/** For a map that is not symmetric, the official engine writes an error in place of the replay, and goes on. */
async function playOrRecordError(round: Round, createSetup: () => Setup): Promise<void> {
  let setup: Setup;
  try {
    setup = createSetup();
  } catch (error) {
    if (!isErrorOf(InputError, error)) throw error;
    complain(error.message);
    round.outputs.replay(JSON.stringify({ playernames: round.labels.playernames, error: error.message }));
    return;
  }
  await playRound(round, setup);
}

async function playRounds(game: Game, flags: Flags, path: string): Promise<void> {
  const map = (flags.scenario ? scenarioStart : normalStart)(parseMap(path, readText(path, MAX_MAP_BYTES)));
  const count = flags.bots.length;
  if (count !== map.playerCount && !(flags.fill && count > 0 && count < map.playerCount)) {
    complain(`Incorrect number of bots for map.  Need ${map.playerCount}, got ${count}`);
    for (const bot of flags.bots) complain(`Bot Cmd: ${bot}`);
    return;
  }
  const bots = flags.bots.map(parseBotCommand);
  const playernames = bots.map((bot: BotCommand): string | null => bot.name);
  const page = await claimFiles(game, flags, map.playerCount);
  for (let round = 0; round < flags.rounds; round++) {
    const labels = { game_id: flags.game + round, playernames };
    const outputs = new Outputs(flags, labels.game_id);
    // A replay on standard output does not end its line.
    const lineEnd = round > 0 && flags.log_stdout ? "\n" : "";
    if (flags.rounds > 1)
      process.stdout.write(`${lineEnd}# playgame round ${round}, game id ${labels.game_id}\n`);
    try {
      await playOrRecordError(
        { game, flags, bots, outputs, page, labels },
        (): Setup => setupFor(map, flags, round),
      );
    } finally {
      outputs.close();
    }
  }
}

/** Stands in for playgame.py, whose exit status is 0 even for the wrong number of bots. */
export async function runEngine(game: Game, args: readonly string[]): Promise<number> {
  const command = createCommand();
  try {
    const flags = parseFlags(command, args);
    if (flags.map_file === undefined || !existsSync(flags.map_file)) {
      command.outputHelp();
      throw new InputError(
        `--map_file: ${flags.map_file ? `${flags.map_file} does not exist` : "a map is needed"}`,
      );
    }
    await playRounds(game, flags, flags.map_file);
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_FLAGS;
    if (!isErrorOf(InputError, error)) throw error;
    complain(error.message);
    return error instanceof RefusedOutput ? BAD_FLAGS : FAILED;
  }
}
