// Whole journeys: a navigator flies a fleet to its goals, and the game's rules say what happened.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Bot } from "../src/core/bot.js";
import { InputError } from "../src/core/errors.js";
import type { Game } from "../src/core/game.js";
import { summariseLatency } from "../src/core/latency.js";
import { shellQuote } from "../src/core/text.js";
import type { Output } from "../src/io/whole-file.js";
import type { BotSource } from "../src/loader/bot-source.js";
import { loadModule } from "../src/loader/load-bot.js";
import { ModuleSeat } from "../src/match/seats/module-seat.js";
import { ProcessSeat } from "../src/match/seats/process-seat.js";
import type { Seat } from "../src/match/seats/seat.js";

/** What a user's module exports as `navigate`. Its arguments are the game's affair. */
export type Navigate = (...args: never[]) => void;

export interface Flight {
  /** By unit: the turn from which it stayed at its goal, or null. */
  readonly arrivals: readonly (number | null)[];
  /** The sum of the turns that the units would need in straight flight at full speed. */
  readonly straightTurns: number;
  readonly unitsLost: number;
  /** One for each turn played. */
  readonly turnMs: readonly number[];
  /** Why the navigator was stopped early. */
  readonly failure: string | null;
  encodeReplay(): Promise<Uint8Array>;
}

export interface Journey {
  readonly name: string;
  readonly size: number;
  /** Why the viewer could not open it, if so. */
  whyNoReplay(): string | null;
  /** For a command to read. */
  goalsText(): string;
  /** With the kit's own navigation, unless another is given. */
  bot(navigate?: Navigate): Bot;
  fly(seat: Seat, options: { name: string; maxTurns: number; record: boolean }): Promise<Flight>;
}

/** A file in `bench/<game>/` may export one as `journeys`. Without sizes, each scene has its own. */
export type Journeys = (sizes?: readonly number[]) => Journey[];

export interface JourneyMeasurement {
  readonly game: string;
  readonly name: string;
  readonly size: number;
  readonly navigator: string;
  readonly arrived: number;
  readonly turns: number;
  /** A unit that never arrives counts as arriving at the turn limit. */
  readonly cost: number;
  readonly collisions: number;
  readonly meanMs: number;
  readonly medianMs: number;
  readonly maxMs: number;
  readonly failure: string | null;
  /** For each turn from 0, how many had arrived for good. */
  readonly arrivedByTurn: readonly number[];
}

export interface Navigator {
  readonly name: string;
  /** `folder` is for its files, and is removed afterwards. */
  open(game: Game, journey: Journey, folder: string): Seat;
}

export const OUR_NAVIGATOR: Navigator = moduleNavigator("halyard");
const GOALS_PLACEHOLDER = "{goals}";

function moduleNavigator(name: string, navigate?: Navigate): Navigator {
  return {
    name,
    open: (_game: Game, journey: Journey): Seat => new ModuleSeat(journey.bot(navigate), { warmUp: true }),
  };
}

export async function loadNavigator(source: BotSource): Promise<Navigator> {
  if (source.kind === "module") {
    const { navigate } = await loadModule(source);
    if (typeof navigate !== "function")
      throw new InputError(`${source.path}: exports no function named "navigate"`);
    return moduleNavigator(source.name, navigate as Navigate);
  }
  if (source.kind === "bundled" || !source.command.includes(GOALS_PLACEHOLDER)) {
    const expected = `a module, or a command with ${GOALS_PLACEHOLDER} where it takes the file of goals`;
    throw new InputError(`--navigator: expected ${expected}, but got "${source.name}"`);
  }
  return {
    name: source.name,
    open(game: Game, journey: Journey, folder: string): Seat {
      const file = join(folder, "goals.txt");
      writeFileSync(file, journey.goalsText());
      return new ProcessSeat(game, source.command.split(GOALS_PLACEHOLDER).join(shellQuote(file)));
    },
  };
}

export async function measureJourney(
  game: Game,
  journey: Journey,
  navigator: Navigator,
  maxTurns: number,
  replay: Output | undefined,
): Promise<JourneyMeasurement> {
  const folder = mkdtempSync(join(tmpdir(), "halyard-journey-"));
  let seat: Seat | undefined;
  try {
    seat = navigator.open(game, journey, folder);
    const flight = await journey.fly(seat, { name: navigator.name, maxTurns, record: replay !== undefined });
    replay?.write(await flight.encodeReplay());
    const { name, size } = journey;
    const failure = flight.failure ?? seat.warnings()[0] ?? null;
    return {
      game: game.name,
      name,
      size,
      navigator: navigator.name,
      failure,
      ...summarise(flight, maxTurns),
    };
  } finally {
    await seat?.close(null);
    rmSync(folder, { recursive: true, force: true });
  }
}

function summarise(
  { arrivals, straightTurns, unitsLost, turnMs }: Flight,
  maxTurns: number,
): Omit<JourneyMeasurement, "game" | "name" | "size" | "navigator" | "failure"> {
  const turns = turnMs.length;
  const arrivedByTurn = new Array<number>(turns + 1).fill(0);
  let total = 0;
  for (const turn of arrivals) {
    total += turn ?? maxTurns;
    if (turn !== null) arrivedByTurn[turn]++;
  }
  for (let turn = 1; turn <= turns; turn++) arrivedByTurn[turn] += arrivedByTurn[turn - 1];
  const { medianMs, maxMs } = summariseLatency(turnMs);
  const meanMs = turnMs.reduce((sum, ms) => sum + ms, 0) / Math.max(turns, 1);
  const cost = total / Math.max(straightTurns, 1);
  return {
    arrived: arrivedByTurn[turns],
    turns,
    cost,
    collisions: unitsLost,
    meanMs,
    medianMs,
    maxMs,
    arrivedByTurn,
  };
}
