import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { departure, recordedFlatOrders, recordedTurns } from "../../bench/halite2/predictions.js";
import { Random } from "../../src/core/random.js";
import { createTurn, type Scene } from "../../src/games/halite2/index.js";
import type { Frame } from "../../src/games/halite2/replay/format.js";
import { readRecording } from "../../src/games/halite2/replay/read-recording.js";
import { STANDARD_CONSTANTS } from "../../src/games/halite2/rules/constants.js";
import { MODERN } from "../../src/games/halite2/rules/imitation/profiles.js";
import { Halite2Match } from "../../src/games/halite2/rules/match.js";
import { describeWithReference, referencePath } from "../support/reference.js";
import { answer, referenceText } from "./referee-support.js";

const PLANETS = [
  { x: 60, y: 80, radius: 6 },
  { x: 180, y: 80, radius: 6 },
];
const FAR_ENEMY = { owner: 1, x: 230, y: 150 };
const simulate = (scene: Scene, options = {}) => createTurn({ planets: PLANETS, ...scene }).simulate(options);

describe("a Halite II simulation", () => {
  it("docks, produces and spawns towards the centre", () => {
    const simulation = simulate({ ships: [{ x: 60, y: 70 }, FAR_ENEMY] });
    const turn = simulation.turnOf(0);
    turn.dock(turn.myShips[0], turn.planets[0]);
    for (let count = 0; count < 16; count++) simulation.step();
    expect(simulation.turnOf(0).myShips).toMatchObject([{ status: "docked" }]);
    simulation.step();
    expect(simulation.turnOf(1).enemyShips[1]).toMatchObject({ id: 2, x: 68, y: 80, health: 255 });
    expect(simulation.standings()).toEqual([
      { player: 0, rank: 1, score: 1 },
      { player: 1, rank: 2, score: 0 },
    ]);
  });

  it("plays a scene without planets to the death, and one without enemies to the limit", () => {
    const ships = [
      { x: 10, y: 10 },
      { x: 10, y: 13 },
      { owner: 1, x: 14, y: 11 },
    ];
    const fight = simulate({ ships, planets: [] });
    while (!fight.isOver) fight.step();
    expect(fight.number).toBe(3);
    expect(fight.turnOf(0).ships.map(({ health }) => health)).toEqual([191, 191]);
    expect(fight.standings().map(({ rank }) => rank)).toEqual([1, 2]);
    const solo = simulate({ ships: [ships[0]] }, { maxTurns: 7 });
    while (!solo.isOver) solo.step();
    expect(solo.number).toBe(8);
  });

  it("has room for all that its planets can build", () => {
    const ships = [
      { x: 60, y: 72, planetId: 0 },
      { x: 60, y: 88, planetId: 0 },
    ];
    const simulation = simulate({ ships, planets: [PLANETS[0]] });
    while (!simulation.isOver) {
      const turn = simulation.turnOf(0);
      for (const ship of turn.myShips)
        if (ship.x === 68) turn.thrust(ship, 3 + (ship.id % 3) * 2, 0);
        else turn.thrust(ship, 2, 0);
      simulation.step();
    }
    expect(simulation.standings()[0].score).toBe(Math.floor((295 * 12) / 72));
  });

  it("scores rollouts by health, and shows its state as records", () => {
    const ships = [
      { id: 4, x: 10, y: 10 },
      { id: 2, owner: 1, x: 20, y: 10, health: 60 },
    ];
    const { flat } = simulate({ ships }, { rolloutScore: "health" });
    const charge = flat.createOrders();
    charge[4] = flat.thrustOrder(5, 0);
    expect([...flat.rollouts([[], [charge]], 3)]).toEqual([255, 60, 191, 0]);
    flat.step(charge);
    const { id, x } = flat.layout.ship;
    expect([flat.shipCount, flat.ships[id], flat.ships[x]]).toEqual([1, 4, 15]);
  });

  it("refuses another simulation's bodies, and takes its own from an earlier turn", () => {
    const real = createTurn({ planets: PLANETS, ships: [{ x: 60, y: 70 }, FAR_ENEMY] });
    const simulation = real.simulate();
    const turn = simulation.turnOf(0);
    const [ship] = turn.myShips;
    expect(() => turn.stay(real.myShips[0])).toThrow("ship 0 belongs to the real turn");
    expect(() => turn.dock(ship, real.planets[0])).toThrow("planet 0 belongs to the real turn");
    expect(() => real.stay(ship)).toThrow("belongs to a simulation");
    expect(() => simulation.clone().turnOf(0).stay(ship)).toThrow("belongs to another simulation");
    simulation.step();
    expect(() => turn.stay(ship)).toThrow("stale");
    expect(simulation.turnOf(0).thrust(ship, 1, 0)).toBe(true);
  });

  it("refuses what its state cannot hold, and an illegal order leaves it as it was", () => {
    expect(() => simulate({ ships: [{ x: 1, y: 1, id: 1e7 }] })).toThrow("a ship's id");
    expect(() => simulate({ ships: [{ x: 1, y: 1, owner: 4 }] })).toThrow("a ship's owner");
    expect(() => simulate({}, { maxTurns: 1.5 })).toThrow("maxTurns");
    const { flat } = simulate({ ships: [{ x: 60, y: 70 }, FAR_ENEMY] });
    const before = flat.save();
    expect(() => flat.step(flat.createOrders().fill(8 * 360))).toThrow("thrust is above 7");
    expect(Buffer.compare(flat.state, before)).toBe(0);
  });

  it.each([5, 60, 400, 3000])("plays a crowd of %i ships as the referee does, on both backends", (count) => {
    const random = new Random(count);
    const [width, height] = [40 + Math.round(9 * Math.sqrt(count)), 40 + Math.round(6 * Math.sqrt(count))];
    const planets = [0.25, 0.5, 0.6].map((share) => ({
      x: share * width + 0.3,
      y: share * height,
      radius: 3.5,
    }));
    // None overlap at the start: whether such a ship fires before it dies is left to the engine's hash table.
    const ships: { owner: number; x: number; y: number }[] = [];
    while (ships.length < count) {
      const [x, y] = [width * random.next(), height * random.next()];
      const isClear = (body: { x: number; y: number; radius?: number }) =>
        Math.abs(body.x - x) > 5 || Math.hypot(body.x - x, body.y - y) > 0.6 + (body.radius ?? 0.5);
      if (planets.every(isClear) && ships.every(isClear)) ships.push({ owner: ships.length % 4, x, y });
    }
    const names = ["", "", "", ""];
    const layout = { width, height, playerCount: 4, planets, ships };
    const match = new Halite2Match({
      layout,
      constants: STANDARD_CONSTANTS,
      profile: MODERN,
      seed: 1,
      record: true,
      names,
    });
    match.step(names.map(answer));
    const { flat } = createTurn({ ...layout, backend: "verify" }).simulate();
    const orders = flat.createOrders();
    const lines = [...names];
    for (const [id, { owner }] of ships.entries()) {
      const [thrust, angle] = [random.integer(8), random.integer(360)];
      orders[id] = flat.thrustOrder(thrust, angle);
      lines[owner] += `t ${id} ${thrust} ${angle} `;
    }
    match.step(lines.map(answer));
    flat.step(orders);
    const frame = match.recorder?.frames[1] as Frame;
    // The order of a damage sum may cost a point.
    const { size, id, health, owner } = flat.layout.ship;
    for (let at = 0; at < flat.shipCount * size; at += size) {
      const exact = frame.ships[flat.ships[at + owner]][flat.ships[at + id]]?.health;
      if (Math.abs(exact - flat.ships[at + health]) === 1) flat.ships[at + health] = exact;
    }
    expect(departure(flat, frame)).toBeNull();
  });
});

describeWithReference("the Halite II simulation on the official engine's games", () => {
  it("predicts 98% of frames from the frame before, and every ending", async () => {
    let [frames, misses] = [0, 0];
    for (const name of readdirSync(referencePath("halite2", "replays"))) {
      const recording = readRecording(JSON.parse(await referenceText("replays", name)));
      for (const turn of recordedTurns(recording, "wasm")) {
        const simulation = turn.simulate();
        simulation.flat.step(recordedFlatOrders(recording, turn.number, simulation.flat));
        frames++;
        if (departure(simulation.flat, recording.frames[turn.number]) !== null) {
          misses++;
          continue;
        }
        expect(simulation.isOver, name).toBe(turn.number === recording.moves.length);
        if (!simulation.isOver) continue;
        const built = Object.values(recording.stats).map(({ total_ship_count }) => total_ship_count);
        const standings = simulation.standings();
        expect(
          standings.map(({ score }) => score),
          name,
        ).toEqual(built);
        expect(standings.find(({ player }) => recording.stats[player].rank === 1)?.rank, name).toBe(1);
      }
    }
    expect(frames).toBe(3882);
    expect(misses / frames).toBeLessThan(0.02);
  }, 120_000);
});
