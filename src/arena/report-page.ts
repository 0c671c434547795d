import { escapeMarkup, printable } from "../core/text.js";

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif; }
body { max-width: 80rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin: 2rem 0 0; }
p { margin: 0.25rem 0 0.75rem; opacity: 0.75; }
section { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.35rem 0.7rem; border-bottom: 1px solid #8884; text-align: right; white-space: nowrap; }`;

/** One page with no script, which makes no request. `body` is markup. */
export function reportPage(title: string, style: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${text(title)}</title>
<style>${STYLE}${style}</style>
<h1>${text(title)}</h1>
${body}
</html>
`;
}

export function cells(tag: "th" | "td", values: readonly (string | number)[]): string {
  return values.map((value: string | number): string => `<${tag}>${text(String(value))}</${tag}>`).join("");
}

export function text(value: string): string {
  return escapeMarkup(printable(value));
}
