import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";

const pages = ["README.md", "CHANGELOG.md"].concat(
  readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? [join("docs", name)] : [])),
);

const prose = (page: string) => readFileSync(page, "utf8").replace(/^```.*?^```$/gms, "");

function linksOf(page: string) {
  return [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

/** As GitHub names them. */
function anchorsOf(page: string) {
  return [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

it("links only to files and headings that exist", () => {
  const broken = pages
    .flatMap(linksOf)
    .filter(({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)));
  expect(broken).toEqual([]);
});

it("leads from the README to every page", () => {
  const listed = linksOf("README.md").map(({ target }) => target);
  expect(pages.filter((page) => page !== "README.md" && !listed.includes(page))).toEqual([]);
});
