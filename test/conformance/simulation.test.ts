import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { games } from "../../src/games/registry.js";
import { loadGame } from "../../src/loader/games.js";
import { resolveBot } from "../../src/loader/resolve-bot.js";
import { packBot } from "../../src/pack/pack-bot.js";
import { runWithin } from "../../src/runtime/interrupt.js";
import { scratchFolder } from "../support/cli.js";
import { firstTurn } from "./first-turn.mjs";

const hex = (simulation) => Buffer.from(simulation.flat.state).toString("hex");

describe.each(Object.keys(games))("a simulation of %s", async (name) => {
  const { sdk } = (await import(`../../src/games/${name}/index.ts`)).defineBot({ name, play() {} });
  const game = await loadGame(name);
  const start = (settings = {}, seed = 7) => firstTurn(game, sdk, settings, seed).simulate();
  function play(simulation, turns: number) {
    for (let turn = 0; turn < turns && !simulation.isOver; turn++) {
      for (const player of simulation.players) sdk.understudy(simulation.turnOf(player));
      simulation.step();
    }
    return simulation;
  }

  it("lets a strategy stand in for every player, with the same bits on each backend", () => {
    const [wasm, ts, verify] = ["wasm", "ts", "verify"].map((backend) => play(start({ backend }), 8));
    expect(wasm.number).toBe(9);
    expect([hex(ts), hex(verify)]).toEqual([hex(wasm), hex(wasm)]);
    const idle = start();
    for (let turn = 0; turn < 8; turn++) idle.step();
    expect(hex(idle)).not.toBe(hex(wasm));
    expect(wasm.standings().map(({ player }) => player)).toEqual(wasm.players);
  });

  it("goes the same way from a clone or a saved state, and leaves the original alone", () => {
    const simulation = play(start(), 2);
    const [before, saved] = [hex(simulation), simulation.flat.save()];
    const end = hex(play(simulation.clone(), 4));
    expect(hex(simulation)).toBe(before);
    expect(hex(play(simulation, 4))).toBe(end);
    simulation.flat.restore(saved);
    expect(simulation.number).toBe(3);
    expect(hex(play(simulation, 4))).toBe(end);
  });

  it("scores rollouts as stepping would", () => {
    const simulation = play(start(), 5);
    const [before, orders] = [hex(simulation), simulation.flat.createOrders()];
    const scores = simulation.flat.rollouts([[orders], []], 6);
    expect(hex(simulation)).toBe(before);
    for (let turn = 0; turn < 6; turn++) simulation.flat.step(orders);
    const expected = simulation.standings().map(({ score }) => score);
    expect([...scores]).toEqual([...expected, ...expected]);
  });

  it("never draws from the bot's own random numbers", () => {
    const turn = firstTurn(game, sdk, {}, 7);
    play(turn.simulate(), 2).turnOf(turn.simulate().players[0]).random.next();
    expect(turn.random.next()).toBe(firstTurn(game, sdk, {}, 7).random.next());
  });

  it("names the cause of bad use", () => {
    const simulation = start();
    const { flat, players } = simulation;
    const turn = simulation.turnOf(players[0]);
    expect(simulation.turnOf(players[0])).toBe(turn);
    expect(() => simulation.turnOf(99)).toThrow("no player 99");
    expect(() => flat.step([])).toThrow("createOrders()");
    expect(() => flat.rollouts([flat.createOrders()])).toThrow("a plan is a list");
    expect(() => flat.restore(start({}, 8).flat.save())).toThrow("saved from this simulation");
    simulation.step();
    expect(() => sdk.understudy(turn)).toThrow("is stale");
    const orders = flat.createOrders();
    while (!simulation.isOver) flat.step(orders);
    expect(() => simulation.step()).toThrow("ended after turn");
  });

  it("survives being stopped at the deadline", () => {
    const expected = hex(play(start(), 4));
    const simulation = start();
    const orders = simulation.flat.createOrders();
    for (let attempt = 0; attempt < 10; attempt++) {
      runWithin(2, () => {
        for (;;) play(simulation.clone(), attempt % 2).flat.rollouts([[orders]], 50);
      });
    }
    expect(hex(play(simulation, 4))).toBe(expected);
  });

  it("keeps memory flat over clones and steps", () => {
    const script = new URL("clone-memory.mjs", import.meta.url).pathname;
    const growth = execFileSync(process.execPath, ["--expose-gc", script, name, "20000"], {
      encoding: "utf8",
    });
    expect(JSON.parse(growth).bytes).toBeLessThan(1e6);
  });

  it("is packed only into a bot that uses it", async () => {
    const packed = async (body: string) => {
      const path = join(scratchFolder(), "bot.ts");
      writeFileSync(
        path,
        `import { defineBot } from "halyard/${name}";
        export default defineBot({ name: "bot", play(turn) { ${body} } });`,
      );
      return (await packBot(name, await resolveBot(name, path))).includes("TurnSimulation");
    };
    expect([await packed(""), await packed("turn.simulate();")]).toEqual([false, true]);
  });
});
