import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type PpoOptions, ppo } from "halyard/learn";
import { loadModel } from "halyard/model";
import { beforeEach, expect, test } from "vitest";
import { scratchFolder } from "../support/cli.js";

const TINY = { game: "halite1", size: { width: 8, height: 8 }, workers: 1, hidden: [8], valueHidden: [8] };

let folder: string;
beforeEach(() => {
  folder = scratchFolder();
});
const pathOf = (name: string) => join(folder, name);
const read = (name: string) => readFileSync(pathOf(name), "utf8");

/** Four units are each shown a coin, and are paid one turn later for having named it. */
function quiz(members: string, perAction?: number) {
  writeFileSync(
    pathOf("quiz.ts"),
    `import { defineTask } from "halyard/halite1/env";
    export default defineTask({
      features: { name: "coin", width: 3, perAction: ${perAction} },
      actions: { name: "calls", count: 2 },
      maxUnits: 4,
      setup: () => ({ state: 7, coins: [], due: [0, 0, 0, 0], earned: [0, 0, 0, 0] }),
      observe(_view, rows, memory) {
        for (let unit = 0; unit < 4; unit++) {
          memory.state = (memory.state * 75) % 65537;
          memory.coins[unit] = memory.state % 2;
          const at = rows.add(unit);
          rows.features[at] = memory.earned[unit];
          rows.features[at + 1 + memory.coins[unit]] = 1;
        }
      },
      act(_view, { actions }, _orders, memory) {
        memory.due = memory.earned;
        memory.earned = memory.coins.map((coin, unit) => Number(actions[unit] === coin));
      },
      ${members}
    });`,
  );
  return {
    ...TINY,
    task: pathOf("quiz.ts"),
    out: pathOf("run"),
    against: ["self"],
    games: 2,
    maxTurns: 20,
    updates: 12,
    batchSize: 32,
    learningRate: 0.01,
    discount: 0.7,
  };
}

const SHARED = "reward: (_view, _outcome, { due }) => due[0] + due[1] + due[2] + due[3]";
const OWN = "reward: () => 0, credit: (_view, _choices, { rewards }, { due }) => rewards.set(due)";
/** Each unit's call pays its partner alone. */
const STAKED = `reward: () => 0, credit: (_view, _choices, { rewards }, { due }) => rewards.set(due.toReversed()),
  stake: (row, other) => Number(row + other === 3)`;

function chanceOfRightCall(name: string) {
  const model = loadModel(JSON.parse(read(name)));
  const chances = model.probabilities({ backend: "wasm" }, Float32Array.of(1, 1, 0, 1, 0, 1));
  return Math.min(chances[0], chances[3]);
}

test.each([
  ["a reward that the units share", SHARED, undefined],
  ["each unit's own reward, with a scorer of each action", OWN, 1],
  ["a stake in another unit's reward", STAKED, undefined],
])("it learns from %s", async (_name, members, perAction) => {
  const { curve } = await ppo(quiz(members, perAction));
  expect(chanceOfRightCall("run/past/0.json")).toBeLessThan(0.6);
  expect(chanceOfRightCall("run/model.json")).toBeGreaterThan(0.85);
  expect(curve[11].entropy).toBeLessThan(curve[0].entropy / 2);
});

test("a start is untouched while the value warms up, and an anchor holds it", async () => {
  const { hidden: _, ...options } = quiz(OWN);
  await ppo({ ...options, updates: 1 });
  const started = { ...options, start: pathOf("run/past/0.json") };
  const { curve } = await ppo({
    ...started,
    out: pathOf("warm"),
    updates: 6,
    warmUp: 6,
    valueLearningRate: 0.02,
  });
  expect(read("warm/model.json")).toBe(read("run/past/0.json"));
  expect(curve[5].explainedVariance).toBeGreaterThan(0.4);
  await ppo({ ...started, out: pathOf("held"), warmUp: 0, anchor: 5 });
  expect(chanceOfRightCall("held/model.json")).toBeLessThan(0.7);
  await ppo({ ...options, out: pathOf("taught") });
  await ppo({
    ...started,
    out: pathOf("drawn"),
    warmUp: 0,
    anchor: 5,
    anchorTo: pathOf("taught/model.json"),
  });
  expect(chanceOfRightCall("drawn/model.json")).toBeGreaterThan(0.8);
});

test("an opponent with a size is met on maps of that size", async () => {
  const options = { ...quiz("reward: ({ width }) => width"), updates: 1, maxTurns: 1 };
  const { curve } = await ppo({ ...options, against: ["self", "past@12X10"] });
  expect(curve[0].against).toMatchObject([
    { opponent: "past@12x10", reward: 12 },
    { opponent: "self", reward: 8 },
  ]);
  await expect(ppo({ ...options, against: ["self@0x0"] })).rejects.toMatchObject({ name: "InputError" });
});

test("an edited task does not resume, and a task's fault is named", async () => {
  await ppo({ ...quiz(OWN), updates: 1 });
  const broken = quiz("reward: () => 0, observe(_view, rows) { rows.features[rows.add(0) + 2] = 0 / 0; }");
  await expect(ppo(broken)).rejects.toThrow("differs in its task");
  await expect(ppo({ ...broken, out: pathOf("other") })).rejects.toThrow("wrote NaN in column 2");
  const masked = quiz("reward: () => 0, observe(_view, rows) { rows.add(0, 0); }");
  await expect(ppo({ ...masked, out: pathOf("other") })).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(/quiz\.ts: the mask of unit 0 allows no action, at .*quiz\.ts/),
  });
});

test("the model is the same on two threads, and after a stop", async () => {
  const options = {
    ...TINY,
    against: ["self", "past", "random"],
    players: [2, 4],
    games: 6,
    updates: 4,
    pastEvery: 1,
    rowsPerTurn: 1,
  };
  const whole = await ppo({ ...options, out: pathOf("whole"), workers: 2 });
  const stop = new AbortController();
  const onUpdate: PpoOptions["onUpdate"] = ({ update }) => update === 2 && stop.abort();
  const part = await ppo({ ...options, out: pathOf("parts"), signal: stop.signal, onUpdate });
  expect([part.finished, part.curve.length]).toEqual([false, 2]);
  expect((await ppo({ ...options, out: pathOf("parts") })).curve).toEqual(whole.curve);
  expect(read("parts/model.json")).toBe(read("whole/model.json"));
  expect(read("whole/model.json")).not.toBe(read("whole/past/3.json"));
  expect(
    whole.curve[0].against.map(({ opponent, players, ended }) => `${opponent} ${players} ${ended}`),
  ).toEqual(["past", "random", "self"].flatMap((name) => [`${name} 2 1`, `${name} 4 1`]));
  await expect(ppo({ ...options, out: pathOf("parts"), clip: 0.1 })).rejects.toThrow("differs in its clip");
});

test("it plays Ants and Halite II, and refuses another task's model by name", async () => {
  const brief = { games: 1, updates: 1, maxTurns: 3, workers: 1 };
  await ppo({ ...brief, game: "halite2", out: pathOf("ships") });
  const model = pathOf("ships/model.json");
  const { curve } = await ppo({
    ...brief,
    game: "halite2",
    players: [4],
    against: [model],
    out: pathOf("more"),
  });
  expect(curve).toMatchObject([
    { steps: 3, rows: 9, against: [{ opponent: model, players: 4, score: null }] },
  ]);
  const ants = { ...brief, game: "ants", out: pathOf("ants") };
  expect((await ppo(ants)).curve[0].rows).toBeGreaterThan(2);
  for (const misfit of [{ start: model }, { against: [model] }])
    await expect(ppo({ ...ants, ...misfit })).rejects.toThrow(
      /model.json: the model has the features "halite2-nearest"/,
    );
  await expect(ppo({ ...ants, against: ["rule:none"] })).rejects.toThrow('the task has no rule "none"');
  await expect(ppo({ ...ants, anchor: 1 })).rejects.toThrow("add --start");
  await expect(ppo({ ...ants, anchorTo: model })).rejects.toThrow("add --anchor");
});
