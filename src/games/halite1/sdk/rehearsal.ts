import { Torus } from "../../../grid/torus.js";
import { playerCountOf, type SetupMessage } from "../protocol/message.js";
import type { Square } from "./square.js";
import type { Wish } from "./traffic.js";
import type { Turn } from "./turn.js";

// Cold code is slow on every square, so a small board warms it at a fraction of the real one's cost.
const SIDE = 14;
const TURN_COUNT = 4;

/** A corner of the real map, on which each player's land spreads by a step a turn from the diagonal. */
export function rehearsalInput(setup: SetupMessage): string {
  const [real, stage] = [new Torus(setup), new Torus({ width: SIDE, height: SIDE })];
  const squares = [...Array(stage.area).keys()];
  const cornerOf = (layer: Uint8Array): string =>
    squares.map((square: number): number => layer[real.square(stage.x(square), stage.y(square))]).join(" ");
  const strengths = cornerOf(setup.strengths);
  const lines = [`${setup.playerId}`, `${SIDE} ${SIDE}`, cornerOf(setup.productions)];
  const playerCount = playerCountOf(setup);
  for (let radius = 0; radius <= TURN_COUNT; radius++) {
    // Runs of one square are legal, and need none of the referee's code.
    lines.push(`1 ${spread(stage, playerCount, radius).join(" 1 ")} ${strengths}`);
  }
  return `${lines.join("\n")}\n`;
}

function spread(stage: Torus, playerCount: number, radius: number): Uint8Array {
  const owners = new Uint8Array(stage.area);
  for (let reach = 0; reach <= radius; reach++) {
    for (let id = 1; id <= playerCount; id++) {
      const start = Math.floor((id * SIDE) / playerCount);
      for (let down = -reach; down <= reach; down++) {
        const across = reach - Math.abs(down);
        owners[stage.square(start - across, start + down)] ||= id;
        owners[stage.square(start + across, start + down)] ||= id;
      }
    }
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
