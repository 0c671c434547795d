import { expect, it } from "vitest";
import { halyard, scratchFolder } from "../support/cli.js";

it("says which sizes it left out, and refuses another game's replay", () => {
  const cwd = scratchFolder();
  halyard(["play", "ants", "walker", "walker", "--size", "12x12", "--seed", "1", "--replay", "game"], {
    cwd,
  });
  const flags = ["--sizes", "8,20000", "--filter", "sight", "--time", "1", "--replay", "game", "--json"];
  const { stdout, stderr } = halyard(["bench", "ants", ...flags], { cwd });
  expect(JSON.parse(stdout).cases.map(({ size }) => size)).toEqual([null, 8, null]);
  expect(stderr).toBe("halyard: --sizes: Ants has no scene of 20000 ants\n");
  expect(halyard(["bench", "halite1", ...flags], { cwd })).toMatchObject({
    status: 2,
    stderr: "halyard: game: is a replay of ants, not of halite1\n",
  });
});
