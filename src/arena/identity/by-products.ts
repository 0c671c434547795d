import { closeSync, fstatSync, openSync, readSync, type Stats } from "node:fs";
import { statOf } from "../../io/files.js";
import { remembering } from "./disk.js";

const NEVER_INPUT: RegExp =
  /^(__pycache__|node_modules|\.(git|hg|svn|idea|vscode|DS_Store|\w+_cache|halyard-.*)|\.?venv|nohup\.out|hs_err_.*|\.#.*|\..*\.sw.|.*~)$/;
const LOG: RegExp = /\.log(\.\d+)?$/i;
const REPORT: RegExp = /\.(hlt|replay)(\.|$)|\.(shard|md|lock)$/i;
const BESIDE_RESULTS: RegExp = /(-losses|\.(csv|html|json))$/;
const OWN_FORMAT: RegExp = /^\W*format":\s*"halyard-(results|checkpoint|fixture|loop|step)"/;
const HEAD_BYTES = 64;

const hasOwnFormat: (path: string, stats: Stats) => boolean = remembering((path: string): boolean => {
  const descriptor = openSync(path, "r");
  try {
    const head = Buffer.alloc(HEAD_BYTES);
    readSync(descriptor, head);
    return OWN_FORMAT.test(head.toString());
  } finally {
    closeSync(descriptor);
  }
}, false);

/** What tools leave about, and installed packages, which are found by their importers. */
export function isClutter(name: string): boolean {
  return NEVER_INPUT.test(name);
}

export function isLog(name: string): boolean {
  return LOG.test(name);
}

/** Whether a file is Halyard's output or prose, which counts as part of a bot only if the bot names it in full. */
export function isReport(path: string, stats: Stats): boolean {
  if (REPORT.test(path) || isOwnFile(path, stats)) return true;
  const results = path.replace(BESIDE_RESULTS, ".jsonl");
  return results !== path && isOwnFile(results, statOf(results));
}

function isOwnFile(path: string, stats: Stats | undefined): boolean {
  return stats?.isFile() === true && hasOwnFormat(path, stats);
}

/** Whether this process's stdout or stderr goes there. */
export function isOwnStream({ dev, ino }: Stats): boolean {
  return [1, 2].some((descriptor: number): boolean => {
    const stream = fstatSync(descriptor);
    return stream.dev === dev && stream.ino === ino;
  });
}
