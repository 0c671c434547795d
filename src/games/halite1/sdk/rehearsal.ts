import { playerCountOf, type SetupMessage } from "../protocol/message.js";
import type { Square } from "./square.js";
import type { Wish } from "./traffic.js";
import type { Turn } from "./turn.js";

/** How much of its stripe each player holds, turn by turn: an opening, a middle game and a full board. */
const REACHES: readonly number[] = [0.1, 0.5, 1];
/** A usual start grows slowly enough to compile the code as it goes, and cold code is slow on every square. */
const USUAL = { width: 14, height: 14, turns: 3 } as const;
/** A board that starts full needs compiled code at once. */
const CROWDED_TURNS = 12;

/** The real map or a scrap of it, on which each player's land is a stripe. */
export function rehearsalInput(setup: SetupMessage): string {
  const playerCount = playerCountOf(setup);
  const isCrowded = setup.owners.filter(Boolean).length > playerCount;
  const { width, height, turns } = isCrowded ? { ...setup, turns: CROWDED_TURNS } : USUAL;
  const area = width * height;
  const [strengths, productions] = [setup.strengths, setup.productions].map((layer: Uint8Array): string =>
    Array.from({ length: area }, (_: unknown, square: number): number => layer[square % layer.length]).join(
      " ",
    ),
  );
  // Runs of one square are legal, and need none of the referee's code.
  const boards = REACHES.map(
    (reach: number): string => `1 ${stripes(area, playerCount, reach).join(" 1 ")} ${strengths}`,
  );
  const lines = [`${setup.playerId}`, `${width} ${height}`, productions, boards[0]];
  for (let turn = 0; turn < turns; turn++) lines.push(boards[turn % boards.length]);
  return `${lines.join("\n")}\n`;
}

function stripes(area: number, playerCount: number, reach: number): Uint8Array {
  const owners = new Uint8Array(area);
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
