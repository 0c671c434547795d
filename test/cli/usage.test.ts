import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { auctionPath } from "../support/auction.js";
import { halyard, scratchFolder } from "../support/cli.js";

const duel = ["play", "halite2", "settler", "settler"];

it.each([
  [["play", "chess", "a", "b"], 'there is no game "chess"'],
  [["play", "halite2", "setler", "settler"], 'bot "setler" is not a bundled bot'],
  [[...duel, "--seed", "-1"], "--seed"],
  [[...duel, "--size", "big"], "--size"],
  [[...duel, "--backend", "gpu"], "--backend"],
  [["bench", "halite2", "--sizes", "100,many"], "--sizes"],
  [["bench", auctionPath], "no benchmarks for this game"],
])("refuses %j with status 2 and the cause", (args, cause) => {
  const { status, stdout, stderr } = halyard(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(cause);
});

it.each([
  ["export default 3;", "its default export is not a bot"],
  ['\nimport { defineBott } from "halyard/halite2";\nexport default defineBott({});', "bot.ts:2:10"],
  [
    'import { defineBot } from "halyard/ants"; export default defineBot({ name: "a", play() {} });',
    "for ants, not halite2",
  ],
])("explains what is wrong with the module %j", (source, cause) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "bot.ts"), source);
  const { status, stderr } = halyard(["play", "halite2", "bot.ts", "settler"], { cwd });
  expect(status).toBe(2);
  expect(stderr).toContain(cause);
});

it("plays four tacticians and settlers, and prints the ranking with each bot's latency", () => {
  const cwd = scratchFolder();
  const bots = ["tactician", "settler", "settler", "tactician"];
  const { stdout } = halyard(
    ["play", "halite2", ...bots, "--seed", "2", "--size", "240x160", "--replay", "new/game.hlt"],
    {
      cwd,
    },
  );
  expect(stdout).toMatch(
    /rank +player +bot +median ms +p99 ms +max ms +peak ships\n +1 +[03] +tactician( +[\d.]+){4}\n/,
  );
  expect(halyard(["verify", "new/game.hlt"], { cwd }).status).toBe(0);
});

it("benchmarks both backends at each size, as JSON and as a chart", () => {
  const cwd = scratchFolder();
  halyard("play halite2 settler settler --seed 1 --max-turns 5 --replay game.hlt".split(" "), { cwd });
  const flags = [
    "--replay",
    "game.hlt",
    "--filter",
    "navigation",
    "--sizes",
    "20,200",
    "--time",
    "5",
    "--chart",
    "chart.svg",
    "--json",
  ];
  const { cases } = JSON.parse(halyard(["bench", "halite2", ...flags], { cwd }).stdout);
  const sized = cases.filter(({ name, size }) => name === "navigation" && size !== null);
  expect(sized.map(({ size, microseconds }) => [size, Object.keys(microseconds)])).toEqual([
    [20, ["wasm", "ts"]],
    [200, ["wasm", "ts"]],
  ]);
  expect(readFileSync(join(cwd, "chart.svg"), "utf8")).toMatch(/>halite2: time against.*>navigation</s);
});

it.each(["--queu=redis://:secret@localhost", "redis://me:secret@localhost"])(
  "does not echo the password in %s",
  (word) => {
    const { status, stderr } = halyard(["compare", "halite1", "random", word]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("redis://...@localhost")]);
  },
);
