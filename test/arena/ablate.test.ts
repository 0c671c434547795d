import { expect, it } from "vitest";
import { conclusions, growerSource, project, TINY } from "./support.js";

const GROWER = "grower.ts+patience=12";

it("tells a rule that helps from one that does nothing and one that hurts", () => {
  const { json, run, write } = project();
  const napping = growerSource("if (turn.number < 15 + turn.parameters.nap - turn.parameters.haste) return");
  const rule = "{ value: 15, min: 0, max: 15 }";
  write("napper.ts", napping.replace("parameters: {", `parameters: { nap: ${rule}, haste: ${rule},`));
  const command = ["ablate", "halite1", "napper.ts", "unused=0", "nap=0", "haste=0", ...TINY];
  command.push("--max-turns", "32", "--games", "120", "--seed", "1");
  const { games, rules, bots } = json(...command);
  const [idle, harmful, helpful] = rules;
  expect([games, bots[0].games, idle.without]).toEqual([120, 240, "unused=0"]);
  expect(helpful.scoreInterval[0]).toBeGreaterThan(0.5);
  expect(harmful.scoreInterval[1]).toBeLessThan(0.5);
  expect(idle.scoreInterval.map((end) => end > 0.5)).toEqual([false, true]);
  expect(run(...command).stdout).toMatch(/haste=0 .* helps\nunused=0 .*%\s*\nnap=0 .* hurts\n/);
});

it("gives one rule the score that compare gives it against the same opponent", () => {
  const { json } = project();
  const flags = [...TINY, "--against", "grower.ts+patience=2", "--games", "16", "--seed", "3"];
  const [rule] = json("ablate", "halite1", "grower.ts+patience=3", "patience=2", ...flags).rules;
  const compared = json("compare", "halite1", "grower.ts+patience=3", "grower.ts+patience=2", ...flags);
  expect(rule.score).not.toBe(0.5);
  expect(rule.score).toBeCloseTo(compared.score, 9);
  expect(rule.scoreInterval[0]).toBeCloseTo(compared.scoreInterval[0], 9);
});

it("adds to its saved games, and keeps those of other settings apart", () => {
  const { json, write } = project();
  write("off.json", '{ "patience": 0 }');
  const ablate = (...args: string[]) =>
    json(
      "ablate",
      "halite1",
      GROWER,
      "off.json",
      "unused=3",
      ...TINY,
      "--max-turns",
      "30",
      "--seed",
      "2",
      ...args,
    );
  ablate("--games", "8");
  const longer = ablate("--games", "20");
  expect(longer.run).toMatchObject({ resumed: 8, played: 12 });
  expect(conclusions(longer)).toEqual(conclusions(ablate("--games", "20", "--fresh")));
  write("off.json", '{ "patience": 1 }');
  expect(ablate("--games", "2").run.resumed).toBe(0);
});

it("says when a setting makes the bot throw", () => {
  const { run, write } = project();
  write("frail.ts", growerSource('if (turn.parameters.unused === 0) throw new Error("no divisor")'));
  const { stdout } = run("ablate", "halite1", "frail.ts", "unused=0", ...TINY, "--games", "2");
  expect(stdout).toMatch(/frail.ts had a warning in 2 game\(s\)[\s\S]*no divisor/);
});

it.each([
  [["haste=0"], 'no parameter "haste"'],
  [["patience=-1"], "patience must be a number from 0 to 40"],
  [["patience"], "neither name=value nor a .json file"],
  [["patience=12"], "has that already"],
  [["patience=0", "unused=0+patience=1"], 'patience is also set by "patience=0"'],
  [["backend=ts"], "only parameters"],
])("refuses %j", (settings, message) => {
  expect(project().run("ablate", "halite1", GROWER, ...settings)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
