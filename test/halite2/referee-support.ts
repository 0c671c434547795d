import { readFileSync } from "node:fs";
import type { Answer, Match } from "../../src/core/match.js";
import { Random } from "../../src/core/random.js";
import type { Halite2Message } from "../../src/games/halite2/protocol/message.js";
import { type Constants, STANDARD_CONSTANTS } from "../../src/games/halite2/rules/constants.js";
import { MODERN } from "../../src/games/halite2/rules/imitation/profiles.js";
import { Halite2Match } from "../../src/games/halite2/rules/match.js";
import { decompress } from "../../src/io/compression.js";
import { referencePath } from "../support/reference.js";

export const textOf = async (bytes: Uint8Array) =>
  new TextDecoder().decode(await decompress(Buffer.from(bytes), 2 ** 28));

export const referenceText = (...parts: string[]) => textOf(readFileSync(referencePath("halite2", ...parts)));

export const answer = (line: string): Answer => ({ lines: [line], milliseconds: 0, failure: null });

/** A two-player game on 240x160, past its set-up. Ships are `[owner, x, y]` and planets `[x, y, radius]`. */
export function scene(ships: number[][], planets: number[][] = [], constants: Partial<Constants> = {}) {
  const match = new Halite2Match({
    layout: {
      width: 240,
      height: 160,
      playerCount: 2,
      // Far from the action, these keep both players in the game.
      planets: [...planets, [220, 140, 5]].map(([x, y, radius]) => ({ x, y, radius })),
      ships: [...ships, [0, 200, 10], [1, 230, 10]].map(([owner, x, y]) => ({ owner, x, y })),
    },
    constants: { ...STANDARD_CONSTANTS, ...constants },
    profile: MODERN,
    seed: 1,
    record: true,
    names: ["", ""],
  });
  match.step([answer("a"), answer("b")]);
  const state = () => match.prompt(0).message();
  return {
    match,
    state,
    ship: (id: number) => state().ships.find((ship) => ship.id === id),
    play(first = "", second = "", idleTurns = 0) {
      match.step([answer(first), answer(second)]);
      for (let turn = 0; turn < idleTurns; turn++) match.step([answer(""), answer("")]);
    },
  };
}

/** Settles, then brawls and rams, at odd angles too. */
export function playChaos(match: Match<Halite2Message>, seats: number, beforeStep = () => {}) {
  const random = new Random(5);
  const orders = ({ ships, planets, playerId }: Halite2Message) =>
    ships
      .filter((ship) => ship.owner === playerId)
      .map((ship) => {
        const away = (body: { x: number; y: number }) => Math.hypot(body.x - ship.x, body.y - ship.y);
        const planet = planets.toSorted((left, right) => away(left) - away(right))[ship.id % 2];
        const isSettler = ship.id < 12 || ship.id % 3 === 0;
        if (isSettler && planet && away(planet) < planet.radius + 4.5) return `d ${ship.id} ${planet.id}`;
        const goal = (isSettler ? planet : ships.find((other) => other.owner !== playerId)) ?? ship;
        const degrees = Math.round((Math.atan2(goal.y - ship.y, goal.x - ship.x) * 180) / Math.PI);
        return `t ${ship.id} ${isSettler ? 3 : 7} ${degrees + 360 * (1 + random.integer(3))}`;
      })
      .join(" ");
  while (!match.isOver) {
    beforeStep();
    match.step(
      Array.from({ length: seats }, (_, seat) =>
        match.isPlaying(seat) ? answer(orders(match.prompt(seat).message())) : null,
      ),
    );
  }
}
