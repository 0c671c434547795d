import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { playGame } from "halyard/arena";
import { createEnv } from "halyard/env";
import { createTurn } from "halyard/halite2";
import { defineTask, fleetTask } from "halyard/halite2/env";
import { collect, collectReplays, evaluate, exportModel, loop, train } from "halyard/learn";
import { describe, expect, it } from "vitest";
import { BatchReader } from "../../src/dataset/batches.js";
import { openDataset } from "../../src/dataset/dataset.js";
import { scratchFolder } from "../support/cli.js";

const rowsIn = (folder) => [...new BatchReader(openDataset(folder)).batches(1e6)][0];

/** In each game, a task whose units go one of four ways, and whose one feature is the turn. */
const WAYS = {
  halite2: {
    size: { width: 240, height: 160 },
    units: "view.turn.myShips.map((ship) => ship.id)",
    order: "360 + 90 * action",
    bot: "for (const ship of turn.myShips) turn.thrust(ship, 1, 90 * way);",
  },
  halite1: {
    size: { width: 20, height: 20 },
    units: "[...view.flat.owners.keys()].filter((square) => view.flat.owners[square] === view.me)",
    order: "action + 1",
    bot: "for (const square of turn.mySquares) turn.move(square, kit.CARDINALS[way]);",
  },
  ants: {
    size: undefined,
    units: "view.myAnts.map((ant) => ant.square)",
    order: "action + 1",
    bot: "for (const ant of turn.myAnts) turn.move(ant, kit.DIRECTIONS[way]);",
  },
};

function project(game) {
  const folder = scratchFolder();
  const path = (name) => join(folder, name);
  const write = (name, text) => {
    writeFileSync(path(name), text);
    return path(name);
  };
  const { size, units, order, bot } = WAYS[game];
  const taskWith = (name, more = "") =>
    write(
      `${name}.ts`,
      `import { defineTask } from "halyard/${game}/env";
      const orderOf = (action) => ${order};
      export default defineTask({
        features: { name: "${name}", width: 1 }, actions: { name: "ways", count: 4 }, maxUnits: 400,
        observe(view, rows) { for (const unit of ${units}) rows.features[rows.add(unit)] = view.number; },
        act(view, { units, actions }, orders) { units.forEach((unit, row) => (orders[unit] = orderOf(actions[row]))); },
        label(view, { units, actions }, orders) {
          units.forEach((unit, row) => (actions[row] = [0, 1, 2, 3].map(orderOf).indexOf(orders[unit])));
        },
        reward: () => 1, rules: { south: () => 2 }, ${more}
      });`,
    );
  const botWith = (name, way) =>
    write(
      `${name}.ts`,
      `import * as kit from "halyard/${game}";
      export default kit.defineBot({ name: "${name}", play(turn) { const way = ${way}; ${bot} } });`,
    );
  return { path, taskWith, botWith, arena: { game, size, workers: 1, timeLimits: false } };
}

describe.each(Object.keys(WAYS))("%s", (game) => {
  it("labels a teacher's orders alike as it plays and from its replays, and a coach's in their place", async () => {
    const { path, taskWith, botWith, arena } = project(game);
    const task = taskWith("clock");
    const bots = [botWith("spinner", "turn.number % 4"), botWith("other", "0")];
    const played = { ...arena, task, bots, games: 1, maxTurns: 8, saveReplays: path("games") };
    await collect({ ...played, teacher: bots[0], out: path("live") });
    const { features, actions } = rowsIn(path("live"));
    expect(new Set(actions).size).toBeGreaterThan(2);
    expect([...actions]).toEqual(Array.from(features, (turn) => turn % 4));

    const read = { game, task, replays: path("games"), teacher: "Spinner" };
    await collectReplays({ ...read, out: path("read") });
    expect(rowsIn(path("read"))).toEqual(rowsIn(path("live")));
    await collectReplays({ ...read, coach: botWith("coach", "(turn.number + 2) % 4"), out: path("coached") });
    const coached = rowsIn(path("coached"));
    expect(coached.actions.length).toBeGreaterThan(3);
    expect([...coached.actions]).toEqual(Array.from(coached.features, (turn) => (turn + 2) % 4));
  });
});

it("trains, evaluates and loops on an author's task, and refuses what does not fit it", async () => {
  const { path, taskWith, botWith, arena } = project("halite1");
  const { game } = arena;
  const task = taskWith("clock");
  const short = { ...arena, task, maxTurns: 4, games: 2 };
  const bots = [botWith("west", "3"), "random"];
  await collect({ ...short, bots, teacher: bots[0], out: path("data"), saveReplays: path("games") });
  const model = path("model.json");
  await train({ game, task, data: [path("data")], out: model, epochs: 20, learningRateDecay: 1 });
  const { pairings } = await evaluate({ ...short, model, against: ["random"], results: path("results") });
  expect(pairings.map(({ player }) => player)).toEqual(["model", "untrained=1", "rule=1 (south)"]);

  // A bot that reports its actions needs no label().
  const bare = taskWith("clock", "label: undefined");
  const players = [`${bare}+model=${model}`, `${bare}+model=${model}+rule=1`];
  await collect({ ...short, bots: players, method: "advantage", games: 1, out: path("own") });
  const own = rowsIn(path("own"));
  expect(new Set(own.actions)).toEqual(new Set([3, 2]));
  expect(own.weights[0]).toBeCloseTo(1 + 0.96 + 0.96 ** 2 + 0.96 ** 3);
  const { rounds } = await loop({ ...short, rounds: 1, steps: 1, trialGames: 2, out: path("run") });
  expect(rounds).toMatchObject([{ games: 2, trial: { games: 2 } }]);
  expect(rounds[0].rows).toBeGreaterThan(0);

  const replays = { game, replays: path("games"), out: path("none") };
  await expect(collectReplays({ ...replays, task: bare })).rejects.toThrow(/clock\.ts: has no label\(\)/);
  await expect(collectReplays({ ...replays, teacher: "east" })).rejects.toThrow(
    /no replay has a player "east".*west/,
  );
  expect(readdirSync(path("none"))).toEqual([]);
  const broken = taskWith("broken", "observe() { throw new Error('oops'); }");
  await expect(collectReplays({ ...replays, task: broken, method: "all" })).rejects.toThrow(
    /broken\.ts: oops/,
  );
  await expect(collect({ ...short, bots: [task, "random"], out: path("none") })).rejects.toThrow(
    /clock\.ts: is a task, which needs a model/,
  );
  const misfit = /has the features "clock" \(1 wide\), but the features "broken"/;
  await expect(train({ game, task: broken, data: [path("data")], out: path("m.json") })).rejects.toThrow(
    misfit,
  );
  await expect(evaluate({ ...arena, task: broken, model })).rejects.toThrow(misfit);
  await expect(exportModel({ game, from: model, out: path("m.onnx") })).rejects.toThrow(
    /"clock".*add --task/,
  );
});

it("shows a task the same rows in an environment and in the replay of a bot that plays alike", async () => {
  // The default tasks, since they read the most of a view.
  for (const [game, { size }] of Object.entries(WAYS)) {
    const { path } = project(game);
    const env = await createEnv({ game, size, task: "default" });
    let batch = await env.reset(1);
    const seed = batch.seeds[0];
    const seen = [];
    const actionAt = (turn) => (turn % 7 < 5 ? 0 : turn % 5);
    for (let turn = 1; turn <= 25; turn++) {
      seen.push(...batch.features.subarray(0, env.features.width * batch.counts[0]));
      batch = await env.step(batch.masks.map(() => actionAt(turn)));
    }
    await env.close();
    writeFileSync(
      path("bot.ts"),
      `import { defineBot } from "halyard/${game}";
      import { defaultTask } from "halyard/${game}/env";
      export default defineBot({ name: "agent", setup: () => defaultTask.createAgent(), play(turn, agent) {
        agent.act(agent.observe(turn).masks.map(() => (${actionAt})(turn.number)));
      } });`,
    );
    writeFileSync(
      path("all.ts"),
      `import { defaultTask, defineTask } from "halyard/${game}/env";
      export default defineTask({ ...defaultTask,
        label: (_view, { actions, masks }) => masks.forEach((mask, row) => (actions[row] = 31 - Math.clz32(mask))) });`,
    );
    const bots = [path("bot.ts"), path("bot.ts")];
    await playGame({ game, size, seed, bots, maxTurns: 30, timeLimits: false, replay: path("game.json") });
    const reading = { game, task: path("all.ts"), replays: path("game.json"), method: "all", maxTurns: 25 };
    await collectReplays({ ...reading, rowsPerTurn: null, out: path("data") });
    const read = rowsIn(path("data")).features.subarray(0, seen.length);
    // An Ants bot is told of maxTurns, and its first column is the share of the turn limit gone.
    const isCompared = (at) => game !== "ants" || at % env.features.width > 0;
    const gaps = seen.map((value, at) => (isCompared(at) ? Math.abs(value - read[at]) : 0));
    expect(Math.max(...gaps), game).toBeLessThan(1e-5);
  }
});

it("refuses a feature that is not finite in a bot too", () => {
  const observe = (_view, rows) => rows.features.fill(1 / 0, rows.add(0) + 3);
  const agent = defineTask({ ...fleetTask(), observe }).createAgent();
  expect(() => agent.observe(createTurn({ ships: [{ x: 9, y: 9 }] }))).toThrow("wrote Infinity in column 3");
});

it("plays a set of Halite II on the flat state as its bot does through the referee", async () => {
  const featuresAgainst = async (rival) => {
    const env = await createEnv({ game: "halite2", task: fleetTask(), seats: ["learner", rival] });
    let batch = await env.reset(1);
    for (let turn = 0; turn < 40; turn++) batch = await env.step(new Uint8Array(batch.masks.length).fill(1));
    await env.close();
    return [...batch.features.subarray(0, 60 * batch.counts[0])];
  };
  const refereed = await featuresAgainst("learned+rule=2");
  expect(refereed[55]).toBeGreaterThan(3);
  expect(await featuresAgainst("learner")).toEqual(refereed.map((value) => expect.closeTo(value, 3)));
});
