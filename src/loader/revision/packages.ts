import * as fs from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { type Checkout, isInside, realPathOf } from "./checkout.js";

interface Manifest {
  readonly name?: string;
  readonly workspaces?: readonly string[] | { readonly packages?: readonly string[] };
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
  readonly optionalDependencies?: Readonly<Record<string, string>>;
}

const BY_PATH: RegExp = /^(?:file:|link:|portal:|workspace:(?=\.)|(?=\.{0,2}\/))(.+)/;
const BY_WORKSPACE: RegExp = /^workspace:(?:(.+)@)?/;
const PACKAGE_NAME: RegExp = /^(@[\w.~-]+\/)?[\w~-][\w.~-]*$/;

/**
 * Fills the `node_modules` of a checkout. The repository's own packages are the revision's, wherever they are
 * today and however they are installed. All others are today's.
 */
export class PackageLinker {
  /** Where each of the repository's own packages is in the checkout, by the name that imports use. */
  readonly ownPackages: Map<string, string> = new Map();
  private readonly checkout: Checkout;
  private readonly manifests: Map<string, Manifest> = new Map();

  constructor(checkout: Checkout) {
    this.checkout = checkout;
    for (const file of checkout.files) {
      if (basename(file) === "package.json" && checkout.isOwn(checkout.originalOf(file)))
        this.manifests.set(dirname(file), readManifest(file));
    }
  }

  /** The first link to take a name keeps it, so what the revision declares comes before what is installed. */
  linkAll(): void {
    const { root, tree, files } = this.checkout;
    for (const [folder, manifest] of this.manifests) {
      this.linkDependencies(folder, manifest);
      this.linkWorkspaces(folder, manifest);
    }
    const folders = new Set([tree]);
    for (const file of files)
      for (let folder = dirname(file); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
    for (const folder of folders) this.lendInstalled(this.checkout.originalOf(folder), folder);
    for (let above = root; above !== dirname(above); above = dirname(above))
      this.lendInstalled(dirname(above), dirname(tree));
  }

  /** Some package managers install these as copies, which nothing on disk tells from a registry's packages. */
  private linkDependencies(folder: string, manifest: Manifest): void {
    const { dependencies, devDependencies, optionalDependencies } = manifest;
    const declared = { ...devDependencies, ...optionalDependencies, ...dependencies };
    for (const [name, range] of Object.entries(declared)) {
      const [, path] = BY_PATH.exec(range) ?? [];
      const workspace = BY_WORKSPACE.exec(range);
      if (path !== undefined) this.linkByPath(folder, name, path);
      else if (workspace) this.linkOwn(folder, name, this.folderNamed(workspace[1] ?? name));
    }
  }

  private linkByPath(folder: string, name: string, path: string): void {
    const { checkout } = this;
    const inTree = resolve(folder, path);
    const original = isInside(checkout.tree, inTree)
      ? checkout.originalOf(inTree)
      : realPathOf(resolve(checkout.originalOf(folder), path));
    if (!checkout.isOwn(original)) return;
    const copy = checkout.copyOf(original);
    if (!/\.(tgz|tar|tar\.gz)$/.test(path)) this.linkOwn(folder, name, copy);
    else if (fs.existsSync(copy) && !isSameFile(copy, original)) {
      checkout.gaps.set(copy, "has changed since, and only today's is installed");
      this.ownPackages.set(name, copy);
      // A package that exports nothing ends the search for its name.
      const stub = join(folder, "node_modules", name);
      if (!PACKAGE_NAME.test(name) || fs.existsSync(stub)) return;
      fs.mkdirSync(stub, { recursive: true });
      fs.writeFileSync(join(stub, "package.json"), '{ "exports": {} }');
    }
  }

  private linkWorkspaces(folder: string, { workspaces = [] }: Manifest): void {
    const patterns = [Object(workspaces).packages ?? workspaces].flat().map(String);
    for (const [member, { name }] of this.manifests) {
      const way = relative(folder, member).replaceAll(sep, "/");
      const last = patterns.findLast((pattern: string): boolean => globToRegExp(pattern).test(way));
      if (name && last !== undefined && !last.startsWith("!")) this.linkOwn(folder, name, member);
    }
  }

  private lendInstalled(original: string, folder: string): void {
    const installed = join(original, "node_modules");
    for (const name of packagesIn(installed)) {
      const target = realPathOf(join(installed, name));
      if (!this.checkout.isOwn(target)) link(folder, name, target);
      else {
        const copy = this.checkout.copyOf(target);
        const isInPlace = this.manifests.get(copy)?.name === name;
        this.linkOwn(folder, name, isInPlace ? copy : (this.folderNamed(name) ?? copy));
      }
    }
  }

  private folderNamed(wanted: string): string | undefined {
    return [...this.manifests].find(([, { name }]: [string, Manifest]): boolean => name === wanted)?.[0];
  }

  private linkOwn(folder: string, name: string, target: string | undefined): void {
    if (target !== undefined && link(folder, name, target)) this.ownPackages.set(name, target);
  }
}

export function isSameFile(left: string, right: string): boolean {
  return fs.existsSync(right) && fs.readFileSync(left).equals(fs.readFileSync(right));
}

/** False if the name is taken. A junction is the link that Windows lets anybody make. */
function link(folder: string, name: string, target: string): boolean {
  const path = join(folder, "node_modules", name);
  if (!PACKAGE_NAME.test(name) || fs.lstatSync(path, { throwIfNoEntry: false })) return false;
  fs.mkdirSync(realPathOf(dirname(path)), { recursive: true });
  fs.symlinkSync(target, path, "junction");
  return true;
}

function packagesIn(folder: string): string[] {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return fs
    .readdirSync(folder)
    .flatMap((name: string): string[] =>
      name.startsWith("@")
        ? packagesIn(join(folder, name)).map((inner: string): string => `${name}/${inner}`)
        : [name],
    );
}

/** A broken one, such as a test's fixture, matters only if the bot needs it, and then the bundler says so. */
function readManifest(path: string): Manifest {
  try {
    return JSON.parse(new TextDecoder().decode(fs.readFileSync(path))) ?? {};
  } catch {
    return {};
  }
}

function globToRegExp(pattern: string): RegExp {
  const plain = pattern.replace(/^!?(\.\/)?|\/$/g, "").replace(/[^\w*/]/g, "\\$&");
  return new RegExp(
    `^${plain.replace(/\*+/g, (stars: string): string => (stars === "*" ? "[^/]+" : ".+"))}$`,
  );
}
