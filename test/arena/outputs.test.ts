import { expect, it } from "vitest";
import { growerSource, project, TINY } from "./support.js";

it.each([
  ["ladder", "random", "--html", "grower.ts"],
  ["tune", "--confirm=0", "--out", "weights.json"],
])("%s does not write over a bot's source", (command, extra, flag, file) => {
  const { run, read, write } = project();
  write("weights.json", "[1]");
  write("grower.ts", growerSource("weights.length", 'import weights from "./weights.json";'));
  const before = read(file);
  const { status, stderr } = run(command, "halite1", "grower.ts", extra, flag, file, "--games", "2", ...TINY);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`${file}: is an input`)]);
  expect(read(file)).toBe(before);
});
