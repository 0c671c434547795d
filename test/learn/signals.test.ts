import { createTurn, type Turn } from "halyard/halite2";
import { fleetTask } from "halyard/halite2/env";
import { playTask } from "halyard/model";
import { expect, it } from "vitest";
import explorer from "../../bots/halite2/explorer/index.js";
import { RULES } from "../../bots/halite2/learned/rules.js";
import { advantagesOf } from "../../src/dataset/notebook.js";
import { randomModel } from "../../src/network/model.js";
import { makeModelDocument } from "../../src/network/model-document.js";
import { Pilot, RowBuffer } from "../../src/runtime/task.js";

const TARGETS = { actions: "targets", listLength: 5 };

/** The actions that `play` reports. */
function actionsIn(turn: Turn<string>, play: () => void) {
  let heard = [];
  Object.assign(turn, { onChoices: (_space, choices) => (heard = choices) });
  play();
  return heard.map(({ action }) => action);
}

const fleet = (count) =>
  Array.from({ length: count }, (_, id) => ({ x: 2 + 2 * (id % 100), y: 2 + 2 * Math.floor(id / 100) }));
const shareOf = (list, test) => list.filter(test).length / list.length;

it("explorer draws evenly, redraws three times in ten, and attacks with over twenty ships", () => {
  const plans = new Map();
  const play = (count, seed, fleetLimit) => {
    const turn = createTurn({ ships: fleet(count), seed, parameters: { redrawChance: 0.3, fleetLimit } });
    return actionsIn(turn, () => explorer.play(turn, plans));
  };
  const [first, second] = [play(3000, 1, 3000), play(3000, 2, 3000)];
  for (const plan of [0, 1, 2]) expect(shareOf(first, (action) => action === plan)).toBeCloseTo(1 / 3, 1);
  expect(shareOf(second, (action, ship) => action !== first[ship])).toBeCloseTo(0.3 * (2 / 3), 1);
  const { value } = explorer.parameters.fleetLimit;
  expect(new Set(play(20, 3, value)).size).toBe(3);
  expect(play(21, 3, value)).toEqual(Array(21).fill(0));
});

/** A bot whose model gives every ship these chances of the three plans. Returns what it does in a turn. */
function playerWith(chances: number[]) {
  const task = fleetTask();
  const model = randomModel(task, [], 1);
  model.layers[0].weights.fill(0);
  model.layers[0].biases.set(chances.map((chance) => Math.log(chance + 1e-9)));
  const bot = playTask({ name: "test", task, model: makeModelDocument(model) });
  const memory = bot.setup(createTurn({ ships: fleet(1) }));
  return (turn) => actionsIn(turn, () => bot.play(turn, memory));
}

it("learned explores as often as the model's chances and the even share say", () => {
  const turn = createTurn({ ships: fleet(3000), parameters: { exploration: 0.3, redrawChance: 1 } });
  const actions = playerWith([0.8, 0.2, 0])(turn);
  for (const [plan, share] of [0.66, 0.24, 0.1].entries())
    expect(shareOf(actions, (action) => action === plan)).toBeCloseTo(share, 1);
});

it("an exploring ship keeps its draw unless it draws again", () => {
  const changedShare = (redrawChance) => {
    const play = playerWith([1, 0, 0]);
    const [first, second] = [1, 2].map((seed) => {
      const turn = createTurn({ ships: fleet(3000), seed, parameters: { exploration: 1, redrawChance } });
      return play(turn);
    });
    return shareOf(second, (action, ship) => action !== first[ship]);
  };
  expect(changedShare(0)).toBe(0);
  expect(changedShare(1)).toBeCloseTo(2 / 3, 1);
});

it("rule 9 gathers while an enemy comes, and strikes when it is near", () => {
  const actionsAt = (x) => {
    const turn = createTurn({ ships: [...fleet(2), { x, y: 2, owner: 1 }] });
    return actionsIn(turn, () => RULES[8](turn));
  };
  expect([100, 30, 10].map(actionsAt)).toEqual([
    [9, 9],
    [12, 12],
    [9, 9],
  ]);
});

const planets = [
  { x: 80, y: 52, radius: 3 },
  { x: 120, y: 50, radius: 5 },
];
function inferred(path, space = TARGETS) {
  const task = fleetTask(space);
  const turns = path.map((ship) =>
    task.controlsOf(createTurn({ planets, ships: [ship, { x: 50, y: 120, owner: 1 }] })),
  );
  const rows = new RowBuffer(task, 1);
  const pilot = new Pilot(task, rows, turns[0]);
  const labels = turns.map((controls) => {
    pilot.controls = controls;
    rows.clear();
    const actions = new Int8Array(pilot.observe()).fill(-1);
    pilot.label(actions);
    return actions;
  });
  return labels.map(([action]) => (action >= 0 ? action : null));
}

it("infers the target from the heading, and nothing from a ship that heads for none", () => {
  const path = [
    { x: 50, y: 50 },
    { x: 50, y: 57 },
    { x: 43, y: 57 },
    { x: 43, y: 57 },
  ];
  expect(inferred(path)).toEqual([9, null, null, null]);
  expect(inferred(path, { actions: "plans", listLength: 5 })).toEqual([0, null, null, null]);
});

it("tells waiting and fleeing from an attack", () => {
  const path = [100, 100, 107, 100].map((y) => ({ x: 50, y }));
  expect(inferred(path, { actions: "tactics", listLength: 5 })).toEqual([12, 9, 13, null]);
});

it("tells two planets in a line apart by where the ship docked", () => {
  const start = [
    { x: 50, y: 50 },
    { x: 57, y: 50.5 },
  ];
  expect(inferred([...start, { x: 75, y: 51 }, { x: 75, y: 51, planetId: 0 }])[0]).toBe(3);
  expect(inferred([...start, { x: 113, y: 50 }, { x: 113, y: 50, planetId: 1 }])[0]).toBe(4);
});

it("lays a reward to the turns before it, the nearer the more", () => {
  const advantages = advantagesOf([0, 0.5, 0, -1.5]);
  const expected = [0.96 * 0.5 - 0.96 ** 3 * 1.5, 0.5 - 0.96 ** 2 * 1.5, -0.96 * 1.5, -1.5];
  expect(advantages).toEqual(expected.map((value) => expect.closeTo(value)));
});
