import type { Backend } from "../../src/core/tools.js";
import { game } from "../../src/games/halite1/game.js";
import { createTurn, DIRECTIONS, type SceneSquare, type Turn } from "../../src/games/halite1/index.js";
import type { Recording } from "../../src/games/halite1/replay/recording.js";
import type { Halite1Replay } from "../../src/games/halite1/replay/replay.js";
import { recordGame } from "../recordings.js";
import type { BenchCase, RecordedGame, SuiteInput } from "../suite.js";

type Start = ReturnType<Turn["simulate"]>;

function startOf({ terrain, frames }: Recording, backend: Backend): Start {
  const { width, height, productions } = terrain;
  const squares = Array.from(
    productions,
    (production: number, index: number): SceneSquare => ({
      x: index % width,
      y: Math.floor(index / width),
      production,
      owner: frames[0].owners[index],
      strength: frames[0].strengths[index],
    }),
  );
  return createTurn({ width, height, squares, backend }).simulate();
}

function stepFlat(start: Start, { moves }: Recording): void {
  const simulation = start.clone();
  for (const orders of moves) if (!simulation.isOver) simulation.flat.step(orders);
}

/** Opens every player's turn and gives every square its order. */
function stepTurns(start: Start, { moves }: Recording): void {
  const simulation = start.clone();
  for (const orders of moves) {
    if (simulation.isOver) return;
    for (const player of simulation.players) {
      const turn = simulation.turnOf(player);
      for (const square of turn.mySquares) turn.move(square, DIRECTIONS[orders[square.index]] ?? "still");
    }
    simulation.step();
  }
}

function casesOf({ name, replay }: RecordedGame): BenchCase[] {
  const { recording } = replay as Halite1Replay;
  const scene = `${name}, ${recording.terrain.width}x${recording.terrain.height}`;
  const timed = (
    label: string,
    jobs: number,
    work: (start: Start, recording: Recording) => unknown,
  ): BenchCase => ({
    name: `simulation ${label}`,
    scene,
    jobs,
    variants(): Record<string, () => unknown> {
      const [wasm, ts] = [startOf(recording, "wasm"), startOf(recording, "ts")];
      return { wasm: (): unknown => work(wasm, recording), ts: (): unknown => work(ts, recording) };
    },
  });
  return [
    timed("step", replay.turnCount, stepFlat),
    timed("turnOf", replay.turnCount, stepTurns),
    timed("clone", 1, (start: Start): Start => start.clone()),
  ];
}

export async function* suite({ recordings }: SuiteInput): AsyncIterable<BenchCase> {
  yield* casesOf(await recordGame(game, ["improved", "improved"], { width: 50, height: 50 }));
  yield* recordings.flatMap(casesOf);
}
