import { existsSync, readFileSync } from "node:fs";
import type { Runtime } from "node:inspector";
import { SourceMap, type SourceMapping } from "node:module";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { packageRoot } from "../backend/package-root.js";
import { type Frame, GARBAGE_COLLECTOR, KIT_PREFIX } from "./samples.js";

interface MappedScript {
  readonly lines: readonly string[];
  readonly map: SourceMap;
  /** Where the map's sources start from. */
  readonly root: URL;
}

const ANONYMOUS = "(anonymous)";
/** The kit's files that only carry a call from the referee to the bot. */
const PLUMBING: readonly string[] = [
  "backend/mismatch-watch.js",
  "core/errors.js",
  "core/tools.js",
  "loader/footprint.js",
  "match",
  "processes",
  "profile",
  "runtime/bot-runner.js",
  "runtime/interrupt.js",
  "runtime/output-guard.js",
].map((path: string): string => join(packageRoot, "dist/src", path, sep));
/** As `nameSection` writes it. V8 puts a dollar sign in front in some versions. */
const WASM_NAME: RegExp = /^\$?((\S+) \((.*):(\d+)\))$/;
const BUNDLE_NAME: RegExp = /\.bundle-\d+\.cjs$/;
const INLINE_MAP: RegExp = /^\/\/# sourceMappingURL=data:application\/json;base64,(.*)/gm;
const KERNEL_IN_BUNDLE: RegExp = /^\s*\/\/ (.*)\?wasm\n\s*var \$base64\d* = "(.*)"/gm;
/** The `ts` backend numbers the functions of a kernel whose names clash. */
const CLASH_NUMBER: RegExp = /\$\d+$/;

/** Finds where the author, or the kit, wrote the function that V8 reports. */
export class Locator {
  private readonly code: string;
  private readonly folder: string;
  private readonly scripts: Map<string, MappedScript | null> = new Map();
  private readonly kernels: readonly { readonly folder: string; readonly binary: Buffer }[];

  /** `code` is the bundle of the bot whose main file is `entry`; a bundled bot has none. */
  constructor(entry: string, code: string) {
    this.code = code;
    this.folder = dirname(entry);
    this.kernels = Array.from(this.code.matchAll(KERNEL_IN_BUNDLE), ([, kernel, base64]) => ({
      folder: dirname(resolve(this.folder, kernel)),
      binary: Buffer.from(base64, "base64"),
    }));
  }

  /** Null for a function whose time is its caller's own: V8's, Node's, and the kit's plumbing. */
  locate(call: Runtime.CallFrame): Frame | null {
    const { functionName, url, lineNumber } = call;
    if (functionName === GARBAGE_COLLECTOR && url === "")
      return { name: functionName, file: null, line: null };
    if (url.startsWith("wasm:")) return this.locateInKernel(functionName);
    const file = url.startsWith("file:") ? fileURLToPath(url) : url;
    if (!isAbsolute(file) || PLUMBING.some((path: string): boolean => (file + sep).startsWith(path)))
      return null;
    const script = this.scripts.has(file) ? this.scripts.get(file) : this.readScript(file);
    this.scripts.set(file, script ?? null);
    if (script) return this.locateInScript(call, script);
    return { name: functionName || ANONYMOUS, file, line: lineNumber + 1 };
  }

  private locateInKernel(functionName: string): Frame | null {
    if (functionName.startsWith("js-to-wasm") || functionName.startsWith("wasm-to-js")) return null;
    const [, whole, name, path, line] = WASM_NAME.exec(functionName) ?? [];
    if (whole === undefined) return { name: functionName, file: null, line: null };
    if (path.startsWith("~lib/")) return null;
    const own = this.kernels.find(({ binary }): boolean => binary.includes(whole));
    const inKit = join(packageRoot, path.replace(KIT_PREFIX, ""));
    // A packed bot does not say where its own kernels were.
    let file = path.startsWith("assembly/") && existsSync(inKit) ? inKit : path;
    if (path.startsWith(`${KIT_PREFIX}assembly/`)) file = inKit;
    else if (own !== undefined) file = resolve(own.folder, path);
    return { name, file, line: Number(line) };
  }

  /** Null for what the bundler or the `ts` backend added. */
  private locateInScript(call: Runtime.CallFrame, { lines, map, root }: MappedScript): Frame | null {
    const { functionName, lineNumber, columnNumber } = call;
    const place = map.findEntry(lineNumber, columnNumber) as SourceMapping;
    if (place.generatedLine !== lineNumber || !place.originalSource) return null;
    const source = new URL(place.originalSource, root);
    if (source.protocol !== "file:") return null;
    // A bot at a git revision was bundled in a folder that is gone.
    const file = existsSync(source)
      ? fileURLToPath(source)
      : fileURLToPath(new URL(place.originalSource, pathToFileURL(this.folder + sep)));
    // The bundler numbers the names that two files share, and the map has the name as it was written.
    const nameColumn = lines[lineNumber].lastIndexOf(functionName, columnNumber);
    const named: Partial<SourceMapping & { name: string }> = map.findEntry(
      lineNumber,
      Math.max(0, nameColumn),
    );
    const written = functionName !== "" && named.generatedColumn === nameColumn ? named.name : undefined;
    const name = (written ?? functionName).replace(CLASH_NUMBER, "") || ANONYMOUS;
    return { name, file, line: place.originalLine + 1 };
  }

  private readScript(file: string): MappedScript | null {
    const mapped = (code: string, json: string): MappedScript => {
      const payload = JSON.parse(json);
      const root = new URL(payload.sourceRoot ?? "", pathToFileURL(file));
      return { lines: code.split("\n"), map: new SourceMap(payload), root };
    };
    if (BUNDLE_NAME.test(file)) {
      const [, base64] = [...this.code.matchAll(INLINE_MAP)].at(-1) as RegExpExecArray;
      return mapped(this.code, Buffer.from(base64, "base64").toString());
    }
    if (!file.startsWith(join(packageRoot, "dist/wasm", sep))) return null;
    return mapped(readFileSync(file, "utf8"), readFileSync(`${file}.map`, "utf8"));
  }
}

/** For reading: the kit's files as `halyard/...`, and the others from the working folder. */
export function shortened<Located extends Frame>(frame: Located): Located {
  if (frame.file === null) return frame;
  const inKit = relative(packageRoot, frame.file).replaceAll(sep, "/");
  return {
    ...frame,
    file: /^(dist|assembly|node_modules)\//.test(inKit) ? KIT_PREFIX + inKit : relative("", frame.file),
  };
}
