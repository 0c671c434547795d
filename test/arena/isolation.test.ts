import { expect, it } from "vitest";
import { growerSource, project, TINY } from "./support.js";

/** A bot that gives up once its count, wherever that is kept, shows more turns than it has played itself. */
const counting = (place: string, preamble = "") =>
  growerSource(
    `${place} = Number(${place} ?? 0) + 1; if (Number(${place}) !== ++played) return`,
    `${preamble}; let played = 0;`,
  );

const mirror = (bot: string) => ["compare", "halite1", bot, bot, ...TINY, "--games", "4", "--seed", "1"];

it.each([
  ["a global", "globalThis.count", ""],
  ["a global under a symbol", 'globalThis[Symbol.for("count")]', ""],
  ["a built-in object", "Math.count", ""],
  ["the environment", "process.env.COUNT", ""],
  ["a module of Node's", "path.count", 'import path from "node:path"'],
  ["an export of the kit", "defineBot.count", ""],
])("a module that keeps its state in %s plays as it would alone", (_where, place, preamble) => {
  const { json, write, games } = project();
  write("shared.ts", counting(place, preamble));
  json(...mirror("shared.ts"), "--results", "shared.jsonl", "--losses", "0");
  json(...mirror("grower.ts"), "--results", "alone.jsonl", "--losses", "0");
  expect(games("shared.jsonl")).toEqual(games("alone.jsonl"));
});

it("keeps a module that shares nothing on the fast path, also against a command", () => {
  const { run } = project();
  const { status, stderr } = run("compare", "halite1", "grower.ts", "exit 1", ...TINY, "--games", "4");
  expect([status, stderr]).toEqual([0, expect.not.stringContaining("fresh process")]);
});
