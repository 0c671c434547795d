import { rmSync } from "node:fs";
import { expect, it } from "vitest";
import { conclusions, growerSource, project, TINY } from "./support.js";

const ladder = (...more: string[]) => ["ladder", "halite1", ...more, ...TINY];
const namesIn = (report) => report.bots.map((bot) => bot.name);

it("keeps its pool across runs, takes new bots, and keeps the old version of one that changed", () => {
  const { json, write, path } = project();
  const first = json(...ladder("random", "grower.ts", "--games", "20", "--seed", "1"));
  expect(namesIn(first)).toEqual(["grower.ts", "random"]);

  write("grower.ts", growerSource("return"));
  const second = json(...ladder("grower.ts", "--games", "40"));
  expect(second.games).toBe(60);
  expect(namesIn(second)).toEqual(["grower.ts", "random", "grower.ts (2)"]);
  expect(second.bots.map((bot) => bot.games)).toEqual([40, 40, 40]);
  const [best, middle] = second.bots;
  expect(middle.headToHead[0]).toMatchObject({ opponent: best.name, losses: best.headToHead[0].wins });

  rmSync(path("grower.ts"));
  expect(conclusions(json(...ladder("--games", "0")).bots)).toEqual(conclusions(second.bots));
  const third = json(...ladder("improved", "random", "--only", "--games", "4"));
  expect(Object.fromEntries(third.bots.map((bot) => [bot.name, bot.games]))).toMatchObject({
    improved: 4,
    random: 44,
    "grower.ts": 40,
  });
});

it("ends with the same ratings after a kill, on another number of workers", async () => {
  const { json, start, waitForLines } = project();
  const command = ladder(
    "random",
    "improved",
    "grower.ts",
    "grower.ts+patience=9",
    "--players",
    "3",
    "--games",
    "48",
    "--max-turns",
    "30",
  );
  const whole = json(...command, "--seed", "3", "--workers", "1");
  const killed = start(...command, "--seed", "3", "--results", "k.jsonl");
  await waitForLines("k.jsonl", 12);
  killed.child.kill("SIGKILL");
  await killed.ended;
  const resumed = json(...command, "--seed", "3", "--results", "k.jsonl", "--workers", "3");
  expect(resumed.run.resumed).toBeGreaterThan(0);
  expect(conclusions(resumed)).toEqual(conclusions(whole));
});

it("refuses a bot that cannot start, and stores none of that call's bots", () => {
  const { run, json, write, read } = project();
  const file = ["--results", "l.jsonl", "--games", "2"];
  json(...ladder("random", "improved", ...file));
  const before = read("l.jsonl");
  write("broken.ts", growerSource("", 'throw new Error("no model");'));
  for (const [bot, cause] of [
    ["sh mistyped.sh", "mistyped.sh"],
    ["broken.ts", "no model"],
  ]) {
    const { status, stderr } = run(...ladder("grower.ts", bot, ...file));
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(read("l.jsonl")).toBe(before);
  }
});

it("retires a bot with its games, and brings it back", () => {
  const { run, json } = project();
  const rowOf = (report) => report.bots.find((bot) => bot.name === "random");
  const first = json(...ladder("random", "improved", "grower.ts", "--games", "6"));
  const retired = json(...ladder("--retire", "random"));
  expect(retired.games).toBe(6);
  expect(rowOf(retired)).toEqual({ ...rowOf(first), retired: true });
  expect(rowOf(json(...ladder("--games", "2")))).toMatchObject({ games: 4, retired: true });
  expect(rowOf(json(...ladder("--restore", "random", "--games", "2")))).toMatchObject({
    games: 6,
    retired: false,
  });
  expect(run(...ladder("--retire", "nobody"))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('has no bot "nobody"'),
  });
});

it("keeps names and stderr as text in the table, the CSV and the page", () => {
  const { run, read } = project();
  const name = '=1+1 2>&-; echo "<script>,\u001b[2J" >&2; read a; read a; read a; read a; echo me; read a';
  const { stdout } = run(...ladder("random", name, "--games", "2", "--csv", "l.csv", "--html", "l.html"));
  expect(stdout).toContain("<script>,\\u001b[2J");
  expect(stdout).not.toContain("\u001b");
  expect(read("l.csv").split("\n")[2]).toMatch(`2,"'=1+1 2>&-; echo ""<script>,\\u001b[2J"" >&2; read a;`);
  expect(read("l.html")).toContain("&#60;script&#62;");
  expect(read("l.html")).not.toContain("<script");
});

it.each([
  [["random"], "need as many different bots"],
  [[], "there is no ladder here yet"],
  [["random", "grower.ts+patience=99"], "patience must be a number from 0 to 40"],
  [["random", "improved", "--results", "x", "--csv", "x"], "two different outputs"],
])("refuses %j", (args, message) => {
  expect(project().run(...ladder(...args))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
