import type { Backend } from "../../src/core/tools.js";
import type { Flat, Turn } from "../../src/games/halite2/index.js";
import type { Recording } from "../../src/games/halite2/replay/format.js";
import { readRecording } from "../../src/games/halite2/replay/read-recording.js";
import type { BenchCase, Suite, SuiteInput } from "../suite.js";
import { departure, recordedFlatOrders, recordedTurns } from "./predictions.js";

/** Recorded turns that one simulation plays through without departing from the record. */
interface Stretch {
  readonly simulation: { readonly isOver: boolean };
  readonly flat: Flat;
  readonly start: Uint8Array;
  readonly plan: Int32Array[];
}

type Job = (recording: Recording, turns: readonly Turn[]) => () => void;

/** Every turn of a recorded game, timed per turn. */
export const suite: Suite = function* ({ recordings }: SuiteInput): Iterable<BenchCase> {
  for (const { name: scene, document, replay } of recordings) {
    const timing = (name: string, job: Job): BenchCase => ({
      name,
      scene,
      jobs: replay.turnCount,
      variants(): Record<string, () => void> {
        const recording = readRecording(document);
        const on = (backend: Backend): (() => void) => job(recording, recordedTurns(recording, backend));
        return { wasm: on("wasm"), ts: on("ts") };
      },
    });
    yield timing("simulation step", stepping);
    yield timing("simulation rollouts", rollingOut);
    yield timing("simulation clone", cloning);
    yield timing("simulation turnOf", ordering);
  }
};

function stretchesOf(recording: Recording, turns: readonly Turn[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const turn of turns) {
    let last = stretches.at(-1);
    if (
      last === undefined ||
      last.simulation.isOver ||
      departure(last.flat, recording.frames[turn.number - 1]) !== null
    ) {
      const simulation = turn.simulate();
      const { flat } = simulation;
      last = { simulation, flat, start: flat.save(), plan: [] };
      stretches.push(last);
    }
    const orders = recordedFlatOrders(recording, turn.number, last.flat);
    last.plan.push(orders);
    last.flat.step(orders);
  }
  for (const { flat, start } of stretches) flat.restore(start);
  return stretches;
}

function stepping(recording: Recording, turns: readonly Turn[]): () => void {
  const stretches = stretchesOf(recording, turns);
  return (): void => {
    for (const { flat, start, plan } of stretches) {
      flat.restore(start);
      for (const orders of plan) flat.step(orders);
    }
  };
}

function rollingOut(recording: Recording, turns: readonly Turn[]): () => void {
  const stretches = stretchesOf(recording, turns);
  return (): void => {
    for (const { flat, plan } of stretches) flat.rollouts([plan]);
  };
}

function cloning(_recording: Recording, turns: readonly Turn[]): () => void {
  const simulations = turns.map((turn: Turn) => turn.simulate());
  return (): void => {
    for (const simulation of simulations) simulation.clone();
  };
}

/** Every player's turn is opened, given its recorded orders, and played. */
function ordering({ moves }: Recording, turns: readonly Turn[]): () => void {
  const simulations = turns.map((turn: Turn) => turn.simulate());
  const starts = simulations.map(({ flat }) => flat.save());
  const orders = moves.map((byPlayer) =>
    Object.values(byPlayer).map(([byShip = {}]) => Object.values(byShip)),
  );
  return (): void => {
    for (const [index, simulation] of simulations.entries()) {
      simulation.flat.restore(starts[index]);
      for (const player of simulation.players) {
        const turn = simulation.turnOf(player);
        for (const move of orders[turn.number - 1][player]) {
          const ship = turn.shipById(move.shipId);
          const planet = move.type === "dock" ? turn.planetById(move.planet_id) : null;
          if (ship === null) continue;
          if (move.type === "thrust") turn.thrust(ship, move.magnitude, move.angle);
          else if (move.type === "undock") turn.undock(ship);
          else if (planet !== null) turn.dock(ship, planet);
        }
      }
      simulation.step();
    }
  };
}
