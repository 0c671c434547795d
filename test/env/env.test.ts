import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "halyard";
import { type Batch, createEnv, type EnvOptions } from "halyard/env";
import { defaultTask as halite1Task } from "halyard/halite1/env";
import { defaultTask, defineTask } from "halyard/halite2/env";
import { importModel } from "halyard/learn";
import { loadModel } from "halyard/model";
import { beforeEach, describe, expect, it } from "vitest";
import { makeOnnx } from "../../src/learn/export/onnx.js";
import type { ModuleSource } from "../../src/loader/bot-source.js";
import { resolveBot } from "../../src/loader/resolve-bot.js";
import { randomModel } from "../../src/network/model.js";
import { packBot } from "../../src/pack/pack-bot.js";
import { cliPath, halyard, scratchFolder } from "../support/cli.js";

let folder: string;
beforeEach(() => {
  folder = scratchFolder();
});
const write = (name: string, text: string) => {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
};
const copyOf = (batch: Batch) =>
  Object.fromEntries(Object.entries(batch).map(([name, array]) => [name, array.slice()])) as unknown as Batch;

/** Every batch, under actions that depend only on the seed and on what was seen. */
async function play(
  options: EnvOptions,
  steps: number,
  choose?: (batch: Batch) => ArrayLike<number>,
  seed = 1,
) {
  const env = await createEnv(options);
  const random = new Random(seed);
  const batches = [copyOf(await env.reset(seed))];
  try {
    for (let step = 0; step < steps; step++) {
      const last = batches[step];
      const actions =
        choose?.(last) ?? last.masks.map(() => random.integer(2) * random.integer(env.actions.count));
      batches.push(copyOf(await env.step(actions)));
    }
  } finally {
    await env.close();
  }
  return batches;
}

const GAMES = [
  { game: "halite2", size: { width: 240, height: 160 } },
  { game: "halite1", size: { width: 20, height: 20 } },
  { game: "ants", size: { width: 40, height: 40 } },
];

describe.each(GAMES)("$game", (table) => {
  it("plays the same games from a seed on any backend and any number of workers", async () => {
    const options = { ...table, games: 3, maxTurns: 16 };
    const batches = await play({ ...options, backend: "verify" }, 18);
    expect(await play({ ...options, workers: 2 }, 18)).toEqual(batches);
    expect(new Set(batches.flatMap(({ seeds }) => [...seeds])).size).toBe(6);
    expect((await play(table, 0, undefined, 2))[0].seeds[0]).not.toBe(batches[0].seeds[0]);
    expect(batches.every(({ features }) => features.every(Number.isFinite))).toBe(true);

    expect(batches.findIndex(({ truncated }) => truncated.includes(1))).toBe(16);
    expect([...batches[16].truncated, ...batches[16].terminated]).toEqual([
      1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0,
    ]);
    expect(batches[16].seeds).toEqual(batches[0].seeds);
    expect(batches[17].counts).toEqual(batches[0].counts);
    expect([...batches[17].rewards, ...batches[17].truncated]).toEqual(Array(12).fill(0));
  });

  it("shows a packed bot what it shows a learner, and plays their actions alike", async () => {
    const { game, size } = table;
    write(
      `${game}-task.ts`,
      `import { defaultTask, defineTask } from "halyard/${game}/env";
       export default defineTask({ ...defaultTask, maxUnits: 4, reward: (view) => view.number });`,
    );
    const bot = write(
      `${game}.ts`,
      `import { defineBot } from "halyard/${game}";
       import task from "./${game}-task.ts";
       export default defineBot({ name: "agent", setup: () => task.createAgent(), play(turn, agent) {
         agent.act(agent.observe(turn).masks.map((_, row) => ((turn.number + row) % 7 < 4 ? 0 : turn.number % 5)));
       } });`,
    );
    const packed = join(folder, `${game}-packed.js`);
    writeFileSync(packed, await packBot(game, (await resolveBot(game, bot)) as ModuleSource));
    const likeTheBot = () => {
      let number = 0;
      return ({ counts }: Batch) => {
        number++;
        const rows = [...counts].flatMap((count) => [...Array(count).keys()]);
        return rows.map((row) => ((number + row) % 7 < 4 ? 0 : number % 5));
      };
    };
    const options = { game, size, task: join(folder, `${game}-task.ts`) };
    const alone = await play(options, 50, likeTheBot());
    const against = await play({ ...options, seats: ["learner", `node ${packed}`] }, 50, likeTheBot());
    against.forEach(({ features, counts, rewards }, step) => {
      expect([counts[0], rewards[0]]).toEqual([alone[step].counts[0], step && step + 1]);
      expect(
        Math.max(0, ...features.map((value, at) => Math.abs(value - alone[step].features[at]))),
      ).toBeLessThan(1e-5);
    });
    expect(Math.max(...against.map(({ counts }) => counts[0]))).toBeLessThanOrEqual(4);
    expect(against[50].features).not.toEqual(against[1].features);
  });
});

it.each([
  { game: "halite2", seats: ["settler", "learner"], choose: 7 },
  { game: "halite1", seats: ["improved", "learner"], size: { width: 10, height: 10 }, choose: 0 },
  { game: "halite1", seats: Array(4).fill("learner"), size: { width: 10, height: 10 } },
  { game: "halite2", seats: Array(4).fill("learner"), size: { width: 120, height: 80 } },
])(
  "ends a game of $game between $seats with rewards that add up to the outcome",
  async ({ choose, ...options }) => {
    const idle = choose === undefined ? undefined : ({ masks }: Batch) => masks.map(() => choose);
    const batches = await play(options, options.game === "halite2" ? 200 : 100, idle);
    const end = batches.findIndex(({ terminated }) => terminated.includes(1));
    const { ranks, terminated, truncated } = batches[end];
    expect(ranks.toSorted()).toEqual(new Uint8Array(idle ? [2] : [1, 2, 3, 4]));
    ranks.forEach((rank, slot) => {
      const total = batches.slice(0, end + 1).reduce((sum, { rewards }) => sum + rewards[slot], 0);
      expect(total).toBeCloseTo(1 - (2 * (rank - 1)) / (options.seats.length - 1), 4);
      expect([terminated[slot], truncated[slot]]).toEqual([1, 0]);
    });
  },
);

it("finds each ship's nearest enemy, and steers a crowded fleet without a loss", async () => {
  let largest = 0;
  const task = defineTask({
    ...defaultTask,
    observe(view, rows, memory) {
      const { ships, shipCount, layout } = view.flat;
      const { size, x, y, owner, status, health, id } = layout.ship;
      const all = Array.from({ length: shipCount }, (_, place) => place * size);
      const enemies = all.filter((ship) => ships[ship + owner] !== view.me && ships[ship + status] === 0);
      const added: number[][] = [];
      const add = (ship: number, mask?: number) => added[added.push([ship, rows.add(ship, mask)]) - 1][1];
      defaultTask.observe(view, { features: rows.features, add }, memory);
      for (const [ship, row] of added) {
        const gap = Math.min(
          ...enemies.map((other) =>
            Math.hypot(ships[other + x] - ships[ship + x], ships[other + y] - ships[ship + y]),
          ),
        );
        expect(rows.features[row + 6]).toBeCloseTo(20 / (20 + gap), 4);
      }
      // The other side never moves, and these actions never go near it.
      expect(all.every((ship) => ships[ship + health] === 255)).toBe(true);
      expect(ships[all[shipCount - 1] + id]).toBe(shipCount - 1);
      largest = Math.max(largest, added.length);
    },
  });
  const random = new Random(1);
  let number = 0;
  await play(
    { game: "halite2", task, backend: "verify", size: { width: 384, height: 256 } },
    150,
    ({ counts, masks }) => {
      number++;
      return masks.map((_, row) => (row >= counts[0] ? 7 : number < 45 ? 0 : random.pick([4, 5])));
    },
  );
  expect(largest).toBeGreaterThan(40);
});

it("lets no seat order another's units", async () => {
  const ordering = (owner: (me: number) => number) => {
    const act: typeof halite1Task.act = ({ flat, me }, _choices, orders) =>
      orders.set(flat.owners.map((player) => Number(player === owner(me))));
    return play({ game: "halite1", size: { width: 10, height: 10 }, task: { ...halite1Task, act } }, 3);
  };
  const idle = await ordering(() => -1);
  expect(await ordering((me) => 3 - me)).toEqual(idle);
  expect(await ordering((me) => me)).not.toEqual(idle);
});

it("counts a crash as a loss and says so, and refuses a bot that cannot start", async () => {
  const options = { game: "halite1", size: { width: 10, height: 10 } };
  const quitter = write(
    "quitter.ts",
    `import { defineBot } from "halyard/halite1";
     export default defineBot({ name: "quitter", play(turn) { if (turn.number === 2) process.exit(3); } });`,
  );
  const batches = await play({ ...options, seats: ["learner", quitter], games: 2, workers: 2 }, 2);
  expect([...batches[2].ranks]).toEqual([1, 1]);
  expect(batches[2].warnings).toEqual(
    [...batches[2].seeds].map((seed) => `seed ${seed}: quitter: ejected: exited with status 3`),
  );
  await expect(play({ ...options, seats: ["learner", "exit 1"] }, 0)).rejects.toThrow(
    'bot "exit 1" did not start',
  );
});

it("refuses bad options and actions by name, and plays on after bad actions", async () => {
  const game = "halite2";
  const refusals: [object, string][] = [
    [{ seats: ["settler", "settler"] }, 'at least one seat must be "learner"'],
    [{ seats: ["learner"] }, "2 or 4 bots, not 1"],
    [{ games: 0 }, "games: expected a whole number"],
    [{ gamse: 2 }, 'there is no option "gamse"'],
    [{ task: halite1Task }, "is a task for halite1, not halite2"],
    [{ task: write("empty.ts", "export default {};") }, "empty.ts: is not a task"],
    [{ task: defaultTask, games: 2, workers: 2 }, "needs the path of its module"],
    [{ task: defineTask({ ...defaultTask, maxUnits: 65_536 }), games: 1000 }, "more than 1 GiB"],
  ];
  for (const [options, message] of refusals)
    await expect(createEnv({ game, ...options })).rejects.toThrow(message);
  expect(() => defineTask({ ...defaultTask, actions: { name: "many", count: 33 } })).toThrow("from 1 to 32");

  const env = await createEnv({ game });
  await expect(env.step([])).rejects.toThrow("call reset()");
  await expect(env.reset(-1)).rejects.toThrow("seed: expected a whole number");
  await env.reset(1);
  await expect(env.step([0])).rejects.toThrow("each of the 6 rows, but got 1");
  for (const action of [8, 256, -1, 0.5, Number.NaN]) {
    await expect(env.step([0, 0, action, 0, 0, 0])).rejects.toThrow(`the action of row 2 is ${action}`);
  }
  // Nobody has docked, so there is nothing to raid.
  const masked = copyOf(await env.step(Array(6).fill(2)));
  await env.reset(1);
  expect(copyOf(await env.step(Array(6).fill(0)))).toEqual(masked);
  await env.close();
  await expect(env.reset(1)).rejects.toThrow("closed");
  await expect(
    play({ game, task: defineTask({ ...defaultTask, reward: () => Number.NaN }) }, 1),
  ).rejects.toThrow("returned NaN");
});

it("serves frames that a task's output cannot spoil, and refuses what is not a request", () => {
  const task = write(
    "noisy.ts",
    `import { defaultTask } from "halyard/halite1/env"; console.log("noise"); export default defaultTask;`,
  );
  const input = Buffer.from(new Uint32Array([1, 4, 7, 3, 0]).buffer);
  const args = [cliPath, "env", "halite1", "--task", task, "--games", "2", "--workers", "2"];
  const { stdout, stderr, status } = spawnSync(process.execPath, args, { input });
  const end = 8 + stdout.readUInt32LE(4);
  expect(JSON.parse(stdout.toString("utf8", 8, end))).toMatchObject({
    format: "halyard-env",
    version: 1,
    slots: 4,
  });
  expect([stdout.readUInt32LE(end), stdout.length - end - 8]).toEqual([2, 4 * (15 + 4 * 23)]);
  expect([status, String(stderr)]).toEqual([0, "noise\nnoise\n"]);

  expect(halyard(["env", "halite1"], { input: "reset please\n" })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("the input is not a request"),
  });
});

it("plays a network that was imported for its task, and refuses it for another", async () => {
  const game = "halite1";
  const task = write("task.ts", 'export { defaultTask as default } from "halyard/halite1/env";');
  const other = write(
    "other.ts",
    `import { defaultTask, defineTask } from "halyard/halite1/env";
     export default defineTask({ ...defaultTask, features: { name: "mine", width: 21 } });`,
  );
  const from = join(folder, "net.onnx");
  writeFileSync(from, await makeOnnx(randomModel(halite1Task, [8], 1)));
  const out = join(folder, "model.json");
  await expect(importModel({ game, from, out, task: other })).rejects.toThrow('the features "mine"');
  await importModel({ game, from, out, task });
  const bot = write(
    "bot.ts",
    `import { defineBot } from "halyard/halite1";
     import { loadModel } from "halyard/model";
     import document from "./model.json" with { type: "json" };
     import task from "./task.ts";
     const model = loadModel(document, task);
     export default defineBot({ name: "net", setup: () => task.createAgent(), play(turn, agent) {
       const { features, masks } = agent.observe(turn);
       agent.act(model.best(turn, features, masks));
     } });`,
  );
  const model = loadModel(JSON.parse(readFileSync(out, "utf8")), halite1Task);
  const choose = ({ features, masks }: Batch) => model.best({ backend: "wasm" }, features, masks);
  const options = { game, size: { width: 10, height: 10 }, maxTurns: 20 };
  const alone = (await play(options, 20, choose))[20];
  const against = (await play({ ...options, seats: ["learner", bot] }, 20, choose))[20];
  expect(against.warnings).toEqual([]);
  expect(against.features).toEqual(alone.features.slice(0, 21 * alone.counts[0]));
  expect(against.rewards[0]).toBe(alone.rewards[0]);
});
