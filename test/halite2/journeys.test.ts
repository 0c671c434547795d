import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "halyard";
import { createTurn, distance, pointAt } from "halyard/halite2";
import { describe, expect, it } from "vitest";
import {
  block,
  circle,
  crossroads,
  cups,
  door,
  gap,
  line,
  parade,
  swap,
} from "../../bench/halite2/journey-scenes.js";
import { journeyOf } from "../../bench/halite2/journeys.js";
import { ModuleSeat } from "../../src/match/seats/module-seat.js";
import { halyard, scratchFolder } from "../support/cli.js";
import { isFree } from "./scenes.js";

function moveAll(turn, goals) {
  for (const ship of turn.myShips) if (goals.has(ship.id)) turn.moveTo(ship, goals.get(ship.id));
}

async function fly(scene, maxTurns, { backend = "wasm", navigate = moveAll } = {}) {
  const journey = journeyOf("test", scene.goals.length, () => scene);
  const seat = new ModuleSeat(journey.bot(navigate), { backend, timeLimits: false });
  const flight = await journey.fly(seat, { name: "test", maxTurns, record: false });
  expect({ lost: flight.unitsLost, failure: flight.failure, warnings: seat.warnings() }).toEqual({
    lost: 0,
    failure: null,
    warnings: [],
  });
  const late = flight.arrivals.filter((turn) => turn === null).length;
  const cost = flight.arrivals.reduce((sum, turn) => sum + turn, 0) / flight.straightTurns;
  return { late, cost, arrivals: flight.arrivals };
}

/** A ship at its goal in the middle of a tunnel that the others must pass. */
function plugged() {
  const scene = gap(24, 1.8, 3);
  const plug = { x: scene.width / 2, y: scene.height / 2 };
  return { ...scene, ships: [...scene.ships.slice(0, 12), plug], goals: [...scene.goals.slice(0, 12), plug] };
}

/** A corridor of still ships with two right angles. */
function dogleg() {
  const scene = swap(30, 30);
  const [x, y] = [scene.width / 2, scene.height / 2];
  const fence = (...corners) =>
    corners
      .map(([right, down]) => ({ x: x + right, y: y + down }))
      .flatMap((corner, index, all) => (index === 0 ? [corner] : line(all[index - 1], corner, 1.5).slice(1)));
  const upper = fence([-20, 0.2 - y], [-20, -12], [3, -12], [3, 9], [20, 9], [20, 0.2 - y]);
  const lower = fence([-20, y - 0.2], [-20, -8.5], [-0.5, -8.5], [-0.5, 12.5], [20, 12.5], [20, y - 0.2]);
  return { ...scene, ships: [...scene.ships, ...upper, ...lower] };
}

describe("a fleet", () => {
  it.each([
    ["a gap of 4", gap(200, 4), 90],
    ["a gap of 4, 500 a side", gap(1000, 4), 300],
    ["a gap for one", gap(200, 1.6), 300],
    ["a tunnel", gap(60, 2, 6), 100],
    ["a door in a wall of ships", door(100, 2), 120],
    ["a corridor that bends", dogleg(), 120],
    ["a friend that has stopped in a tunnel", plugged(), 60],
    ["friends that arrived first", parade(100, 1.5), 150],
    ["nested cups", cups(30), 150],
  ])("gets past %s", async (_, scene, maxTurns) => {
    expect((await fly(scene, maxTurns)).late).toBe(0);
  });

  it.each([
    ["two blocks change sides", swap(1000), 1.25],
    ["four blocks cross", crossroads(1000), 1.25],
    ["a circle turns inside out", circle(1000, 1.5), 1.15],
  ])("loses little time when %s", async (_, scene, mostCost) => {
    const { late, cost } = await fly(scene, 200);
    expect(late).toBe(0);
    expect(cost).toBeLessThan(mostCost);
  });

  it("arrives through a slanting wall, whatever its size, its gap and its order", async () => {
    for (let seed = 0; seed < 16; seed++) {
      const random = new Random(seed);
      const [angle, width, radius] = [random.between(0, 360), random.between(1.4, 5), random.between(2, 9)];
      const centre = { x: 80, y: 80 };
      const planets = [90, -90].flatMap((side) =>
        Array.from({ length: Math.ceil(70 / radius) }, (_, index) => ({
          ...pointAt(centre, angle + side, width / 2 + radius * (1 + 1.7 * index)),
          radius,
        })),
      );
      const [ships, goals] = [[], []];
      while (ships.length < 2 + 5 * seed) {
        const side = angle + random.pick([0, 180]);
        const [ship, goal] = [0, 180].map((turn) =>
          pointAt(centre, side + turn + random.between(-40, 40), random.between(20, 60)),
        );
        if (!isFree(ship, ships, planets) || goals.some((other) => distance(other, goal) < 2)) continue;
        ships.push(ship);
        goals.push(goal);
      }
      expect((await fly({ width: 160, height: 160, planets, ships, goals }, 200)).late, `seed ${seed}`).toBe(
        0,
      );
    }
  });

  it("finds the way into and out of cups within cups, however they are turned", async () => {
    for (let seed = 0; seed < 20; seed++) {
      const random = new Random(seed);
      const centre = { x: 110, y: 110 };
      const [inner, step, spacing] = [random.between(6, 30), random.between(4, 15), random.between(1.1, 2.1)];
      const fences = Array.from({ length: 2 + random.integer(4) }, (_, cup) => {
        const [radius, opening] = [inner + cup * step, 180 * cup + random.between(-60, 60)];
        const count = Math.ceil((5.4 * radius) / spacing);
        return Array.from({ length: count + 1 }, (_, index) =>
          pointAt(centre, opening + 25 + (310 * index) / count, radius),
        );
      });
      const [ship, goal] = random.shuffle([centre, { x: 280, y: random.between(10, 210) }]);
      const scene = { width: 300, height: 220, planets: [], ships: [ship, ...fences.flat()], goals: [goal] };
      expect((await fly(scene, 200)).late, `seed ${seed}`).toBe(0);
    }
  });

  it("lets a stream through a gap that a longer one has taken", async () => {
    const scene = gap(500, 1.4);
    for (const isFewFirst of [true, false]) {
      const order = [...scene.ships.keys()].slice(0, 255);
      if (isFewFirst) order.reverse();
      const few = block(5, { x: scene.width / 2 + 60, y: scene.height - 10 });
      const ships = order.map((index) => few[index - 250] ?? scene.ships[index]);
      const { arrivals } = await fly(
        { ...scene, ships, goals: order.map((index) => scene.goals[index]) },
        110,
      );
      expect(arrivals.filter((turn, place) => order[place] >= 250 && turn !== null)).toHaveLength(5);
    }
  });
});

describe("what the navigator remembers", () => {
  const jam = gap(60, 1.8);

  it.each([
    ["a jam", jam],
    ["an open crowd", crossroads(160)],
    ["a maze", cups(4)],
    ["a tight formation", parade(36, 1.5)],
  ])("is the same on both backends, in %s", async (_, scene) => {
    expect((await fly(scene, 40, { backend: "verify" })).arrivals).toEqual((await fly(scene, 40)).arrivals);
  });

  it("is not changed by calls whose orders are replaced, by a simulation or by another bot", async () => {
    const navigate = (turn, goals) => {
      for (const ship of turn.myShips) turn.moveTo(ship, { x: 1, y: 1 });
      turn.navigate();
      const other = createTurn(jam);
      moveAll(other, goals);
      other.navigate();
      const simulation = turn.simulate();
      moveAll(simulation.turnOf(0), goals);
      simulation.turnOf(0).navigate();
      moveAll(turn, goals);
    };
    expect((await fly(jam, 100, { navigate })).arrivals).toEqual((await fly(jam, 100)).arrivals);
  });

  it("passes from step to step of a simulation, and to its clones", () => {
    const goals = new Map(jam.goals.entries());
    let simulation = createTurn({ ...jam, ships: [...jam.ships, { x: 1, y: 1, owner: 1 }] }).simulate();
    for (let step = 0; step < 80; step++) {
      moveAll(simulation.turnOf(0), goals);
      simulation.step();
      simulation = simulation.clone();
    }
    const { myShips } = simulation.turnOf(0);
    expect(myShips.filter((ship) => distance(ship, goals.get(ship.id)) <= 1)).toHaveLength(60);
  });
});

describe("bench's journeys", () => {
  const flags = ["bench", "halite2", "--filter", "journey: open swap", "--sizes", "8", "--max-turns", "30"];

  it("judge a module and a command by the rules, and write a chart and replays", () => {
    const cwd = scratchFolder();
    writeFileSync(
      join(cwd, "blind.ts"),
      `import { angleTo } from "halyard/halite2";
      export function navigate(turn, goals) {
        for (const ship of turn.myShips) turn.thrust(ship, 7, angleTo(ship, goals.get(ship.id)));
      }`,
    );
    writeFileSync(
      join(cwd, "idle.cjs"),
      `require("fs").copyFileSync(process.argv[2], "seen.txt");
      let lines = 0;
      require("readline").createInterface({ input: process.stdin }).on("line", () => ++lines > 2 && console.log(lines < 9 ? "" : "t 0 8 0"));`,
    );
    const navigators = ["--navigator", "blind.ts", "node idle.cjs {goals}"];
    const { stdout } = halyard(
      [...flags, ...navigators, "--chart", "c.svg", "--replay-dir", "out", "--json"],
      { cwd },
    );
    expect(JSON.parse(stdout).journeys).toMatchObject([
      { navigator: "halyard", arrived: 8, collisions: 0, failure: null, cost: expect.closeTo(1, 0.5) },
      { navigator: "blind", arrived: 0, collisions: 8, failure: null },
      { arrived: 0, collisions: 0, turns: 5, failure: expect.stringContaining("thrust") },
    ]);
    expect(readFileSync(join(cwd, "seen.txt"), "utf8")).toMatch(/^(\d [\d.]+ [\d.]+\n){8}$/);
    expect(readFileSync(join(cwd, "c.svg"), "utf8")).toContain("lost in collisions: 0 · 8 · 0");
    expect(halyard(["view", "out/open-swap-8-0.hlt", "--out", "page.html"], { cwd }).status).toBe(0);
  });

  it.each([
    [["--navigator", "node bot.js --quiet"], "{goals}"],
    [["--navigator", "tactician"], "expected a module"],
    [["--sizes", "10000", "--replay-dir", "out"], "at most 4000 ships"],
    [["--filter", "nearest", "--replay-dir", "out"], "is for journeys"],
  ])("refuse %j", (more, message) => {
    expect(halyard([...flags, ...more], { cwd: scratchFolder() })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
