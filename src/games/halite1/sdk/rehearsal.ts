import { Torus } from "../../../grid/torus.js";
import { NEUTRAL } from "../board.js";
import type { SetupMessage } from "../protocol/message.js";
import type { Square } from "./square.js";
import type { Goal } from "./traffic.js";
import type { Turn } from "./turn.js";

/** Boards are rehearsed until about this many squares have been read, which takes some 30 ms from cold. */
const REHEARSED_SQUARES = 6000;
const MAX_TURNS = 8;

/** The real map, with every player's land spreading from its start until the fronts meet. */
export function rehearsalInput(setup: SetupMessage): string {
  const torus = new Torus(setup);
  const starts = [...setup.owners.keys()].filter(
    (square: number): boolean => setup.owners[square] !== NEUTRAL,
  );
  const turnCount = Math.min(MAX_TURNS, Math.ceil(REHEARSED_SQUARES / torus.area));
  const finalRadius = Math.sqrt(torus.area / Math.max(1, starts.length) / 2);
  const lines = [`${setup.playerId}`, `${setup.width} ${setup.height}`, setup.productions.join(" ")];
  for (let turn = 0; turn <= turnCount; turn++) {
    const owners = spread(setup, torus, starts, Math.floor((finalRadius * turn) / turnCount));
    // Runs of one square are legal, and need none of the referee's code.
    lines.push(`1 ${owners.join(" 1 ")} ${setup.strengths.join(" ")}`);
  }
  return `${lines.join("\n")}\n`;
}

function spread(setup: SetupMessage, torus: Torus, starts: readonly number[], radius: number): Uint8Array {
  const owners = new Uint8Array(torus.area);
  for (const start of starts) {
    for (let down = -radius; down <= radius; down++) {
      const reach = radius - Math.abs(down);
      for (let right = -reach; right <= reach; right++) {
        owners[torus.square(torus.x(start) + right, torus.y(start) + down)] = setup.owners[start];
      }
    }
  }
  // Lands may overlap, but nobody is left without a square.
  for (const start of starts) owners[start] = setup.owners[start];
  return owners;
}

/** A plain strategy that calls what most bots call. */
export function understudy(turn: Turn<string>): void {
  const frontier = turn.frontier();
  const worth = turn.influence(({ production }: Square): number => production, { decay: 0.5, rounds: 2 });
  const cheapest = turn.costField(frontier, ({ production }: Square): number => production, {
    start: ({ index }: Square): number => -worth[index],
  });
  const nearest = turn.distanceField(frontier);
  turn.steer(
    turn.mySquares.map(
      (square: Square): Goal => ({
        square,
        directions: [cheapest.direction(square), nearest.direction(square)],
      }),
    ),
  );
  for (const square of turn.border()) {
    const weaker = turn.neighbours(square).find((other: Square): boolean => other.strength < square.strength);
    if (weaker !== undefined) turn.move(square, turn.directionTo(square, weaker));
  }
}
