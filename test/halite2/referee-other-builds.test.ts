import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { game } from "../../src/games/halite2/game.js";
import { describeWithReference, referencePath } from "../support/reference.js";
import { referenceText, textOf } from "./referee-support.js";

const fieldReplay = async (...parts: string[]) =>
  JSON.parse(await textOf(readFileSync(referencePath("field", ...parts))));
type File = Awaited<ReturnType<typeof fieldReplay>>;

const firstShip = (file: File, turn: number) => Object.values<File>(file.frames[turn].ships[0])[0];
const firstThrust = (file: File) =>
  Object.values<File>(file.moves[0][0][0]).find(({ magnitude }) => magnitude > 0);

function swapFirstTwoRanks({ stats }: File) {
  for (const outcome of Object.values<File>(stats)) if (outcome.rank <= 2) outcome.rank = 3 - outcome.rank;
}

describeWithReference("Halite II replays from other builds of the engine", () => {
  it("all agree but for accidents", async () => {
    const files = readdirSync(referencePath("field", "halite2-other-builds"));
    expect(files).toHaveLength(9);
    for (const file of files) {
      const replay = game.openReplay(await fieldReplay("halite2-other-builds", file));
      expect(replay.verify(), file).toBeNull();
      expect(
        replay.accidents?.().map(({ name }) => name),
        file,
      ).toContain("event order");
    }
  });

  it.each(["1.3.34", "early"])("open and agree with only ranks for stats (%s)", async (name) => {
    const replay = game.openReplay(await fieldReplay(`halite2-rank-only-${name}.hlt`));
    expect(replay.verify()).toBeNull();
    expect(Array.from(replay.exchanges(0)).length).toBeGreaterThan(100);
  });

  it.each<[string, RegExp, (file: File) => unknown]>([
    ["health", /^ship \d+ health/, (file) => firstShip(file, 70).health--],
    [
      "position",
      /^ship \d+ y/,
      (file) => Object.assign(firstShip(file, 70), { y: firstShip(file, 70).y + 1e-9 }),
    ],
    ["order", /^ship \d+ [xy]/, (file) => firstThrust(file).angle++],
    ["rank", /^player \d rank/, swapFirstTwoRanks],
  ])("fail with a forged %s", async (_what, subject, forge) => {
    const file = await fieldReplay("halite2-other-builds", "1.2.332-event-order.hlt");
    forge(file);
    expect(game.openReplay(file).verify()?.subject).toMatch(subject);
  });

  it("name older rules as the likely cause only for an older engine's file", async () => {
    const causeIn = async (...parts: string[]) => {
      const file = await fieldReplay(...parts);
      firstShip(file, 5).health--;
      return game.openReplay(file).verify();
    };
    expect((await causeIn("halite2-rank-only-early.hlt"))?.likelyCause).toMatch(/older rules/);
    expect(await causeIn("halite2-other-builds", "1.5.18-a.hlt")).toEqual({
      turn: 5,
      subject: "ship 0 health",
      recorded: "254",
      computed: "255",
    });
  });

  it("do not excuse a forged lot in a game that is otherwise exact", async () => {
    const file = JSON.parse(await referenceText("replays", "chaos-idle-4p.hlt"));
    swapFirstTwoRanks(file);
    expect(game.openReplay(file).verify()?.subject).toMatch(/^player \d rank/);
  });
});
