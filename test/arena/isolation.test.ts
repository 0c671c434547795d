import { expect, it } from "vitest";
import { growerSource, project, TINY } from "./support.js";

/** A bot that gives up once its count, wherever that is kept, shows more turns than it has played itself. */
const counting = (place: string, preamble = "") =>
  growerSource(
    `${place} = Number(${place} ?? 0) + 1; if (Number(${place}) !== ++played) return`,
    `${preamble}; let played = 0;`,
  );

const mirror = (bot: string) =>
  `compare halite1 ${bot} ${bot} --games 2 --seed 1 --max-turns 20 --losses 0`.split(" ").concat(TINY);

let gamesAlone: unknown;

it.each([
  ["a global", "globalThis.count", ""],
  ["a global under a symbol", 'globalThis[Symbol.for("count")]', ""],
  ["a built-in object", "Math.count", ""],
  ["the prototype of functions", "Function.prototype.count", ""],
  ["a built-in function", "Math.random.count", ""],
  ["the environment", "process.env.COUNT", ""],
  ["a module of Node's", "path.count", 'import path from "node:path"'],
  ["an export of the kit", "defineBot.count", ""],
])("a module that keeps its state in %s plays as it would alone", (_where, place, preamble) => {
  const { json, write, games } = project();
  write("shared.ts", counting(place, preamble));
  json(...mirror("shared.ts"), "--results", "shared.jsonl");
  if (!gamesAlone) json(...mirror("grower.ts"), "--results", "alone.jsonl");
  gamesAlone ??= games("alone.jsonl");
  expect(games("shared.jsonl")).toEqual(gamesAlone);
});

it("a module whose changes to the kit cancel out by the game's end plays as it would alone", () => {
  const { json, write, games } = project();
  const reversing = growerSource("CARDINALS.reverse()");
  write("shared.ts", reversing);
  write(
    "alone.ts",
    reversing
      .replace("{ CARDINALS,", "{ CARDINALS as ALL,")
      .replace("export", "const CARDINALS = [...ALL]; export"),
  );
  for (const name of ["shared", "alone"]) json(...mirror(`${name}.ts`), "--results", `${name}.jsonl`);
  expect(games("shared.jsonl")).toEqual(games("alone.jsonl"));
});

it("keeps a module that shares nothing on the fast path, with its files and CommonJS, also against a command", () => {
  const { run, write } = project();
  write("helper.cjs", 'exports.note = (text) => require("fs").appendFileSync("notes.log", text);');
  write(
    "grower.ts",
    growerSource("note(EOL)", 'import { note } from "./helper.cjs"; import { EOL } from "node:os";'),
  );
  // It is ended with each game, so its exit is reported during the next game's import.
  write("idle.sh", "while read line; do echo; done");
  const flags = [...TINY, "--max-turns", "3", "--games", "20", "--losses", "0"];
  const { status, stderr } = run("compare", "halite1", "grower.ts", "sh idle.sh", ...flags);
  expect([status, stderr]).toEqual([0, expect.not.stringContaining("fresh process")]);
});

it("isolates a module whose import leaves a promise that starts a timer", () => {
  const { run, write } = project();
  const late = "(async () => { for (let i = 0; i < 100; i++) await 0; setTimeout(() => {}, 1); })();";
  write("late.ts", growerSource("", late));
  expect(run(...mirror("late.ts")).stderr).toContain("starts a timer or a promise");
});

it("closes the files that a module leaves open, which would run out over a long run", () => {
  const { json, write, read } = project();
  const preamble =
    'import fs from "node:fs"; const log = fs.openSync("own.log", "a"); fs.writeSync(log, log + " ");';
  write("opener.ts", growerSource("", preamble));
  json("compare", "halite1", "opener.ts", "random", ...TINY, "--games", "12", "--losses", "0");
  const descriptors = read("own.log").trim().split(" ");
  expect(descriptors.length).toBeGreaterThanOrEqual(12);
  expect(new Set(descriptors).size).toBeLessThan(4);
});
