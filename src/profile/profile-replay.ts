import { InputError } from "../core/errors.js";
import type { Backend } from "../core/tools.js";
import type { BotSource } from "../loader/bot-source.js";
import { resolveBot } from "../loader/resolve-bot.js";
import { CPU_PROFILE, PROFILE_PAGE, TRACE } from "../outputs/kinds.js";
import type { ForceOption } from "../outputs/outputs.js";
import { Outputs } from "../outputs/outputs.js";
import { type GameOption, readReplayFile } from "../replay/replay-file.js";
import type { RecordedTurn } from "../rerun/transcript.js";
import { transcribe } from "../rerun/transcript.js";
import { type Change, compareRuns } from "./changes.js";
import { makeCpuProfile } from "./cpuprofile.js";
import { makePage, type ProfilePage, pageRun } from "./make-page.js";
import type { ProfileRun } from "./profile.js";
import { profile } from "./profile.js";
import type { RunSummary } from "./summary.js";
import { summarise } from "./summary.js";
import { makeTrace } from "./trace.js";

export interface ProfileOptions extends ForceOption, GameOption {
  readonly player: number;
  readonly backend?: Backend;
  /** A second bot, which the first is compared with. */
  readonly baseline?: string;
  /** In milliseconds a turn. */
  readonly budget?: number;
  readonly slowest?: number;
  readonly sampling?: boolean;
  readonly trace?: string;
  readonly cpuprofile?: string;
  readonly html?: string;
}

/** The JSON of `profile`. */
export interface ProfileReport {
  readonly game: string;
  readonly bot: string;
  readonly player: number;
  readonly units: string;
  readonly setupLimitMs: number;
  readonly limitMs: number;
  readonly budgetMs: number | null;
  readonly runs: readonly RunSummary[];
  /** Its runs and the changes are in the order of `runs`. */
  readonly baseline: {
    readonly bot: string;
    readonly runs: readonly RunSummary[];
    readonly changes: readonly Change[];
  } | null;
  readonly trace: string | null;
  readonly cpuprofile: string | null;
  readonly html: string | null;
}

const SIDE_BY_SIDE: readonly Backend[] = ["wasm", "ts"];

export const DEFAULT_SLOWEST = 5;

export async function profileReplay(
  path: string,
  bot: string,
  options: ProfileOptions,
): Promise<ProfileReport> {
  const { player, force, baseline, sampling = true, slowest = DEFAULT_SLOWEST } = options;
  const { trace = null, cpuprofile = null, html = null, budget: budgetMs = null } = options;
  const { game, replay } = await readReplayFile(path, options.game);
  const recorded = transcribe(replay, player);
  const source = await resolveBot(game.name, bot);
  const baselineSource = baseline === undefined ? null : await resolveBot(game.name, baseline);
  if (cpuprofile !== null && (!sampling || source.kind === "command")) {
    const cause = sampling ? "a bot that is a command cannot be sampled" : "sampling is turned off";
    throw new InputError(`${cpuprofile}: a CPU profile needs samples, and ${cause}`);
  }
  const outputs = new Outputs({ force, bots: [source, baselineSource ?? []].flat(), inputs: [path] });
  const traceFile = trace === null ? null : await outputs.claim(trace, TRACE);
  const cpuFile = cpuprofile === null ? null : await outputs.claim(cpuprofile, CPU_PROFILE);
  const pageFile = html === null ? null : await outputs.claim(html, PROFILE_PAGE);

  const runs: ProfileRun[] = [];
  const baselineRuns: ProfileRun[] = [];
  // The two bots take turns, so that a machine whose load drifts treats them alike.
  for (const backend of backendsFor(source, options.backend)) {
    runs.push(await profile(game, source, recorded, { backend, sampling }));
    if (baselineSource === null) continue;
    const own = options.backend ?? backendOf(baselineSource) ?? backend;
    baselineRuns.push(await profile(game, baselineSource, recorded, { backend: own, sampling }));
  }

  const [{ timeLimitMs: setupLimitMs }, { timeLimitMs: limitMs }] = recorded;
  const peakUnits = recorded.reduce(
    (peak: number, turn: RecordedTurn): number => Math.max(peak, turn.unitCount),
    0,
  );
  const summaryOf = (run: ProfileRun): RunSummary =>
    summarise(run, { limitMs, budgetMs, peakUnits, slowest });
  const changes = baselineRuns.map((run: ProfileRun, index: number): Change => compareRuns(runs[index], run));
  const report: ProfileReport = {
    game: game.name,
    bot: runs[0].bot,
    player,
    units: game.units,
    setupLimitMs,
    limitMs,
    budgetMs,
    runs: runs.map(summaryOf),
    baseline: baseline === undefined ? null : { bot: baseline, runs: baselineRuns.map(summaryOf), changes },
    trace,
    cpuprofile,
    html,
  };
  traceFile?.write(makeTrace(runs));
  cpuFile?.write(makeCpuProfile(runs[0].samples));
  pageFile?.write(makePage(pageOf(report, runs, baselineRuns)));
  return report;
}

function pageOf(
  report: ProfileReport,
  runs: readonly ProfileRun[],
  baselineRuns: readonly ProfileRun[],
): ProfilePage {
  const { bot, player, game, limitMs, budgetMs, baseline } = report;
  return {
    title: `${bot} as player ${player} of ${game}`,
    limitMs,
    budgetMs,
    runs: [
      ...report.runs.map((summary, index) => pageRun(bot, runs[index], summary, baseline?.changes[index])),
      ...(baseline?.runs.map((summary, index) => pageRun(baseline.bot, baselineRuns[index], summary)) ?? []),
    ],
  };
}

function backendOf(source: BotSource): Backend | undefined {
  return source.kind === "command" ? undefined : source.backend;
}

/** A command has one run, whatever the backend. */
function backendsFor(source: BotSource, chosen: Backend | undefined): readonly Backend[] {
  const only = chosen ?? backendOf(source);
  if (only !== undefined) return [only];
  return source.kind === "command" ? SIDE_BY_SIDE.slice(0, 1) : SIDE_BY_SIDE;
}
