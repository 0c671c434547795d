import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { expect, it } from "vitest";
import { conclusions, growerSource, project, TINY } from "./support.js";

const duel = (...more: string[]) => [
  "compare",
  "halite1",
  "grower.ts+patience=9",
  "improved",
  ...TINY,
  ...more,
];

it("plays each seed from both seats, with the same games on one worker or two", () => {
  const { json, games, path, run } = project();
  const [one, two] = ["1", "2"].map((workers) =>
    json(...duel("--games", "20", "--seed", "5", "--workers", workers, "--results", `${workers}.jsonl`)),
  );
  expect(conclusions(two)).toEqual(conclusions(one));
  const played = games("1.jsonl");
  expect(games("2.jsonl")).toEqual(played);
  expect(new Set(played.map(({ seed }) => seed)).size).toBe(10);
  expect(new Set(played.map(({ seed, lineup }) => `${seed} ${lineup}`)).size).toBe(20);
  const wins = played.filter(({ lineup, ranks }) => ranks[lineup.indexOf(0)] === 1).length;
  expect(one).toMatchObject({ games: 20, seeds: 10, wins, score: expect.closeTo(wins / 20), finished: true });

  expect(readdirSync(path(dirname(one.worstLosses[0].replay)))).toHaveLength(3);
  expect(run("verify", ...one.worstLosses.map((loss) => loss.replay)).status).toBe(0);
  const [{ lineup, seed, seat, turns }] = one.worstLosses;
  const again = json("play", "halite1", ...lineup, "--seed", String(seed), ...TINY);
  expect([again.players[seat].rank, again.turns]).toEqual([2, turns]);
});

it.each([
  ["halite2", "settler"],
  ["ants", "walker"],
])("gives a bot exactly half against itself in %s", (game, bot) => {
  const report = project().json(
    "compare",
    game,
    bot,
    bot,
    ..."--games 2 --losses 0 --max-turns 60".split(" "),
  );
  expect(report).toMatchObject({ games: 2, score: 0.5, elo: 0 });
});

it("stops the SPRT at the same game on any number of workers", () => {
  const { json } = project();
  const test = (bots: string[], workers: string) =>
    json(
      "compare",
      "halite1",
      ...bots,
      ...TINY,
      "--elo1",
      "100",
      "--seed",
      "1",
      "--workers",
      workers,
      "--fresh",
      "--losses",
      "0",
    );
  const better = test(["improved", "random"], "1");
  expect(better.sprt.accepted).toBe("H1");
  expect(better.games).toBeLessThan(100);
  expect(conclusions(test(["improved", "random"], "3"))).toEqual(conclusions(better));
});

it("seats a field, and rounds the games up to whole seeds", () => {
  const { json, games } = project();
  const report = json(
    ...duel("--games", "10", "--losses", "0", "--results", "r.jsonl", "--field", "random", "random"),
  );
  expect(report).toMatchObject({ games: 12, seeds: 3 });
  expect(report.bots.reduce((sum, bot) => sum + bot.meanRank, 0)).toBeCloseTo(10);
  const seatings = games("r.jsonl").flatMap(({ seed, lineup }) =>
    lineup.map((bot, seat) => `${seed} ${bot} ${seat}`),
  );
  expect(new Set(seatings).size).toBe(3 * 4 * 4);
});

it("keeps the losses of a bot that never plays the same game twice", () => {
  const { json, write, run } = project();
  write("moody.ts", growerSource("if (Math.random() < 0.5) return"));
  const { worstLosses } = json("compare", "halite1", "moody.ts", "improved", ...TINY, "--games", "60");
  expect(worstLosses).toHaveLength(3);
  expect(run("verify", ...worstLosses.map((loss) => loss.replay)).status).toBe(0);
});

it("plays a command line as it plays the same bot in process", () => {
  const { json, games } = project();
  json("pack", "halite1", "improved", "--out", "packed.js");
  const command = `'${process.execPath}' packed.js`;
  const flags = ["--games", "2", "--seed", "1", "--losses", "0"];
  for (const [bot, file] of [
    [command, "a.jsonl"],
    ["improved", "b.jsonl"],
  ]) {
    json("compare", "halite1", bot, "grower.ts", ...TINY, ...flags, "--results", file);
  }
  expect(games("a.jsonl")).toEqual(games("b.jsonl"));
});

it("warns of more bots thinking than there are cores", () => {
  const { status, stderr } = project().run(...duel("--games", "2", "--workers", "1000"));
  expect([status, stderr]).toEqual([0, expect.stringContaining("1000 bots will think at once")]);
});

it.each([
  [["--elo0", "5", "--elo1", "5"], "--elo0 (5) must be below --elo1 (5)"],
  [["--alpha", "1"], "--alpha"],
  [["--games", "0"], "--games"],
  [["--field", "grower.ts+haste=1"], 'no parameter "haste"'],
  [["--results", "grower.ts", "--fresh"], "grower.ts: is an input of this command"],
  [["--queue", "localhost"], "--queue: expected an address"],
])("refuses %j", (flags, message) => {
  const { run, read } = project();
  expect(run(...duel(...flags))).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
  expect(read("grower.ts")).toBe(growerSource());
});
