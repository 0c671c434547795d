import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { packageRoot } from "../backend/package-root.js";
import { DATA_SLOT } from "../viewer/page-data.js";
import type { Change } from "./changes.js";
import { shortened } from "./locator.js";
import type { ProfileRun } from "./profile.js";
import type { Samples } from "./samples.js";
import type { RunSummary } from "./summary.js";

export interface PageRun {
  readonly title: string;
  /** From turn 1 on. */
  readonly turnsMs: readonly number[];
  /** Indexes of `turnsMs`. */
  readonly slowest: readonly number[];
  readonly samples: Samples;
  /** Against the baseline. */
  readonly change: Change | null;
}

export interface ProfilePage {
  readonly title: string;
  readonly limitMs: number;
  readonly budgetMs: number | null;
  readonly runs: readonly PageRun[];
}

export function pageRun(bot: string, { samples }: ProfileRun, summary: RunSummary, change?: Change): PageRun {
  return {
    title: summary.backend === null ? bot : `${bot} (${summary.backend})`,
    turnsMs: summary.turnsMs,
    slowest: summary.slowestTurns.map(({ turn }): number => turn - 1),
    samples: { ...samples, frames: samples.frames.map(shortened) },
    change: change ? { ...change, functions: change.functions.map(shortened) } : null,
  };
}

export function makePage(page: ProfilePage): string {
  // In base64, no name can be taken for markup.
  const packed = gzipSync(JSON.stringify(page)).toString("base64");
  return readFileSync(join(packageRoot, "dist", "profile.html"), "utf8").replace(DATA_SLOT, packed);
}
