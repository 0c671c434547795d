import type { Point } from "../../src/core/annotations.js";
import type { Bot } from "../../src/core/bot.js";
import { defineBot, distance, MAX_THRUST, type Turn } from "../../src/games/halite2/index.js";
import { judgeReply } from "../../src/games/halite2/protocol/judge-reply.js";
import { StatePrompts } from "../../src/games/halite2/protocol/state-prompts.js";
import { MAX_STARTING_SHIPS } from "../../src/games/halite2/replay/read-recording.js";
import { Recorder } from "../../src/games/halite2/replay/recorder.js";
import { STANDARD_CONSTANTS } from "../../src/games/halite2/rules/constants.js";
import { MODERN } from "../../src/games/halite2/rules/imitation/profiles.js";
import { playTurn } from "../../src/games/halite2/rules/turn.js";
import { World } from "../../src/games/halite2/rules/world.js";
import type { Seat } from "../../src/match/seats/seat.js";
import type { Flight, Journey, Journeys, Navigate } from "../journeys.js";
import { type JourneyScene, SCENES, type SceneMaker } from "./journey-scenes.js";

/** A ship this near its goal is there. */
const ARRIVAL_RADIUS = 1;
/** Far above the game's limit, so that a slow navigator is still measured. */
const ANSWER_LIMIT_MS = 60_000;

type Goals = ReadonlyMap<number, Point>;

export const journeys: Journeys = (sizes?: readonly number[]): Journey[] =>
  SCENES.flatMap(({ name, make, maxSize, sizes: own }: SceneMaker): Journey[] =>
    (sizes ?? own).filter((size) => size <= maxSize).map((size) => journeyOf(name, size, () => make(size))),
  );

function moveAll(turn: Turn, goals: Goals): void {
  for (const ship of turn.myShips) {
    const goal = goals.get(ship.id);
    if (goal !== undefined) turn.moveTo(ship, goal);
  }
}

export function journeyOf(name: string, size: number, make: () => JourneyScene): Journey {
  let made: JourneyScene | undefined;
  const scene = (): JourneyScene => (made ??= make());
  return {
    name,
    size,
    whyNoReplay: (): string | null =>
      scene().ships.length > MAX_STARTING_SHIPS
        ? `a replay starts with at most ${MAX_STARTING_SHIPS} ships`
        : null,
    goalsText: (): string =>
      scene()
        .goals.map(({ x, y }, id) => `${id} ${x} ${y}\n`)
        .join(""),
    bot(navigate?: Navigate): Bot {
      const goals: Goals = new Map(scene().goals.map(({ x, y }, id) => [id, { x, y }]));
      const play = (navigate as typeof moveAll | undefined) ?? moveAll;
      return defineBot({ name, play: (turn: Turn): void => play(turn, goals) }) as Bot;
    },
    fly: (seat, options): Promise<Flight> => fly(scene(), seat, options),
  };
}

/** A game for one player that ends when every ship that is left is at its goal. */
async function fly(
  { ships, goals, ...map }: JourneyScene,
  seat: Seat,
  { name, maxTurns, record }: Parameters<Journey["fly"]>[1],
): Promise<Flight> {
  const layout = { ...map, playerCount: 1, ships: ships.map(({ x, y }) => ({ x, y, owner: 0 })) };
  const world = new World(layout, STANDARD_CONSTANTS, MODERN);
  const recorder = record ? new Recorder(world, 0) : null;
  world.witness = recorder;
  const arrivals = goals.map((): number | null => null);
  const turnMs: number[] = [];
  const setup = await seat.ask(new StatePrompts(world, "setup").to(0), ANSWER_LIMIT_MS);
  let failure = setup.failure?.reason ?? null;
  while (
    noteArrivals(world, goals, arrivals, turnMs.length) > 0 &&
    failure === null &&
    turnMs.length < maxTurns
  ) {
    const answer = await seat.ask(new StatePrompts(world, "turn").to(0), ANSWER_LIMIT_MS);
    const { orders, offence } = judgeReply(answer.lines, MAX_THRUST);
    failure = (answer.failure ?? offence)?.reason ?? null;
    if (failure !== null) break;
    turnMs.push(answer.milliseconds);
    recorder?.beginTurn([orders]);
    playTurn(world, [orders]);
    recorder?.addFrame();
  }
  const [{ built, ships: survivors }] = world.players;
  const straight = (goal: Point, id: number): number =>
    Math.ceil(Math.max(distance(ships[id], goal) - ARRIVAL_RADIUS, 0) / MAX_THRUST);
  const stats = {
    rank: 1,
    total_ship_count: built,
    damage_dealt: 0,
    last_frame_alive: turnMs.length,
    init_response_time: Math.trunc(setup.milliseconds),
    average_frame_response_time: turnMs.reduce((sum, ms) => sum + ms, 0) / (turnMs.length + 1),
    max_frame_response_time: Math.trunc(Math.max(0, ...turnMs)),
  };
  return {
    arrivals,
    straightTurns: goals.reduce((sum, goal, id) => sum + straight(goal, id), 0),
    unitsLost: ships.length + built - survivors.length,
    turnMs,
    failure: failure && `${failure}\n${seat.stderrTail()}`.trimEnd(),
    encodeReplay: (): Promise<Uint8Array> => (recorder as Recorder).encode([name], { 0: stats }, true),
  };
}

/** Returns how many living ships are still on their way. */
function noteArrivals(
  world: World,
  goals: readonly Point[],
  arrivals: (number | null)[],
  turn: number,
): number {
  let underWay = 0;
  for (let id = 0; id < goals.length; id++) {
    const ship = world.shipOf(0, id);
    const isThere = ship !== null && distance(ship.position, goals[id]) <= ARRIVAL_RADIUS;
    arrivals[id] = isThere ? (arrivals[id] ?? turn) : null;
    if (ship !== null && !isThere) underWay++;
  }
  return underWay;
}
