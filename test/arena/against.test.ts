import { expect, it } from "vitest";
import { Comparison } from "../../src/arena/compare/comparison.js";
import { conclusions, growerSource, project, TINY } from "./support.js";

it("plays both bots against each opponent on the same seeds and seats, and never against each other", () => {
  const { json, write, games } = project();
  write("idle.ts", growerSource("return"));
  const flags = [...TINY, "--seed", "1", "--games", "15", "--results", "a.jsonl", "--report"];
  const report = json(
    "compare",
    "halite1",
    "grower.ts",
    "idle.ts",
    ...flags,
    "--against",
    "random",
    "improved",
  );
  const played = games("a.jsonl");
  const tableOf = (bot) =>
    played
      .filter(({ lineup }) => lineup.includes(bot))
      .map(({ seed, lineup }) => [seed, lineup.indexOf(bot), Math.max(...lineup)]);
  expect(tableOf(0)).toEqual(tableOf(1));
  expect(tableOf(0).map(([, , opponent]) => opponent)).toEqual([2, 2, 3, 3, 2, 2, 3, 3]);
  const scoreOf = (bot, opponent) =>
    played.filter(({ lineup, ranks }) => lineup.includes(opponent) && ranks[lineup.indexOf(bot)] === 1)
      .length / 4;
  expect(report.against).toMatchObject([
    { name: "random", games: 4, scores: [scoreOf(0, 2), scoreOf(1, 2)] },
    { name: "improved", games: 4, scores: [scoreOf(0, 3), scoreOf(1, 3)] },
  ]);
  expect([report.games, report.report.games, report.score > 0.5]).toEqual([16, 8, true]);
});

it.each([
  ["compare", ["grower.ts", "improved"], ["--against", "random", "grower.ts+patience=2"]],
  ["tune", ["grower.ts"], ["--confirm", "0", "--field", "random", "--against", "improved"]],
])("%s goes on from its saved games", (command, bots, pool) => {
  const { json } = project();
  const play = () =>
    json(command, "halite1", ...bots, ...TINY, "--max-turns", "5", "--games", "12", "--seed", "1", ...pool);
  const first = play();
  const again = play();
  expect(again.run).toMatchObject({ played: 0, resumed: 12 });
  expect(conclusions(again)).toEqual(conclusions(first));
});

it("tunes against a pool", () => {
  const { json } = project();
  const flags = [...TINY, "--seed", "1", "--games", "200", "--confirm", "4", "--only", "patience"];
  const report = json(
    "tune",
    "halite1",
    "grower.ts+patience=1",
    ...flags,
    "--against",
    "grower.ts+patience=2",
  );
  expect(report.parameters.patience).toBeGreaterThan(5);
  expect(report.confirmation.against).toMatchObject([{ games: 2 }]);
});

it("reads a lead of 10 points against an even opponent as a score of 60%, and tests it as 70 Elo", () => {
  const bots = ["a", "b", "opponent"].map((name) => ({ name })) as never;
  const play = (elo0: number, elo1: number) => {
    const sprt = { elo0, elo1, alpha: 0.05, beta: 0.05 };
    const comparison = new Comparison({ stage: 0, seed: 1, bots, opponents: 1, games: 4000, sprt });
    for (let index = 0; index < 4000; index++) {
      const { seed, lineup } = comparison.fixture(index);
      const round = (index >> 2) % 10;
      const wins = lineup.includes(0) ? round < 6 : round < 5;
      const seats = lineup.map((bot) => ({ rank: bot < 2 === wins ? 1 : 2, ejected: null, warning: null }));
      comparison.absorb({ index, seed, lineup, seats } as never);
    }
    return comparison.summary();
  };
  expect(play(0, 100)).toMatchObject({ score: expect.closeTo(0.6), sprt: { accepted: "H1", elo1: 100 } });
  expect(play(70, 140).sprt?.accepted).toBe("H0");
});
