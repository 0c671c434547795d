import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { InputError, messageOf } from "../../core/errors.js";
import { bundleModule } from "./bundle-module.js";

/**
 * Bundles a module and its own imports as they were at a git revision, with the packages installed now.
 * The revision is unpacked elsewhere, so the working tree and the index stay as they are.
 */
export async function bundleRevision(path: string, revision: string): Promise<string> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "halyard-")));
  let root = "";
  try {
    const folder = existingFolderOf(resolve(path));
    root = git(folder, ["rev-parse", "--show-toplevel"]);
    const entry = join(realpathSync(folder), relative(folder, resolve(path)));
    const tree = join(scratch, "tree");
    const index = { GIT_INDEX_FILE: join(scratch, "index") };
    git(root, ["read-tree", "--end-of-options", revision], index);
    git(root, ["checkout-index", "--all", `--prefix=${tree}/`], index);
    const copy = join(tree, relative(root, entry));
    if (!existsSync(copy)) throw new InputError("that revision has no such file");
    lendPackages(entry, root, tree);
    return await bundleModule(copy);
  } catch (error) {
    throw new InputError(`${path}@${revision}: ${messageOf(error).replaceAll(join(scratch, "tree"), root)}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The module's folder may have been deleted since the revision. */
function existingFolderOf(path: string): string {
  return existsSync(dirname(path)) ? dirname(path) : existingFolderOf(dirname(path));
}

/** Links each `node_modules` above the module into the same place in the copy, or else just above it. */
function lendPackages(entry: string, root: string, tree: string): void {
  for (let folder = dirname(entry); folder !== dirname(folder); folder = dirname(folder)) {
    const packages = join(folder, "node_modules");
    const link = join(tree, folder.startsWith(root) ? relative(root, folder) : "..", "node_modules");
    if (existsSync(packages) && !existsSync(link)) symlinkSync(packages, link);
  }
}

function git(cwd: string, args: readonly string[], variables: NodeJS.ProcessEnv = {}): string {
  const env = { ...process.env, ...variables };
  const { error, status, stdout, stderr } = spawnSync("git", args, { cwd, env, encoding: "utf8" });
  if (error) throw new InputError(`cannot run git (${error.message})`);
  if (status !== 0) throw new InputError(stderr.split("\n")[0].replace(/^fatal: /, "git: "));
  return stdout.trimEnd();
}
