import { setFlagsFromString } from "node:v8";
import type { Bot, BotDefinition, Player, Sdk } from "../../../core/bot.js";
import { mixSeed } from "../../../core/random.js";
import type { Tools } from "../../../core/tools.js";
import { NavigationMemory } from "../kernels/navigation-memory.js";
import type { Halite2Message } from "../protocol/message.js";
import { protocol } from "../protocol/reader.js";
import type { Planet } from "./bodies.js";
import { TIME_LIMITS } from "./constants.js";
import { rehearsalCount, rehearsalInput } from "./rehearsal.js";
import { type Tally, updateTally } from "./tally.js";
import { Turn } from "./turn.js";
import { understudy } from "./understudy.js";

/** From about this many ships, one turn's objects can fill V8's young generation. */
const HUGE_FLEET = 2000;
let isPretenuring = true;

/**
 * When nearly all the objects of one literal outlive a collection, V8 makes the later ones in its old generation.
 * A huge fleet's first turn looks like that, though its objects all die with it, and every turn then takes a third longer.
 */
function keepObjectsYoung(): void {
  if (isPretenuring) setFlagsFromString("--no-allocation-site-pretenuring");
  isPretenuring = false;
}

class Halite2Player implements Player<Halite2Message, Turn<string>> {
  timeLimitMs: number = TIME_LIMITS.setupMs;
  private readonly name: string;
  private readonly tools: Tools<string>;
  private turn: Turn<string> | null = null;
  private number: number = 0;
  private tally: Tally | null = null;
  private memory: NavigationMemory = new NavigationMemory();

  constructor(name: string, tools: Tools<string>) {
    this.name = name;
    this.tools = tools;
  }

  read(message: Halite2Message): Turn<string> {
    if (message.ships.length >= HUGE_FLEET) keepObjectsYoung();
    const isSetup = message.phase === "setup";
    this.timeLimitMs = isSetup ? TIME_LIMITS.setupMs : TIME_LIMITS.turnMs;
    this.number = isSetup ? 0 : this.number + 1;
    this.tally = updateTally(isSetup ? null : this.tally, message, this.number);
    this.memory = new NavigationMemory(isSetup ? undefined : this.memory.noted);
    this.turn = new Turn(this.tools, message, this.number, this.tally, null, this.memory);
    return this.turn;
  }

  reply(): string[] {
    const { turn } = this;
    // Or the collector would copy all this turn's objects while the next one is read.
    this.turn = null;
    // A second line of name would be read as the orders of turn 1.
    if (this.number === 0) return [this.name.replace(/[\r\n]+/g, " ")];
    return [turn?.commands() ?? ""];
  }
}

export const sdk: Sdk<Halite2Message, Turn<string>> = {
  game: "halite2",
  protocol,
  seedFrom: ({ playerId, width, height, planets }: Halite2Message): number =>
    // Rounded, since referees differ in the last bits of a planet.
    mixSeed(
      playerId,
      width,
      height,
      ...planets.map(({ x, y }: Planet): number => Math.round(1000 * (x + y))),
    ),
  createPlayer: (name: string, tools: Tools<string>): Halite2Player => new Halite2Player(name, tools),
  rehearsalInput,
  rehearsalCount,
  understudy,
};

export type Halite2Bot<Parameter extends string = string, Memory = unknown> = BotDefinition<
  Turn<Parameter>,
  Parameter,
  Memory
> &
  Pick<Bot<Halite2Message, Turn<string>>, "sdk">;

/** Makes a strategy into a bot, to be a module's default export. */
export function defineBot<Parameter extends string = never, Memory = undefined>(
  definition: BotDefinition<Turn<Parameter>, Parameter, Memory>,
): Halite2Bot<Parameter, Memory> {
  return { ...definition, sdk };
}
