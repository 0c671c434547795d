import type { Stats } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { shellQuote } from "../../core/text.js";
import { statOf } from "../../io/files.js";
import { shellWords } from "../../loader/command-line.js";
import { commandContender } from "../contender.js";
import type { Referee } from "../pool/job.js";
import { fixedWords } from "../referee/command.js";
import { hashOf, isProgram } from "../results/fingerprint.js";
import { isClutter, isLog } from "./by-products.js";
import { entriesOf, keyOf, versionOf } from "./disk.js";
import { isInstalled } from "./installed.js";
import { languageOf, type Mentions, mentionsIn, mentionsInFile } from "./mentions.js";
import type { Sighting } from "./survey.js";

/** Its number among the bots whose inputs a results file records. */
export const REFEREE = -1;

const MAX_FILES = 2000;
const MAX_DEPTH = 8;
const MAX_SCRIPT_BYTES: number = 2 ** 19;
const DATA: RegExp = /\.(json|toml|ya?ml|ini|cfg|conf|properties|xml|txt|[ct]sv|map|dat|bin)$/i;

/** So that its files are recorded and watched as a bot's are. */
export function refereeAsBot({ path, command, folder }: Referee): ReturnType<typeof commandContender> {
  const line = `cd ${shellQuote(folder)} && ${fixedWords(command).map(shellQuote).join(" ")}`;
  return commandContender(path, { kind: "command", name: path, command: line, isReferee: true });
}

/** The same in a copy of the folder on another machine. */
export function portableRefereeFingerprint(referee: Referee): string {
  const files = new RefereeFiles(refereeAsBot(referee).source.command);
  const lines = [...files.found]
    .filter(([path]) => isProgram(path) || languageOf(path) !== null || files.isPlainlyRead(path))
    .map(([path, { version }]): string => `${keyOf(path)} ${version}`);
  return hashOf(lines.sort().join("\n"));
}

/**
 * The files that a referee's command names, the code that those import or run, and the data that they name.
 * A `Survey` would also take the folders that it mentions, and with them the bots, so that each new bot made it
 * another referee.
 */
export class RefereeFiles {
  readonly found: Map<string, Sighting> = new Map();
  private readonly folder: string;
  private readonly read: Set<string> = new Set();
  private readonly written: Set<string> = new Set();

  /** Takes the command of `refereeAsBot`. */
  constructor(command: string) {
    const [, folder, ...words] = shellWords(command);
    this.folder = resolve(folder);
    for (const [index, word] of words.entries()) {
      const isClassPath = /^(-cp|--?class-?path)$/.test(words[index - 1]);
      if (isClassPath)
        for (const part of word.split(":")) this.addCode(resolve(folder, part.replace(/\*$/, "")), "jvm");
      else if (words[index - 1] === "-m") this.followImports(new Set(word.split(".")), "python", this.folder);
      else for (const path of [word, word.replace(/^[^=]*=/, "")]) this.add(resolve(folder, path));
      // Code given on the line, as with `sh -c`.
      if (/\s/.test(word)) this.follow(mentionsIn(word, "shell"), this.folder);
    }
  }

  isPlainlyRead(path: string): boolean {
    return this.read.has(basename(path)) && !this.written.has(basename(path));
  }

  private add(path: string): void {
    const stats = statOf(path);
    if (!stats?.isFile() || this.found.has(path) || this.found.size >= MAX_FILES || isLog(path)) return;
    if (isInstalled(path) || (/^\/(usr|bin|etc|proc|sys)\//.test(path) && extname(path) === "")) return;
    this.found.set(path, { version: versionOf(path, stats), stats, isNamed: true });
    const mentions = isCompiled(path, stats) ? null : mentionsInFile(path, stats);
    if (mentions?.strings === "" && mentions.language !== "data") this.follow(mentions, dirname(path));
  }

  private follow(mentions: Mentions, home: string): void {
    for (const name of mentions.read) this.read.add(name);
    for (const name of mentions.written) this.written.add(name);
    if (mentions.language !== "shell") this.followImports(mentions.imports, mentions.language, home);
    const scripted = shellWords(mentions.script).map((word: string): string =>
      word.replace(/^.*[$}][^/]*\//, ""),
    );
    for (const name of new Set([...mentions.names, ...mentions.paths, ...scripted])) {
      if (name.includes("\0") || this.written.has(basename(name))) continue;
      for (const path of new Set([resolve(home, name), resolve(this.folder, name)])) {
        const stats = statOf(path);
        if (!stats?.isFile()) continue;
        const isData = this.isPlainlyRead(name) || (DATA.test(name) && stats.size > 0);
        if (isData || languageOf(name) !== null || isProgram(path)) this.add(path);
      }
    }
  }

  private followImports(names: ReadonlySet<string>, language: string, home: string): void {
    for (const name of namesIn(home)) {
      if (names.has(basename(name, extname(name)))) this.addCode(join(home, name), language);
    }
  }

  private addCode(path: string, language: string, depth: number = 0): void {
    if (languageOf(path) === language) this.add(path);
    // A link may lead back up.
    else if (depth < MAX_DEPTH)
      for (const name of namesIn(path)) this.addCode(join(path, name), language, depth + 1);
  }
}

function namesIn(folder: string): string[] {
  const stats = statOf(folder);
  const entries = stats?.isDirectory() ? entriesOf(folder, stats) : [];
  return entries.map(({ name }): string => name).filter((name: string): boolean => !isClutter(name));
}

/** Reading the strings of a large program takes seconds, and nothing here follows them. */
function isCompiled(path: string, { size }: Stats): boolean {
  return size > MAX_SCRIPT_BYTES || /\.(jar|class)$/i.test(path);
}
