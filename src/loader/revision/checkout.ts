import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError } from "../../core/errors.js";

const SUBMODULE_MODE = "160000";

/** A repository's files as they were at a revision, submodules included, in a scratch folder. */
export class Checkout {
  /** The top of the user's working tree. */
  readonly root: string;
  readonly tree: string;
  /** The revision's files, as paths in `tree`. */
  readonly files: string[] = [];
  /** For each path in `tree` that could not be filled, the reason. */
  readonly gaps: Map<string, string> = new Map();
  private readonly index: string;

  constructor(root: string, revision: string, scratch: string) {
    this.root = root;
    this.tree = join(scratch, "tree");
    // An index of our own, so that the user's stays as it is.
    this.index = join(scratch, "index");
    this.unpack(git(root, ["rev-parse", "--absolute-git-dir"]), revision, this.tree);
  }

  /** Where a path of the working tree is in the copy. */
  copyOf(path: string): string {
    return join(this.tree, relative(this.root, path));
  }

  originalOf(copy: string): string {
    return join(this.root, relative(this.tree, copy));
  }

  /** Whether a real path is one of the repository's own, and not an installed package's. */
  isOwn(path: string): boolean {
    return isInside(this.root, path) && !relative(this.root, path).split(sep).includes("node_modules");
  }

  private unpack(gitFolder: string, revision: string, folder: string): void {
    fs.mkdirSync(folder, { recursive: true });
    fs.rmSync(this.index, { force: true });
    const variables = { GIT_DIR: gitFolder, GIT_WORK_TREE: folder, GIT_INDEX_FILE: this.index };
    git(folder, ["read-tree", "--end-of-options", revision], variables);
    git(folder, ["checkout-index", "--all"], variables);
    for (const line of git(folder, ["ls-files", "--stage", "-z"], variables).split("\0").slice(0, -1)) {
      const [mode, commit] = line.split(" ");
      const name = line.slice(line.indexOf("\t") + 1);
      const copy = join(folder, name);
      if (mode === SUBMODULE_MODE) this.unpackSubmodule(gitFolder, commit, folder, name);
      else if (fs.lstatSync(copy).isSymbolicLink()) this.confine(copy);
      else this.files.push(copy);
    }
  }

  /** The submodule may have been moved or removed since, and then git keeps it under its name. */
  private unpackSubmodule(parent: string, commit: string, folder: string, path: string): void {
    const copy = join(folder, path);
    const names = tryGit(folder, ["config", "--file", ".gitmodules", "--null", "--list"])
      ?.split("\0")
      .filter((line: string): boolean => line.endsWith(`.path\n${path}`))
      .map((line: string): string => line.slice("submodule.".length, line.indexOf(".path\n")));
    const source = [
      join(this.originalOf(copy), ".git"),
      ...(names ?? []).map((name: string): string => join(parent, "modules", name)),
    ].find((GIT_DIR: string): boolean => {
      return tryGit(folder, ["cat-file", "-e", commit], { GIT_DIR, GIT_WORK_TREE: folder }) !== null;
    });
    if (source === undefined) {
      const remedy = 'run "git submodule update --init", and "git fetch" in the submodule';
      this.gaps.set(copy, `is a submodule whose commit ${commit.slice(0, 10)} is not here; ${remedy}`);
      return;
    }
    const variables = { GIT_DIR: source, GIT_WORK_TREE: folder };
    this.unpack(git(folder, ["rev-parse", "--absolute-git-dir"], variables), commit, copy);
  }

  /** Keeps a committed link from leading back to today's files. */
  private confine(link: string): void {
    const text = fs.readlinkSync(link);
    if (!isAbsolute(text) && isInside(this.tree, resolve(dirname(link), text))) return;
    const target = realPathOf(resolve(dirname(this.originalOf(link)), text));
    fs.unlinkSync(link);
    if (isInside(this.root, target)) fs.symlinkSync(this.copyOf(target), link);
    else this.gaps.set(link, `is a link to ${target}, which is outside the repository`);
  }
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Follows links as far as the path exists. */
export function realPathOf(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync.native(path);
  return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
}

export function git(cwd: string, args: readonly string[], variables: NodeJS.ProcessEnv = {}): string {
  const options = { cwd, env: { ...process.env, ...variables }, maxBuffer: 2 ** 28 };
  const { error, status, stdout, stderr } = spawnSync("git", args, { ...options, encoding: "utf8" });
  if (error) throw new InputError(`cannot run git (${error.message})`);
  if (status !== 0) throw new InputError(stderr.split("\n")[0].replace(/^fatal: /, "git: "));
  return stdout.trimEnd();
}

/** Null if git fails. */
export function tryGit(...call: Parameters<typeof git>): string | null {
  try {
    return git(...call);
  } catch {
    return null;
  }
}
