import { type Dirent, realpathSync, type Stats } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, delimiter, dirname, extname, join, resolve } from "node:path";
import { statOf } from "../../io/files.js";
import { shellWords } from "../../loader/command-line.js";
import { isPartOfKit } from "../../outputs/bot-inputs.js";
import { isClutter, isLog, isOwnStream, isReport } from "./by-products.js";
import { entriesOf, MAX_HASHED_BYTES, versionOf } from "./disk.js";
import * as installed from "./installed.js";
import { languageOf, type Mentions, mentionsIn, mentionsInFile } from "./mentions.js";
import { Vocabulary } from "./vocabulary.js";

export interface Sighting {
  readonly version: string;
  readonly stats: Stats | undefined;
  /** The bot gives its whole name, as against a pattern or its folder's name. */
  readonly isNamed: boolean;
  /** An interpreter or a package of this machine. */
  readonly isInstalled?: boolean;
}

/** Whether a file is known to be written by a bot, and so is neither read nor followed. */
export type OutputTest = (path: string, isNamed: boolean) => boolean;

const MAX_FILES = 10_000;
const MAX_BYTES: number = 2 ** 29;
const MAX_FOLDERS = 5000;
const INTERPRETER: RegExp =
  /^(python|pypy|node|deno|bun|java|ruby|perl|php|lua|luajit|julia|Rscript|mono|env|(ba|da|z|k)?sh)[\d.]*$/;
/** These find their files by conventions of their own. */
const BUILD_TOOL: RegExp =
  /^(g?make|cargo|go|dotnet|mvnw?|gradlew?|sbt|lein|mix|stack|cabal|npm|yarn|pnpm|swift)$/;
/** `go` also ends a message in several games, so it counts only before one of these. */
const GO_COMMAND: RegExp = /^(run|build|install|generate|test|tool|-C)$/;
const BEFORE_TEXT: RegExp = /^(echo|printf|[!=]?=)$/;
const ELSEWHERE: RegExp = /^(docker|podman|kubectl|ssh|nc|ncat|socat|curl|wget)$/;
const SEARCH_FLAG: RegExp = /^(cd|pushd|-cp|--?class-?path|-I|-C)$/;
const REDIRECTION: RegExp = />[>|]?\s*(?:"[^"]*"|'[^']*'|[^\s"';&|<>()])+/g;
const SHARED_LIBRARY: RegExp = /\.so(\.\d+)*$/;
const SYSTEM_FOLDER: RegExp = /^\/(usr|bin|sbin|lib\w*|etc|proc|sys|dev(?!\/shm))(\/|$)/;

/**
 * Finds the files that a program may load, without running it. It starts from a command line and follows
 * names: a file counts if something that counts mentions it. So a folder that nothing mentions is never
 * opened, and another bot in the same folder is left out.
 */
export class Survey {
  readonly files: Map<string, Sighting> = new Map();
  readonly vocabulary: Vocabulary = new Vocabulary();
  /** Why the files found may not be all. */
  doubt: string | null = null;
  private readonly isOutput: OutputTest;
  /** Where mentioned names are looked for. */
  private readonly roots: Set<string> = new Set([resolve(".")]);
  private readonly wholeFolders: Set<string> = new Set();
  private readonly unread: { readonly mentions: Mentions; readonly folder: string }[] = [];
  private readonly paths: Set<string> = new Set();
  private readonly pythonPackages: Set<string> = new Set();
  private readonly settings: Map<string, string> = new Map();
  private readonly variablesRead: Set<string> = new Set();
  private python: string | undefined;
  private bytes: number = 0;

  static ofCommand(command: string, isOutput: OutputTest): Survey {
    return new Survey(mentionsIn(command, "shell"), resolve("."), isOutput);
  }

  static ofModule(code: string, path: string, isOutput: OutputTest): Survey {
    return new Survey(mentionsIn(code, "javascript"), dirname(path), isOutput);
  }

  private constructor(mentions: Mentions, folder: string, isOutput: OutputTest) {
    this.isOutput = isOutput;
    this.roots.add(folder);
    this.unread.push({ mentions, folder });
    for (let size = -1; size !== this.files.size + this.roots.size && this.doubt === null; ) {
      size = this.files.size + this.roots.size;
      for (let next = this.unread.pop(); next !== undefined; next = this.unread.pop())
        this.follow(next.mentions, next.folder);
      this.followVariables();
      for (const path of this.paths) this.followPath(path);
      this.searchRoots();
      // Last, so that Python is asked as seldom as can be.
      if (this.unread.length === 0) this.followPythonPackages();
    }
  }

  private follow(mentions: Mentions, folder: string): void {
    if (mentions.script !== "") {
      const loose = this.followScript(mentions.script, folder);
      this.vocabulary.add({ ...mentionsIn(loose, "shell"), words: mentions.words });
      return;
    }
    this.vocabulary.add(mentions);
    if (mentions.looksUpward) this.addRoot(dirname(folder));
    for (const path of mentions.paths) {
      this.paths.add(path);
      if (path.startsWith(".")) this.paths.add(resolve(folder, path));
    }
    for (const name of mentions.packages) {
      if (mentions.language === "python") this.pythonPackages.add(name);
      else this.addPackage(installed.findNodePackage(name, folder));
    }
  }

  /** Takes the words that are paths or programs, and returns the rest. */
  private followScript(script: string, folder: string): string {
    const words = shellWords(script.replace(REDIRECTION, " "));
    const folders = [resolve("."), folder];
    const loose = words.filter((raw: string, index: number): boolean => {
      const word = this.expand(raw, folder);
      const [, variable, value = word] = /^([\w.-]+)=(.*)$/s.exec(word) ?? [];
      if (variable !== undefined) this.settings.set(variable, value);
      if (words[index - 1] === "-m") this.pythonPackages.add(word.split(".")[0]);
      if (runsBuildTool(word, words[index - 1], words[index + 1])) this.vocabulary.widen();
      if (ELSEWHERE.test(word)) this.doubt = `${word} reaches programs that cannot be seen from here`;
      const isSearched = variable !== undefined || SEARCH_FLAG.test(words[index - 1] ?? "");
      const isPath = this.followWord(value, folders, isSearched);
      if (/^(cd|pushd)$/.test(words[index - 1]))
        folders.push(resolve(folders.at(-1) as string, word), resolve(word));
      if (!isPath && /^[\w.+-]+$/.test(word)) this.addProgram(installed.findProgram(word));
      return !isPath;
    });
    // Code given on the line, as with `python3 -c` or `sh -c`.
    for (const word of loose.filter((text: string): boolean => /\s/.test(text) && text !== script)) {
      for (const language of ["shell", "python", "javascript"])
        this.unread.push({ mentions: mentionsIn(word, language), folder });
    }
    return loose.join("\n");
  }

  private expand(word: string, folder: string): string {
    return word
      .replace(
        /^(\w+=)?(\$\(dirname [^)]*\)|\$\{0%\/\*\})/,
        (_all: string, name: string = ""): string => name + folder,
      )
      .replace(/(?<=^|[=:])~(?=\/|$)/g, homedir)
      .replace(
        /\$\{(\w+)(?::?-([^}]*))?\}|\$(\w+)/g,
        (all: string, braced?: string, usual?: string, bare?: string): string => {
          const name = braced ?? (bare as string);
          return this.settings.get(name) ?? process.env[name] ?? usual ?? all;
        },
      );
  }

  /** A path, or a list of them. A folder is searched for mentioned names, or else taken whole. */
  private followWord(word: string, folders: readonly string[], isSearched: boolean): boolean {
    let isPath = false;
    for (const part of word.split(delimiter).filter(Boolean)) {
      const isPattern = /[*?]/.test(basename(part));
      for (const path of new Set(folders.map((folder: string): string => resolve(folder, part)))) {
        const stats = statOf(path);
        if (isPattern && basename(part) === "*" && part !== "*") this.addFolder(dirname(path));
        else if (stats === undefined && part.includes("/")) this.addRoot(dirname(path));
        else if (stats?.isDirectory() && isSearched) this.addRoot(path);
        else if (stats?.isDirectory()) this.addFolder(path);
        else if (stats && INTERPRETER.test(basename(path))) this.addProgram(path);
        else if (stats) this.addNamedFile(path, stats);
        isPath ||= stats !== undefined;
      }
    }
    return isPath;
  }

  private followVariables(): void {
    for (const name of this.vocabulary.variables()) {
      if (this.variablesRead.has(name)) continue;
      this.variablesRead.add(name);
      const value = process.env[name] ?? "";
      for (const word of new Set([value, ...shellWords(value)])) {
        if (!this.followWord(word.replace(/^[\w.-]+=/, ""), [...this.roots], true))
          this.vocabulary.add(mentionsIn(word, "data"));
      }
    }
  }

  private followPath(text: string): void {
    for (const root of text.startsWith("/") ? ["/"] : [...this.roots]) {
      const path = resolve(root, text.replace(/^~(?=\/)/, homedir));
      const stats = statOf(path);
      if (stats?.isFile()) this.addNamedFile(path, stats, !isLog(path));
      // From every root, `../` would climb to the top.
      else if (text.startsWith("..") && root !== resolve(".")) continue;
      else this.addRoot(stats ? path : dirname(path));
    }
  }

  private followPythonPackages(): void {
    if (this.pythonPackages.size === 0) return;
    const names = [...this.pythonPackages].sort();
    const [python, ...packages] = installed.findPythonPackages(this.python ?? "python3", names);
    if (python !== undefined) this.addInstalled(python);
    for (const path of packages) this.addPackage(path);
  }

  private searchRoots(): void {
    for (const root of this.roots) {
      for (const entry of this.entriesIn(root)) {
        const { name } = entry;
        const path = join(root, name);
        if (entry.isFile() && !this.vocabulary.mayMean(name)) continue;
        const stats = this.files.has(path) ? undefined : statOf(path);
        if (stats?.isFile() && this.vocabulary.mayMean(name)) this.addFile(path, stats);
        if (!stats?.isDirectory()) continue;
        if (this.vocabulary.mayMeanFolder(name)) this.addFolder(path);
        else if (
          this.vocabulary.isWide &&
          !name.startsWith(".") &&
          !this.isAbove(root) &&
          !entry.isSymbolicLink()
        )
          this.addRoot(path);
      }
    }
  }

  /** The folders beside a project are other projects. */
  private isAbove(folder: string): boolean {
    return resolve(".").startsWith(join(folder, "/"));
  }

  private entriesIn(folder: string): Dirent[] {
    const stats = statOf(folder);
    if (stats === undefined || this.doubt !== null) return [];
    return entriesOf(folder, stats).filter(({ name }: Dirent): boolean => !isClutter(name));
  }

  private addRoot(folder: string): void {
    if (this.roots.has(folder) || isShared(folder) || installed.isInstalled(folder)) return;
    if (statOf(folder)?.isDirectory() && this.hasRoom()) this.roots.add(folder);
  }

  private addFolder(folder: string): void {
    const stats = statOf(folder);
    if (!stats?.isDirectory() || isShared(folder) || isReport(folder, stats)) return;
    const realPath = realpathSync(folder);
    if (this.wholeFolders.has(realPath) || !this.hasRoom()) return;
    this.wholeFolders.add(realPath);
    for (const { name } of this.entriesIn(folder)) {
      const path = join(folder, name);
      const entry = statOf(path);
      if (entry?.isFile()) this.addFile(path, entry);
      else this.addFolder(path);
    }
  }

  private addNamedFile(path: string, stats: Stats, isNamed: boolean = true): void {
    if (!stats.isFile() || this.files.has(path)) return;
    if (SYSTEM_FOLDER.test(path) && extname(path) === "") {
      if (/bin$/.test(dirname(path))) this.addInstalled(path);
      return;
    }
    // The kit, as in `halyard bot`, and the system's loader load only the bot, yet their code mentions half of the disk.
    if (isPartOfKit(realpathSync(path)) || (SYSTEM_FOLDER.test(path) && SHARED_LIBRARY.test(path))) {
      this.addInstalled(path);
      return;
    }
    this.addFile(path, stats, isNamed);
    if (languageOf(path) === null && !(stats.mode & 0o111)) return;
    this.addRoot(dirname(path));
    this.addRoot(dirname(realpathSync(path)));
    // As in a file of settings that has the program's own name.
    this.vocabulary.addStem(basename(path, extname(path)));
  }

  private addFile(path: string, stats: Stats, isGiven: boolean = false): void {
    const name = basename(path);
    const isNamed = isGiven || this.vocabulary.names(name);
    if (this.files.has(path) || this.isOutput(path, isNamed) || isOwnStream(stats)) return;
    if (isLog(name) ? !isGiven && !this.vocabulary.reads(name) : !isNamed && isReport(path, stats)) return;
    if (!this.hasRoom()) return;
    this.bytes += stats.size > MAX_HASHED_BYTES ? 0 : stats.size;
    this.files.set(path, { version: versionOf(path, stats), stats, isNamed });
    const mentions = isNamed || languageOf(path) !== null ? mentionsInFile(path, stats) : null;
    if (mentions !== null) this.unread.push({ mentions, folder: dirname(path) });
  }

  private addProgram(path: string | undefined): void {
    if (path === undefined) return;
    if (/^(python|pypy)/.test(basename(path))) this.python ??= path;
    const isOwn =
      !INTERPRETER.test(basename(path)) && !BUILD_TOOL.test(basename(path)) && !SYSTEM_FOLDER.test(path);
    const stats = statOf(path);
    if (isOwn && stats !== undefined) this.addNamedFile(resolve(path), stats);
    else this.addInstalled(path);
  }

  private addPackage(path: string | undefined): void {
    const stats = path === undefined ? undefined : statOf(path);
    if (path === undefined || stats === undefined) return;
    const realPath = realpathSync(path);
    if (installed.isInstalled(realPath) || basename(path) === "halyard") this.addInstalled(path);
    else if (stats.isFile()) this.addFile(realPath, stats, true);
    else this.addFolder(realPath);
  }

  private addInstalled(path: string): void {
    if (this.files.has(path)) return;
    const version = installed.installedVersionOf(path);
    this.files.set(path, { version, stats: statOf(path), isNamed: true, isInstalled: true });
  }

  private hasRoom(): boolean {
    const folders = this.roots.size + this.wholeFolders.size;
    if (this.files.size >= MAX_FILES || this.bytes > MAX_BYTES || folders >= MAX_FOLDERS)
      this.doubt ??= "it may load more files than can be checked";
    return this.doubt === null;
  }
}

function runsBuildTool(word: string, before: string = "", after: string = ""): boolean {
  const name = basename(word);
  return name === "go" ? GO_COMMAND.test(after) : BUILD_TOOL.test(name) && !BEFORE_TEXT.test(before);
}

/** A folder that all programs use. A file in it counts only by its full path. */
function isShared(folder: string): boolean {
  return [dirname(folder), homedir(), tmpdir()].includes(folder) || SYSTEM_FOLDER.test(folder);
}
