import { Random, standIn } from "halyard";
import { createTurn } from "halyard/halite2";
import { expect, it } from "vitest";
import learned from "../../bots/halite2/learned/index.js";
import task from "../../bots/halite2/learned/task.js";

const { width } = task.features;

/** Two fleets in a fight beside a planet of each side's, with a free one nearby. */
function skirmish(seed: number) {
  const random = new Random(seed);
  const fighters = Array.from({ length: 12 }, (_, index) => ({
    owner: Number(index >= 6),
    x: 100 + 9 * Math.floor(index / 3) + random.between(0, 5),
    y: 60 + 4 * (index % 3) + random.between(0, 2),
    health: 100 + random.integer(156),
  }));
  const miners = [
    { owner: 0, x: 93, y: 66, planetId: 0 },
    { owner: 1, x: 141, y: 63, planetId: 1 },
  ];
  const planets = [
    { x: 85, y: 66, radius: 7 },
    { x: 149, y: 63, radius: 7 },
    { x: 104, y: 51, radius: 6 },
  ];
  return { ships: [...fighters, ...miners], planets, width: 240, height: 160 };
}

/** The task's first look at a scene. */
function observe(scene) {
  const { view, orders } = task.controlsOf(createTurn(scene));
  const memory = task.setup(view);
  const features = new Float32Array(scene.ships.length * width);
  const masks = [];
  task.observe(view, { features, add: (_unit, mask) => (masks.push(mask) - 1) * width }, memory);
  return { view, orders, memory, features, counts: masks.map((mask) => 32 - Math.clz32(mask)) };
}

it("sees the same on a map that is turned round", () => {
  for (let seed = 1; seed <= 10; seed++) {
    const scene = skirmish(seed);
    const turned = (body) => ({ ...body, x: 240 - body.x, y: 160 - body.y });
    const one = observe(scene);
    const other = observe({ ...scene, ships: scene.ships.map(turned), planets: scene.planets.map(turned) });
    expect(Math.max(...one.counts)).toBeGreaterThan(20);
    // A move can end exactly at a foe's range, where rounding decides a count.
    const changed = one.features.filter((value, at) => !(Math.abs(value - other.features[at]) < 1e-4));
    expect(changed.length).toBeLessThan(10);
  }
});

it("labels an option's order with an option that gives much the same order", () => {
  const { view, memory, counts } = observe(skirmish(1));
  const orderFor = (action) => {
    const orders = view.flat.createOrders();
    task.act(view, { actions: counts.map((_, row) => (row === 3 ? action : 0)) }, orders, memory);
    return orders;
  };
  let same = 0;
  for (let action = 0; action < counts[3]; action++) {
    const actions = new Int8Array(counts.length);
    task.label(view, { actions }, orderFor(action), memory);
    same += Number(orderFor(actions[3])[3] === orderFor(action)[3]);
  }
  expect(same / counts[3]).toBeGreaterThan(0.85);
});

it("loses no ship to a friend, a planet or an edge, whatever it chooses", () => {
  const random = new Random(1);
  const scene = skirmish(2);
  const ships = scene.ships.filter((ship) => !("planetId" in ship)).map((ship) => ({ ...ship, owner: 0 }));
  const planets = [...scene.planets, { x: 20, y: 20, radius: 3 }];
  // The enemy is too far off to be met.
  const simulation = createTurn({
    ships: [...ships, { owner: 1, x: 900, y: 60 }],
    planets,
    width: 960,
  }).simulate();
  const agent = task.createAgent();
  while (simulation.number <= 40) {
    const { masks } = agent.observe(simulation.turnOf(0));
    agent.act(masks.map((mask) => random.integer(32 - Math.clz32(mask))));
    simulation.step();
  }
  expect(ships.filter((_, id) => simulation.turnOf(0).shipById(id) === null)).toEqual([]);
});

it("keeps three ships abreast as they converge on an enemy", () => {
  const ships = [80, 78.8, 81.2].map((y) => ({ x: 50, y }));
  const { view, orders, memory } = observe({ ships: [...ships, { owner: 1, x: 75, y: 80 }] });
  const chases = memory.menus.map(({ options }) => options.findIndex(({ kind }) => kind === "chase"));
  task.act(view, { actions: chases }, orders, memory);
  for (const order of orders.subarray(0, 3)) expect(Math.abs(((order + 180) % 360) - 180)).toBeLessThan(10);
  expect(Math.min(...orders.subarray(0, 3))).toBeGreaterThanOrEqual(view.flat.thrustOrder(6, 0));
});

it("credits a kill to the ship that made it, and gives only its neighbour a stake in that", () => {
  const ships = [
    { x: 50, y: 50 },
    { x: 30, y: 50 },
    { x: 200, y: 140 },
    { owner: 1, x: 60, y: 50, health: 10 },
    { owner: 1, x: 10, y: 150 },
  ];
  const { view, orders, memory } = observe({ ships });
  expect([1, 2].map((row) => Math.sign(task.stake(row, 0, memory)))).toEqual([1, 0]);
  orders[0] = view.flat.thrustOrder(5, 0);
  view.flat.step(orders);
  const credit = { rewards: new Float32Array(3), next: Int32Array.of(0, 1, 2) };
  task.credit({ ...view }, null, credit, memory);
  expect([...credit.rewards].map(Math.sign)).toEqual([1, 0, 0]);
});

it("gives the same orders on both backends, by its model and by its own rules", () => {
  for (const rule of [0, 10, 11, 12, 13, 14]) {
    const [wasm, ts] = ["wasm", "ts"].map((backend) => {
      const turn = createTurn({ ...skirmish(3), backend });
      standIn(learned, { rule })(turn);
      return turn.commands();
    });
    expect(wasm).toMatch(/t \d/);
    expect(ts).toBe(wasm);
  }
});
