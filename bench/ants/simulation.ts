import type { Backend } from "../../src/core/tools.js";
import { type AntsSimulation, createTurn, type GuessedPiece, type Turn } from "../../src/games/ants/index.js";
import { type Placement, squaresOf } from "../../src/games/ants/map/ants-map.js";
import type { AntsReplay } from "../../src/games/ants/replay/open-replay.js";
import { byFirstTurn, settingsIn, startingPosition } from "../../src/games/ants/replay/recorded-start.js";
import { type AntEntry, lastTurnOf, type Recording, seatsOf } from "../../src/games/ants/replay/recording.js";
import { stepOf } from "../../src/games/ants/rules/orders.js";
import { directionOf } from "../../src/games/ants/sdk/directions.js";
import type { Step } from "../../src/grid/torus.js";
import type { BenchCase, RecordedGame, SuiteInput } from "../suite.js";

type Variants = Record<string, () => unknown>;

/** A recorded game before its first turn, with all of its food to come. */
export function openingOf(recording: Recording, backend: Backend): AntsSimulation {
  const { map, food } = recording.replaydata;
  const { torus, water, hills, ants } = startingPosition(recording);
  const rows = map.data.map((row: string): string => row.replace(/[^%]/g, "."));
  const guessed = ({ square, owner }: Placement): GuessedPiece => ({ at: square, owner });
  // Replays of older rules have food where the final ones allow none.
  const isFree = (at: number, pieces: readonly Placement[]): boolean =>
    !water[at] && pieces.every(({ square }) => square !== at);
  const allFood = food
    .map(([row, col, turn]) => ({ at: torus.at(row, col), turn }))
    .filter(({ at }) => isFree(at, hills));
  return createTurn(rows, { backend, settings: settingsIn(recording) }).simulate({
    hills: hills.map(guessed),
    ants: ants.map(guessed),
    food: allFood.filter(({ at, turn }) => turn === 0 && isFree(at, ants)).map(({ at }) => at),
    newFood: allFood.filter(({ turn }) => turn > 0),
    scores: seatsOf(recording).map(() => squaresOf(hills, 0).length),
  });
}

/** Plays an opening on as recorded. Returns each turn's orders, and by slot the ant of the record. */
export function follow(
  simulation: AntsSimulation,
  recording: Recording,
): { plan: Uint8Array[]; entries: AntEntry[] } {
  const { flat } = simulation;
  const births = byFirstTurn(recording.replaydata.ants);
  const squareOf = ([row, col]: AntEntry): number => row * recording.replaydata.map.cols + col;
  const ejected = seatsOf(recording).filter((seat) =>
    /crashed|timeout|invalid/.test(recording.status?.[seat] ?? ""),
  );
  const entries: AntEntry[] = [];
  const plan: Uint8Array[] = [];
  for (let turn = 1; ; turn++) {
    for (const entry of births[turn - 1] ?? []) {
      const slot = flat.slotAt(squareOf(entry));
      if (slot >= 0) entries[slot] = entry;
    }
    if (turn > recording.game_length || simulation.isOver) return { plan, entries };
    for (const seat of ejected) if (Math.max(1, lastTurnOf(recording, seat)) === turn) flat.eject(seat);
    const orders = flat.createOrders();
    entries.forEach(([, , born, , , moves], slot) => {
      orders[slot] = stepOf(moves[turn - born - 1] ?? "-");
    });
    for (const entry of births[turn] ?? []) {
      const hill = flat.hillSquares.indexOf(squareOf(entry));
      if (hill >= 0) orders[flat.antSquares.length + hill] = 1;
    }
    flat.step(orders);
    plan.push(orders);
  }
}

function onBothBackends(
  recording: Recording,
  prepare: (opening: AntsSimulation, plan: Uint8Array[]) => () => unknown,
): Variants {
  const { plan } = follow(openingOf(recording, "wasm"), recording);
  return { wasm: prepare(openingOf(recording, "wasm"), plan), ts: prepare(openingOf(recording, "ts"), plan) };
}

function stepThrough(opening: AntsSimulation, plan: readonly Uint8Array[]): AntsSimulation {
  const simulation = opening.clone();
  for (const orders of plan) if (!simulation.isOver) simulation.flat.step(orders);
  return simulation;
}

/** The SDK would refuse some recorded orders, so each turn is played on a clone, and the record goes on beside it. */
function playThroughTurns(opening: AntsSimulation, plan: readonly Uint8Array[]): void {
  const recorded = opening.clone();
  const { antSquares, antDeaths } = recorded.flat;
  const slots = new Int32Array(opening.turnOf(0).grid.area);
  for (const orders of plan) {
    if (recorded.isOver) return;
    for (let slot = 0; slot < antSquares.length && antSquares[slot] >= 0; slot++) {
      if (antDeaths[slot] === 0) slots[antSquares[slot]] = slot;
    }
    const simulation = recorded.clone();
    for (const player of simulation.players) {
      const turn: Turn = simulation.turnOf(player);
      const movers = turn.myAnts.filter(({ square }) => orders[slots[square]] !== 0);
      turn.moveAll(
        movers.map((ant) => ({ ant, directions: [directionOf(orders[slots[ant.square]] as Step)] })),
      );
    }
    simulation.step();
    recorded.flat.step(orders);
  }
}

function casesOf({ name: scene, replay }: RecordedGame): BenchCase[] {
  const { recording } = replay as AntsReplay;
  const jobs = Math.max(1, follow(openingOf(recording, "wasm"), recording).plan.length);
  const timed = (name: string, count: number, prepare: Parameters<typeof onBothBackends>[1]): BenchCase => ({
    name,
    scene,
    jobs: count,
    variants: (): Variants => onBothBackends(recording, prepare),
  });
  return [
    timed("simulation step", jobs, (opening, plan) => () => stepThrough(opening, plan)),
    timed("simulation rollout", jobs, (opening, plan) => () => opening.flat.rollouts([plan])),
    timed("simulation clone", 1, (opening, plan) => {
      const midway = stepThrough(opening, plan.slice(0, plan.length >> 1));
      return () => midway.clone();
    }),
    timed("simulation turnOf", jobs, (opening, plan) => () => playThroughTurns(opening, plan)),
  ];
}

export function suite({ recordings }: SuiteInput): BenchCase[] {
  return recordings.flatMap(casesOf);
}
