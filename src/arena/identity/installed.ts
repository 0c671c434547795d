import { spawnSync } from "node:child_process";
import type { Dirent } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { statOf } from "../../io/files.js";
import { entriesOf, shortHash, sizeAndTime } from "./disk.js";

/** Asks where packages are without importing them. The first entry of the path is the current folder. */
const FIND_PACKAGES = `
import sys
del sys.path[0]
import importlib.util, os
print(os.path.realpath(sys.executable))
for name in sys.argv[1:]:
    try: spec = importlib.util.find_spec(name)
    except Exception: continue
    for path in spec and (spec.submodule_search_locations or [spec.origin]) or []:
        is_standard = path and path.startswith(os.path.dirname(os.__file__)) and "-packages" not in path
        if path and os.path.isabs(path) and not is_standard: print(path)
`;
const PYTHON_LIMIT_MS = 20_000;
/** An installer replaces every file, so the first ones stand for a package of any size. */
const MAX_STAMPED_FILES = 500;

const answers: Map<string, readonly string[]> = new Map();

export function isInstalled(path: string): boolean {
  return /[\\/](node_modules|(site|dist)-packages)[\\/]/.test(path);
}

/** The real interpreter, and then the packages outside its standard library. */
export function findPythonPackages(python: string, names: readonly string[]): readonly string[] {
  const question = [python, ...names].join(" ");
  let answer = answers.get(question);
  if (answer === undefined) {
    const options = { encoding: "utf8", timeout: PYTHON_LIMIT_MS } as const;
    answer = spawnSync(python, ["-c", FIND_PACKAGES, ...names], options).stdout?.match(/[^\r\n]+/g) ?? [];
    answers.set(question, answer);
  }
  return answer;
}

export function findNodePackage(name: string, folder: string): string | undefined {
  const path = join(folder, "node_modules", name);
  if (statOf(path) !== undefined) return path;
  return dirname(folder) === folder ? undefined : findNodePackage(name, dirname(folder));
}

export function findProgram(name: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder: string): string => join(folder, name))
    .find((path: string): boolean => statOf(path)?.isFile() === true);
}

/** Of an interpreter or a package, by sizes and times: these are large, and seldom change. */
export function installedVersionOf(path: string): string {
  const paths = [path];
  const stamps: string[] = [];
  for (const next of paths) {
    const stats = statOf(next);
    if (stats?.isFile()) stamps.push(sizeAndTime(stats));
    if (!stats?.isDirectory()) continue;
    const entries = entriesOf(next, stats).filter(({ name }: Dirent): boolean => name !== "__pycache__");
    for (const { name } of entries.slice(0, MAX_STAMPED_FILES - paths.length)) paths.push(join(next, name));
  }
  return shortHash(stamps.join());
}
