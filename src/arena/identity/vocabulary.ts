import { basename, extname } from "node:path";
import { languageOf, type Mentions } from "./mentions.js";

/** Read by an interpreter or the system's loader, with no mention in the bot. */
export const LOADER_VARIABLE: RegExp =
  /^(PYTHON(?!UNBUFFERED|DONTWRITE)\w+|CLASSPATH|(_?JAVA|JDK_JAVA|JAVA_TOOL|NODE)_OPTIONS|NODE_PATH|(DY)?LD_\w+|RUBY(LIB|OPT)|PERL5\w+|LUA_C?PATH)$/;
/** These differ from one terminal to the next. What `PATH` finds is checked in its place. */
export const SESSION_VARIABLE: RegExp =
  /^(_|PATH|HOME|USER|SHELL|LANG|(OLD)?PWD|SHLVL|COLUMNS|LINES|DISPLAY|WINDOWID|TE?MP(DIR)?|(TERM|TMUX|SSH_|XDG_SESSION|LC_)\w*)$/;

/** Shorter names turn up in any binary by chance. */
const MIN_RUN_ON_NAME = 4;

/** All that a bot's files mention, as tests of a file's name. */
export class Vocabulary {
  private listsFolders: boolean = false;
  private readonly words: Set<string> = new Set();
  private readonly prefixes: Set<string> = new Set();
  private readonly mentioned: Set<string> = new Set();
  private readonly read: Set<string> = new Set();
  private readonly written: Set<string> = new Set();
  /** By language. Shell scripts and data can name code in any, and stand under "". */
  private readonly imports: Map<string, Set<string>> = new Map();
  /** Languages in which any file may be loaded. */
  private readonly openLanguages: Set<string> = new Set();
  private readonly binaries: string[] = [];

  /** Whether files may be used that nothing names. */
  get isWide(): boolean {
    return this.listsFolders || this.openLanguages.size > 0;
  }

  add(mentions: Mentions): void {
    const language = /^(shell|data)$/.test(mentions.language) ? "" : mentions.language;
    for (const word of mentions.words) (word.endsWith("_") ? this.prefixes : this.words).add(word);
    for (const name of mentions.names) this.mentioned.add(name);
    for (const word of mentions.imports) setIn(this.imports, language).add(word);
    for (const path of mentions.read) this.read.add(basename(path));
    for (const path of mentions.written) this.written.add(basename(path));
    if (mentions.strings !== "") this.binaries.push(mentions.strings);
    if (mentions.importsByVariable) this.openLanguages.add(language);
    this.listsFolders ||= mentions.listsFolders;
  }

  addStem(stem: string): void {
    this.mentioned.add(stem);
  }

  widen(): void {
    this.listsFolders = true;
    this.openLanguages.add("");
  }

  names(name: string): boolean {
    return this.mentioned.has(name) || this.isInBinary(name);
  }

  reads(name: string): boolean {
    return this.read.has(name);
  }

  writes(name: string): boolean {
    return this.written.has(name);
  }

  mayMean(name: string): boolean {
    if (this.mentioned.has(name)) return true;
    const ending = extname(name);
    const language = languageOf(name);
    if (language === null) {
      const stem = name.slice(0, name.length - ending.length);
      const isPieced = this.namesEndOf(name) || this.mentioned.has(stem.replace(/\d+$/, ""));
      const isImplied = this.listsFolders || isPieced || this.mentioned.has(stem) || name === ".env";
      return (isImplied && !this.written.has(name)) || this.isInBinary(name);
    }
    const [stem] = name.split(/[.$]/);
    const isImported = (key: string): boolean =>
      this.openLanguages.has(key) || this.imports.get(key)?.has(stem) === true;
    const isLibrary = /\.(so|dll|dylib|node)$/.test(name);
    return (
      isImported(language) ||
      isImported("") ||
      this.mentioned.has(ending) ||
      (isLibrary && (this.mayMeanFolder(stem) || this.mentioned.has(stem.replace(/^lib/, "")))) ||
      this.isInBinary(name)
    );
  }

  mayMeanFolder(name: string): boolean {
    const isImported = [...this.imports.values()].some((words: Set<string>): boolean => words.has(name));
    return isImported || this.mentioned.has(name) || this.isInBinary(`${name}/`);
  }

  /** Those that are set, and may be read. */
  variables(): string[] {
    const prefixes = [...this.prefixes].filter((prefix: string): boolean => /^[A-Z]\w+$/.test(prefix));
    const isMentioned = (name: string): boolean =>
      this.words.has(name) ||
      this.isInBinary(name) ||
      prefixes.some((prefix: string): boolean => name.startsWith(prefix));
    return Object.keys(process.env).filter(
      (name: string): boolean =>
        LOADER_VARIABLE.test(name) || (!SESSION_VARIABLE.test(name) && isMentioned(name)),
    );
  }

  /** As in `"weights-" + n + ".json"`. */
  private namesEndOf(name: string): boolean {
    for (let start = name.lastIndexOf("."); start > 0; start--) {
      if (this.mentioned.has(name.slice(start))) return true;
    }
    return false;
  }

  private isInBinary(name: string): boolean {
    return (
      name.length >= MIN_RUN_ON_NAME &&
      this.binaries.some((strings: string): boolean => strings.includes(name))
    );
  }
}

function setIn(sets: Map<string, Set<string>>, key: string): Set<string> {
  if (!sets.has(key)) sets.set(key, new Set());
  return sets.get(key) as Set<string>;
}
