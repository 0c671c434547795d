import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, it } from "vitest";

const referenceRoot = fileURLToPath(new URL("../../../shared", import.meta.url));

export const referencePath = (...parts: string[]) => join(referenceRoot, ...parts);

/** A suite that needs something from outside. Without it the suite is visibly skipped, and fails in CI. */
export function describeNeeding(need: string, isPresent: boolean, title: string, body: () => void) {
  if (isPresent) describe(title, body);
  else {
    it.skipIf(!process.env.CI)(`${title} (needs ${need})`, () => {
      throw new Error(`${need} is missing`);
    });
  }
}

export const describeWithReference = (title: string, body: () => void) =>
  describeNeeding("the reference data in ../shared", existsSync(referencePath("halite2")), title, body);
