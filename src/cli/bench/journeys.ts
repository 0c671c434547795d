import { join } from "node:path";
import { discoverBenchmarks } from "../../../bench/discover.js";
import {
  type Journey,
  type JourneyMeasurement,
  loadNavigator,
  measureJourney,
  OUR_NAVIGATOR,
} from "../../../bench/journeys.js";
import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Output } from "../../io/whole-file.js";
import type { BotSource } from "../../loader/bot-source.js";
import { replayOf } from "../../outputs/kinds.js";
import type { Outputs } from "../../outputs/outputs.js";

export interface JourneyFlags {
  readonly sizes?: readonly number[];
  readonly filter: string;
  readonly maxTurns: number;
  readonly replayDir?: string;
}

/** Checks the navigators and claims the replays. What it returns flies the journeys. */
export async function planJourneys(
  game: Game,
  sources: readonly BotSource[],
  outputs: Outputs,
  { sizes, filter, maxTurns, replayDir }: JourneyFlags,
): Promise<() => Promise<JourneyMeasurement[]>> {
  const journeys = ((await discoverBenchmarks(game.name)).journeys?.(sizes) ?? []).filter(
    ({ name }: Journey) => `journey: ${name}`.includes(filter.toLowerCase()),
  );
  if (journeys.length === 0 && (sources.length > 0 || replayDir !== undefined)) {
    const flag = sources.length > 0 ? "--navigator" : "--replay-dir";
    throw new InputError(`${flag}: is for journeys, and ${game.title} has none that these flags select`);
  }
  const navigators = [OUR_NAVIGATOR];
  for (const source of sources) navigators.push(await loadNavigator(source));
  const flights: (() => Promise<JourneyMeasurement>)[] = [];
  for (const journey of journeys) {
    for (const [index, navigator] of navigators.entries()) {
      const replay =
        replayDir === undefined ? undefined : await claimReplay(game, journey, index, replayDir, outputs);
      flights.push(() => measureJourney(game, journey, navigator, maxTurns, replay));
    }
  }
  return async (): Promise<JourneyMeasurement[]> => {
    const measurements: JourneyMeasurement[] = [];
    for (const fly of flights) measurements.push(await fly());
    return measurements;
  };
}

function claimReplay(
  game: Game,
  journey: Journey,
  navigator: number,
  folder: string,
  outputs: Outputs,
): Promise<Output> {
  const { name, size } = journey;
  const obstacle = journey.whyNoReplay();
  if (obstacle !== null) {
    throw new InputError(
      `--replay-dir: "${name}" with ${size} ${game.units} cannot be written, since ${obstacle}; use --sizes or --filter`,
    );
  }
  const file = `${name.replaceAll(" ", "-")}-${size}-${navigator}${game.replayExtension}`;
  return outputs.claim(join(folder, file), replayOf(game));
}
