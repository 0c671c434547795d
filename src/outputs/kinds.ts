import type { Game } from "../core/game.js";
import { decompress } from "../io/compression.js";
import { readBytes } from "../io/files.js";
import { parseLargeJson } from "../io/large-json.js";
import { gameOfReplay } from "../loader/games.js";
import { isPacked } from "../loader/pack-format.js";
import { isRecording } from "../own-game/recording.js";
import { MAX_REPLAY_BYTES } from "../replay/replay-file.js";
import { LOG_HEADING, LOG_NAME } from "../runtime/log-file.js";
import type { OldFile, OutputKind } from "./outputs.js";

// Each kind goes on recognising what every earlier release wrote.

export const PARAMETERS: OutputKind = storedFormat("a file that tune wrote", "halyard-parameters");
export const FIXTURE: OutputKind = storedFormat("a fixture", "halyard-fixture");
export const MODEL: OutputKind = storedFormat("a model", "halyard-model");
export const MOVE_MODEL: OutputKind = storedFormat("a file that fit wrote", "halyard-move-model");
export const CHECKPOINT: OutputKind = storedFormat("a checkpoint", "halyard-checkpoint");

export const PPO_RUN: OutputKind = storedFormat("a checkpoint of ppo", "halyard-ppo");

export const NOTES: OutputKind = {
  name: "the notes of a replay",
  recognises: async (file: OldFile): Promise<boolean> => "replaySha256" in (await documentIn(file)),
};

export const PAGE: OutputKind = withHead(
  "a page of the viewer",
  /^<!doctype html>.*?script-src 'sha256-.*?<title>Halyard<\/title>/s,
);
export const TRACE: OutputKind = withHead(
  "a trace that profile wrote",
  /^\{\s*"traceEvents":\s*\[\s*\{[^{}]*"cat":\s*"halyard"/,
);
export const CPU_PROFILE: OutputKind = withHead(
  "a CPU profile that profile wrote",
  /^\{\s*"format":\s*"halyard-cpuprofile"/,
);
export const PROFILE_PAGE: OutputKind = withHead(
  "a page that profile wrote",
  /^<!doctype html>.*?script-src 'sha256-.*?<title>Halyard profile<\/title>/s,
);
export const LADDER_CSV: OutputKind = withHead(
  "a ladder's table",
  /^"?rank"?,"?bot"?,.*,"?mean rank"?,"?ejections"?,/,
);
export const LADDER_PAGE: OutputKind = withHead(
  "a ladder's page",
  /^<!doctype html>.*?<title>[^<]* ladder<\/title>.*?<h2>Ratings<\/h2>/s,
);
export const LOSS_PAGE: OutputKind = withHead(
  "a report that compare wrote",
  /^<!doctype html>.*?<title>[^<]* against [^<]*<\/title>.*?<h2>How the games went<\/h2>/s,
);
export const BENCH_CHART: OutputKind = withHead(
  "a chart that bench drew",
  /^<svg [^>]*>\n<title>(Time against size, both on logarithmic scales|Arrivals by turn;)/,
);
export const TRAINING_PLOT: OutputKind = withHead(
  "a plot that train drew",
  /^<svg [^>]*>\n<title>Training curves<\/title>/,
);

/** Protocol buffers: the IR version, and then the producer's name. */
export const ONNX: OutputKind = {
  name: "an ONNX file that export wrote",
  recognises: ({ head }: OldFile): boolean => head[0] === "\x08" && head.startsWith("\x12\x07halyard", 2),
};

export const KERNEL_TYPES: OutputKind = withHead("the types of kernels", /^\/\/ Written by `halyard types`/);

export const VEC: OutputKind = withHead("a .vec file", /^\[[-+\d.e, ]+(\]\n|$)/);

/** A log is whatever a bot printed, so only its name or its heading tells. It is written in place, under every hard link. */
export const LOG: OutputKind = {
  name: "a log",
  recognises: ({ realPath, stats, head }: OldFile): boolean =>
    stats.nlink === 1 && (LOG_NAME.test(realPath) || head.startsWith(LOG_HEADING)),
};

export const PACK: OutputKind = {
  name: "a packed bot",
  async recognises({ realPath, head }: OldFile): Promise<boolean> {
    const bytes = readBytes(realPath, MAX_REPLAY_BYTES);
    if (!head.startsWith("PK")) return isPacked(new TextDecoder().decode(bytes));
    const { unzipSync } = await import("fflate");
    let entries = 0;
    const filter = ({ originalSize }: { originalSize: number }): boolean =>
      ++entries === 1 && originalSize <= MAX_REPLAY_BYTES;
    const script = unzipSync(bytes, { filter })["MyBot.js"];
    return entries === 1 && isPacked(new TextDecoder().decode(script));
  },
};

export function replayOf(game: Game): OutputKind {
  return {
    name: "a replay",
    recognises: async (file: OldFile): Promise<boolean> => game.recognises(await documentIn(file)),
  };
}

export const REPLAY: OutputKind = {
  name: "a replay",
  async recognises(file: OldFile): Promise<boolean> {
    const document = await documentIn(file);
    return isRecording(document) || (await gameOfReplay(document)) !== null;
  },
};

/** JSON, compressed or not, with this `format` field. */
export function storedFormat(name: string, format: string): OutputKind {
  return {
    name,
    recognises: async (file: OldFile): Promise<boolean> => (await documentIn(file)).format === format,
  };
}

export function withHead(name: string, pattern: RegExp): OutputKind {
  return { name, recognises: ({ head }: OldFile): boolean => pattern.test(head) };
}

async function documentIn({ realPath }: OldFile): Promise<Readonly<Record<string, unknown>>> {
  const content = await decompress(readBytes(realPath, MAX_REPLAY_BYTES), MAX_REPLAY_BYTES);
  return parseLargeJson(content).document as Record<string, unknown>;
}
