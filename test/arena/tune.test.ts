import { expect, it } from "vitest";
import { chooseParameters } from "../../src/arena/tune/play-tuning.js";
import { conclusions, project, TINY } from "./support.js";

it("recovers a spoiled parameter, confirms it on fresh seeds, and writes values that play and pack take", () => {
  const { json, games, run, read } = project();
  const flags = ["--only", "patience", "--games", "160", "--seed", "1", "--out", "tuned.json"];
  const report = json("tune", "halite1", "grower.ts+patience=1+unused=2", ...TINY, ...flags);
  expect(report).toMatchObject({ start: { patience: 1 }, confirmed: true, confirmation: { games: 40 } });
  expect(report.parameters.patience).toBeGreaterThan(8);
  expect(report.effects.patience.scoreInterval[0]).toBeGreaterThan(0.5);
  expect(JSON.parse(read("tuned.json")).parameters).toEqual({ ...report.parameters, unused: 2 });
  expect(new Set(games(report.results).map(({ seed }) => seed)).size).toBe(80 + 20);

  expect(run("play", "halite1", "grower.ts+tuned.json", "random", ...TINY).status).toBe(0);
  expect(run("pack", "halite1", "grower.ts+tuned.json", "--out", "packed.js").status).toBe(0);
  expect(read("packed.js")).toContain(`"patience":${report.parameters.patience}`);
});

it("can start from the middle of the ranges, and still tests against the bot as given", () => {
  const { json } = project();
  const tuned = (...flags) =>
    json("tune", "halite1", "grower.ts+patience=0", ...TINY, "--games", "2", "--seed", "1", ...flags);
  const fromValues = tuned("--confirm", "0");
  const fromMiddle = tuned("--from-middle", "--confirm", "20");
  expect(fromValues.start).toEqual({ patience: 0, unused: 1 });
  expect(fromMiddle).toMatchObject({ start: { patience: 20, unused: 2 }, confirmed: true });
  expect(fromMiddle.results).not.toBe(fromValues.results);
});

it("can score by the squares held at the end, in a run of its own", () => {
  const { json, read } = project();
  const flags = ["--only", "patience", "--max-turns", "30", "--games", "40", "--confirm", "0", "--seed", "1"];
  const tuned = (...more) => json("tune", "halite1", "grower.ts+patience=1", ...TINY, ...flags, ...more);
  const [plain, byMargin] = [tuned(), tuned("--margin")];
  expect(byMargin.results).not.toBe(plain.results);
  expect(byMargin.effects.patience.score).toBeGreaterThan(0.5);
  expect(byMargin.parameters).not.toEqual(plain.parameters);

  const leads = read(byMargin.results)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ kind }) => kind === "game")
    .map(({ seats: [one, other] }) => (one.units - other.units) * (other.rank - one.rank));
  expect([Math.min(...leads) >= 0, Math.max(...leads) > 0]).toEqual([true, true]);
});

it("takes the same steps after a kill, on another number of workers", async () => {
  const { json, start, waitForLines } = project();
  const command = [
    "tune",
    "halite1",
    "grower.ts",
    ...TINY,
    "--games",
    "40",
    "--max-turns",
    "30",
    "--window",
    "3",
    "--seed",
    "2",
  ];
  const whole = json(...command, "--workers", "1");
  const killed = start(...command, "--results", "k.jsonl");
  await waitForLines("k.jsonl", 12);
  killed.child.kill("SIGKILL");
  await killed.ended;
  const resumed = json(...command, "--results", "k.jsonl", "--workers", "3");
  expect(resumed.run.resumed).toBeGreaterThan(0);
  expect(conclusions(resumed)).toEqual(conclusions(whole));
});

it("moves a fixed parameter only if it is named", () => {
  const declared = {
    weight: { value: 1, min: 0, max: 2 },
    budget: { value: 1, min: 0, max: 2, fixed: true },
  };
  const chosen = (only?: string[]) => Object.keys(chooseParameters("bot", declared, only));
  expect([chosen(), chosen(["budget"])]).toEqual([["weight"], ["budget"]]);
});

it.each([
  [["random"], "random has no parameter to tune"],
  [["sh bot.sh"], "is a command line"],
  [["grower.ts", "--only", "haste"], 'no parameter "haste" (it has patience, unused)'],
  [["grower.ts", "--nudge", "10"], "between 0 and 0.5"],
  [["grower.ts", "--out", "grower.ts"], "must end in .json"],
])("refuses %j", (args, message) => {
  expect(project().run("tune", "halite1", ...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
