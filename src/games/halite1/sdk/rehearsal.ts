import { playerCountOf, type SetupMessage } from "../protocol/message.js";
import type { Square } from "./square.js";
import type { Wish } from "./traffic.js";
import type { Turn } from "./turn.js";

/** How much of its stripe each player holds, turn by turn: an opening, a middle game and a full board. */
const REACHES: readonly number[] = [0.1, 0.5, 1];
/** A usual start grows slowly enough to compile the code as it goes. A board that starts full needs it at once. */
const TURN_COUNT = { usual: 2, crowded: 12 } as const;

/** The real map, on which each player's land is a stripe. */
export function rehearsalInput(setup: SetupMessage): string {
  const strengths = setup.strengths.join(" ");
  // Runs of one square are legal, and need none of the referee's code.
  const boards = REACHES.map(
    (reach: number): string => `1 ${stripes(setup, reach).join(" 1 ")} ${strengths}`,
  );
  const lines = [
    `${setup.playerId}`,
    `${setup.width} ${setup.height}`,
    setup.productions.join(" "),
    boards[0],
  ];
  const isCrowded = setup.owners.filter(Boolean).length > playerCountOf(setup);
  const turnCount = isCrowded ? TURN_COUNT.crowded : TURN_COUNT.usual;
  for (let turn = 0; turn < turnCount; turn++) lines.push(boards[turn % boards.length]);
  return `${lines.join("\n")}\n`;
}

function stripes(setup: SetupMessage, reach: number): Uint8Array {
  const { width, height } = setup;
  const playerCount = playerCountOf(setup);
  const owners = new Uint8Array(width * height);
  const share = owners.length / playerCount;
  for (let id = 1; id <= playerCount; id++) {
    const start = Math.floor((id - 1) * share);
    owners.fill(id, start, start + Math.max(1, Math.floor(reach * share)));
  }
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
  turn.moveAll(
    turn.mySquares.map(
      (square: Square): Wish => ({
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
