import { appendFileSync, readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { conclusions, growerSource, project, TINY, waitUntil } from "./support.js";

const duel = (...more: string[]) => [
  "compare",
  "halite1",
  "grower.ts+patience=9",
  "improved",
  ...TINY,
  "--losses",
  "0",
  ...more,
];

it("resumes a run with no seed after Ctrl-C, kill -9 and a torn line, as if nothing had happened", async () => {
  const { start, json, run, path, games, waitForLines } = project();
  const command = duel("--games", "120");
  const first = start(...command, "--json");
  await waitUntil(() => expect(readdirSync(path("results")).join()).toContain(".jsonl"));
  const file = `results/${readdirSync(path("results")).find((name) => name.endsWith(".jsonl"))}`;
  first.child.kill("SIGINT");
  const { status, stdout } = await first.ended;
  expect([status, JSON.parse(stdout).finished]).toEqual([130, false]);

  const second = start(...command);
  await waitForLines(file, games(file).length + 10);
  second.child.kill("SIGSTOP");
  expect(run(...command)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("another run is using it"),
  });
  second.child.kill("SIGKILL");
  await second.ended;
  const saved = games(file).length;
  appendFileSync(path(file), '{"kind":"game","stage":0,"ind');

  const resumed = json(...command);
  expect(resumed.run).toMatchObject({ resumed: saved, played: 120 - saved });
  const whole = json(...command, "--seed", String(resumed.seed), "--results", "whole.jsonl");
  expect(games(file)).toEqual(games("whole.jsonl"));
  expect(conclusions(resumed)).toEqual(conclusions(whole));
});

it("freezes a module at the start, and never mixes another version or setting into its results", async () => {
  const { start, json, run, write, read, waitForLines } = project();
  const command = duel("--games", "30", "--seed", "1", "--results", "r.jsonl");
  const running = start(...command, "--json");
  await waitForLines("r.jsonl", 2);
  write("grower.ts", growerSource("process.exit(1)"));
  expect(JSON.parse((await running.ended).stdout).bots[0].ejections.games).toBe(0);

  const before = read("r.jsonl");
  expect(run(...command)).toMatchObject({ status: 2, stderr: expect.stringContaining("another bot 1") });
  write("grower.ts", growerSource());
  expect(run(...command, "--size", "12x12").stderr).toContain("another --size (8x8 there, 12x12 here)");
  expect(run(...command, "--seed", "2").stderr).toContain("holds games with --seed 1");
  expect(read("r.jsonl")).toBe(before);
  expect(json(...command, "--games", "34").run).toMatchObject({ resumed: 30, played: 4 });
  expect(json(...command, "--games", "2", "--seed", "2", "--fresh").run).toMatchObject({
    resumed: 0,
    played: 2,
  });
});

it("notices that a command's script has changed, between runs or during one", () => {
  const { json, run, write } = project();
  const command = [
    "compare",
    "halite1",
    "sh 'my bot.sh'",
    "random",
    ...TINY,
    "--games",
    "2",
    "--losses",
    "0",
  ];
  write("my bot.sh", "exit 1");
  const first = json(...command);
  write("my bot.sh", "exit 2");
  expect(json(...command).results).not.toBe(first.results);
  write("my bot.sh", "echo >> 'my bot.sh'");
  expect(run(...command)).toMatchObject({ status: 2, stderr: expect.stringContaining("changed on disk") });
});

it("reads a results file as an editor may have saved it, and names what it cannot read", () => {
  const { json, run, read, write } = project();
  const command = duel("--games", "4", "--results", "r.jsonl");
  const report = json(...command);
  const lines = read("r.jsonl").trimEnd().split("\n");
  write("r.jsonl", `\ufeff${[lines[0], lines[1], "", lines[1], lines[2]].join("\r\n")}`);
  expect(json(...command)).toMatchObject({ ...conclusions(report), run: { resumed: 2, played: 2 } });
  expect(json(...command).run.played).toBe(0);

  write("r.jsonl", lines.with(2, "{}").join("\n"));
  expect(run(...command).stderr).toContain("r.jsonl: line 3 is damaged");
  write("r.jsonl", lines.join("\n").replace('"version":2', '"version":3'));
  expect(run(...command).stderr).toContain("r.jsonl: is a results file of version 3, which is newer");
  write("r.jsonl", lines[0].slice(0, 30));
  expect(json(...command).run.played).toBe(4);
});
