import { Random, selectBackend } from "halyard";
import { expect, it } from "vitest";
import { MersenneTwister } from "../../src/core/mersenne-twister.js";
import { BotRunner } from "../../src/runtime/bot-runner.js";
import game from "../../src/scaffold/template/game/game.js";
import { messageOf } from "../support/auction.js";

const twins = {
  wasm: () => ({ scale: (factor: number) => ({ values: Float64Array.of(1, 0 * factor) }) }),
  ts: () => ({ scale: (_factor: number) => ({ values: Float64Array.of(1, 0) }) }),
};

it("runs the chosen twin, and under verify tells even the two zeros apart", () => {
  expect(selectBackend(twins, { backend: "wasm" }).scale(-1).values[1]).toBe(-0);
  expect(selectBackend(twins, { backend: "ts" }).scale(-1).values[1]).toBe(0);
  const checked = selectBackend(twins, { backend: "verify" });
  expect([...checked.scale(2).values]).toEqual([1, 0]);
  expect(() => checked.scale(-1)).toThrow("scale().values[1]: wasm gave -0, ts gave 0");
});

it.each([
  ["lets through", (call) => call()],
  ["catches", (call) => expect(call).toThrow()],
])("ends the game at a disagreement that the bot %s", (_how, handle) => {
  const bot = game.defineBot({
    name: "bot",
    play: (turn) => void handle(() => selectBackend(twins, turn).scale(-1)),
  });
  const runner = new BotRunner(bot, { backend: "verify" });
  runner.answer(messageOf(0));
  expect(() => runner.answer(messageOf(1))).toThrow("bot, turn 1: backends disagree");
});

it.each(["setup", "play"])("tells the author that %s must not be async", (method) => {
  const runner = new BotRunner(game.defineBot({ name: "bot", play() {}, [method]: async () => {} }));
  for (const turn of [0, 1]) runner.answer(messageOf(turn));
  expect(runner.firstError).toContain(`${method}() must not be async`);
});

it("draws the 10,000th output that the C++ standard gives for MT19937", () => {
  const twister = new MersenneTwister(5489);
  for (let draw = 1; draw < 10_000; draw++) twister.next();
  expect(twister.next()).toBe(4123659995);
});

it("shuffles three items into each order about equally often", () => {
  const random = new Random(1);
  const counts = new Map();
  for (let trial = 0; trial < 6000; trial++) {
    const order = random.shuffle([1, 2, 3]).join("");
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect(counts.size).toBe(6);
  for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(100);
});
