import { closeSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { FAMILY_VARIABLE } from "../processes/census.js";

/** What a module touched outside its own code. Paths are absolute. */
export interface Footprint {
  /** Files and folders that it read, listed or looked for, whether or not they were there. */
  readonly read: readonly string[];
  readonly written: readonly string[];
  /** The names of the environment variables that it read. */
  readonly variables: readonly string[];
  /** False if it can reach files unseen, as through a child process or `createRequire`. */
  readonly isComplete: boolean;
}

/** Node's modules that start no process, thread or connection, and load no code. */
const TAME_MODULE: RegExp =
  /^(node:)?(assert|buffer|crypto|events|fs|os|path|perf_hooks|process|string_decoder|url|util|zlib)(\/\w+)?$/;
const FILE_MODULE: RegExp = /^(node:)?fs(\/promises)?$/;
const HOST_IMPORT: RegExp = /halyardImport\("(?!halyard)([^"]+)"\)/g;
/** esbuild declares `__require` for a call that it cannot bundle. Its wrapper for any CommonJS file has that name too. */
const LOADS_CODE: RegExp =
  /\bimport\(|\bvar __require\d* =|\b(getBuiltinModule|mainModule|dlopen|loadEnvFile)\b|\bprocess\.binding\b|\bfetch\(/;
const READS: RegExp =
  /^(access|copyFile|cp|createReadStream|exists|lstat|openAsBlob|opendir|readFile|readdir|readlink|realpath|stat)$/;
const WRITES: RegExp = /^(appendFile|createWriteStream|mkdir|rename|rm|rmdir|truncate|unlink|writeFile)$/;
const WRITES_SECOND: RegExp = /^(copyFile|cp|link|rename|symlink)$/;

let active: FootprintTracer | null = null;

/** Whether all that a bot's own code can reach passes through its imports of tame modules, or its globals. */
export function isTame(code: string): boolean {
  const imports = Array.from(code.matchAll(HOST_IMPORT), (match: RegExpMatchArray): string => match[1]);
  return imports.every((name: string): boolean => TAME_MODULE.test(name)) && !LOADS_CODE.test(code);
}

/** From now on, a variable that is read counts for the active tracer. */
export function traceEnvironment(): void {
  const note = (name: string | symbol): void => active?.noteVariable(name);
  process.env = new Proxy(process.env, {
    get(variables: NodeJS.ProcessEnv, name: string): unknown {
      note(name);
      return variables[name];
    },
    has(variables: NodeJS.ProcessEnv, name: string): boolean {
      note(name);
      return name in variables;
    },
    set: (variables: NodeJS.ProcessEnv, name: string, value: unknown): boolean =>
      Reflect.set(variables, name, value),
  });
}

/** Notes what one seat's module touches. */
export class FootprintTracer {
  private isComplete: boolean;
  private readonly read: Set<string> = new Set();
  private readonly written: Set<string> = new Set();
  private readonly variables: Set<string> = new Set();
  private readonly descriptors: Set<number> = new Set();

  constructor(isComplete: boolean) {
    this.isComplete = isComplete;
  }

  /** Null while no bot's code runs. */
  static activate(tracer: FootprintTracer | null): void {
    active = tracer;
  }

  /** Grows whenever the footprint does. */
  get size(): number {
    return this.read.size + this.written.size + this.variables.size + Number(!this.isComplete);
  }

  footprint(): Footprint {
    const { read, written, variables, isComplete } = this;
    return { read: [...read], written: [...written], variables: [...variables], isComplete };
  }

  noteVariable(name: string | symbol): void {
    if (typeof name === "string" && name !== FAMILY_VARIABLE) this.variables.add(name);
  }

  /** Those that it left open, as the end of its own process would. */
  closeFiles(): void {
    for (const descriptor of this.descriptors) closeSync(descriptor);
    this.descriptors.clear();
  }

  /** What the bot gets for one of its imports. */
  readonly wrap = (specifier: string, exports: unknown): unknown =>
    FILE_MODULE.test(specifier) ? this.traceFiles(exports as object) : exports;

  private traceFiles(files: object): object {
    return new Proxy(files, {
      get: (_files: object, name: string | symbol): unknown => {
        const member = Reflect.get(files, name);
        if (name === "promises") return this.traceFiles(member);
        if (typeof member !== "function" || typeof name !== "string") return member;
        return new Proxy(member, {
          apply: (_member: unknown, receiver: unknown, args: unknown[]): unknown => {
            this.noteCall(name.replace(/Sync$/, ""), args);
            const result = Reflect.apply(member, receiver, args);
            if (name === "openSync") this.descriptors.add(result as number);
            if (name === "closeSync") this.descriptors.delete(args[0] as number);
            return result;
          },
        });
      },
    });
  }

  private noteCall(method: string, [first, second]: readonly unknown[]): void {
    if (method === "open") {
      const flags = typeof second === "string" ? second : "r";
      if (!/^[wa]x?$/.test(flags)) addPath(this.read, first);
      if (flags !== "r") addPath(this.written, first);
    }
    // These look into folders that the call does not name.
    if (method === "glob" || (/dir$/.test(method) && READS.test(method) && Object(second).recursive))
      this.isComplete = false;
    if (READS.test(method)) addPath(this.read, first);
    if (WRITES.test(method)) addPath(this.written, first);
    if (WRITES_SECOND.test(method)) addPath(this.written, second);
  }
}

/** A number is a file that was noted when it was opened. */
function addPath(paths: Set<string>, path: unknown): void {
  if (path instanceof URL && path.protocol === "file:") paths.add(fileURLToPath(path));
  else if (typeof path === "string" || Buffer.isBuffer(path)) paths.add(resolve(String(path)));
}
