import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { InputError, messageOf } from "../core/errors.js";
import { blamingFile } from "../io/files.js";
import { type Bundle, buildBundle } from "./bundle-module.js";
import { Checkout, git, isInside, realPathOf, tryGit } from "./revision/checkout.js";
import { isSameFile, PackageLinker } from "./revision/packages.js";

const UNRESOLVED: RegExp = /^(?:(.*):\d+:\d+: )?.*Could not resolve "(.*?)(?:\?wasm)?"/;
const OPENS_FILES: RegExp = /halyardImport\("(node:)?(fs|module|child_process|worker_threads)\b/;
const FILE_NAME_IN_CODE: RegExp = /(?<=["'`}])[^"'`{}\n]{1,200}\.\w+(?=["'`])/g;

/**
 * Bundles a module as it was at a git revision, with all that it imports from the same repository and its
 * submodules. Other packages are those installed now. The working tree and the index stay as they are.
 */
export async function bundleRevision(path: string, revision: string): Promise<string> {
  const scratch = blamingFile(tmpdir(), (): string => realPathOf(mkdtempSync(join(tmpdir(), "halyard-"))));
  let checkout: Checkout | undefined;
  try {
    const entry = join(realPathOf(dirname(resolve(path))), basename(path));
    checkout = new Checkout(repositoryOf(dirname(entry), revision), revision, scratch);
    return await bundleFrom(checkout, checkout.copyOf(entry));
  } catch (error) {
    const cause = checkout ? messageOf(error).replaceAll(checkout.tree, checkout.root) : messageOf(error);
    throw new InputError(`${path}@${revision}: ${cause}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The folder may have been deleted since. In a submodule, a revision that it lacks is its parent's. */
function repositoryOf(folder: string, revision: string): string {
  if (!existsSync(folder)) return repositoryOf(dirname(folder), revision);
  const isKnown =
    tryGit(folder, ["rev-parse", "--verify", "--end-of-options", `${revision}^{tree}`]) !== null;
  const parent = isKnown ? "" : git(folder, ["rev-parse", "--show-superproject-working-tree"]);
  return parent ? repositoryOf(parent, revision) : realPathOf(git(folder, ["rev-parse", "--show-toplevel"]));
}

async function bundleFrom(checkout: Checkout, entry: string): Promise<string> {
  if (!existsSync(entry)) throw new InputError(gapAt(checkout, entry) ?? "that revision has no such file");
  const linker = new PackageLinker(checkout);
  linker.linkAll();
  const bundle = await buildBundle(entry).catch((error: unknown): never => {
    throw new InputError(`${messageOf(error)}${whyUnresolved(messageOf(error), checkout, linker)}`);
  });
  const stray = bundle.inputs.find(
    (input: string): boolean => !isInside(dirname(checkout.tree), input) && checkout.isOwn(input),
  );
  if (stray !== undefined) {
    const way = "through an absolute path or an installed package";
    throw new InputError(`it reaches today's ${stray} ${way}; import it by a relative path`);
  }
  refuseChangedData(bundle, checkout, entry);
  return bundle.code;
}

function gapAt({ gaps }: Checkout, path: string): string | undefined {
  const stem = (file: string): string => file.replace(/\.[cm]?[jt]s$/, "");
  const gap = [...gaps.keys()].find((place: string): boolean => isInside(stem(place), stem(path)));
  return gap && `${gap} ${gaps.get(gap)}`;
}

function whyUnresolved(message: string, checkout: Checkout, { ownPackages }: PackageLinker): string {
  const [, importer = "", specifier] = UNRESOLVED.exec(message) ?? [];
  if (specifier === undefined) return "";
  const [name] = /^(@[^/]*\/)?[^/]*/.exec(specifier) ?? [""];
  const path = name.startsWith(".") ? resolve(dirname(importer), specifier) : ownPackages.get(name);
  if (path === undefined) return " (it is neither installed nor in that revision)";
  if (!isInside(checkout.tree, path)) return " (it is outside the repository, and so in no revision)";
  const remedy = "a build output that git ignores is in none, so commit it or import the source";
  const subject = name.startsWith(".") ? "the file" : `this entry of the package in ${path}`;
  return ` (${gapAt(checkout, path) ?? `that revision lacks ${subject}; ${remedy}`})`;
}

/** What a bot opens as it runs comes from the working tree, so each file that it names must be unchanged. */
function refuseChangedData({ code, inputs }: Bundle, checkout: Checkout, entry: string): void {
  if (!OPENS_FILES.test(code)) return;
  const unbundled = new Set(checkout.files);
  for (const input of inputs) unbundled.delete(input);
  for (const [name] of code.matchAll(FILE_NAME_IN_CODE)) {
    for (const folder of [dirname(entry), checkout.copyOf(realPathOf("."))]) {
      const copy = join(folder, name);
      if (!unbundled.has(copy) || isSameFile(copy, checkout.originalOf(copy))) continue;
      throw new InputError(`it would read today's ${copy}, which has changed since; import the file instead`);
    }
  }
}
