import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";

const interrupt = new URL("../../dist/src/runtime/interrupt.js", import.meta.url);

it("lets a turn's garbage die young under the deadline", () => {
  const script = `
    import { getHeapSpaceStatistics } from "node:v8";
    import { runWithin } from "${interrupt}";
    const oldBytes = () => getHeapSpaceStatistics().find((space) => space.space_name === "old_space").space_used_size;
    const before = oldBytes();
    let peak = 0;
    for (let count = 0; count < 500; count++) {
      const turn = new Array(10_000).fill(0.5);
      runWithin(60_000, () => turn.length);
      peak = Math.max(peak, oldBytes() - before);
    }
    console.log(peak / 2 ** 20);`;
  const megabytes = execFileSync(process.execPath, ["--input-type=module", "-e", script]);
  // The turns come to 40 MB.
  expect(Number(megabytes)).toBeLessThan(5);
});
