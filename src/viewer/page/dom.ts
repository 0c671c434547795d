export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Strings become text nodes. Nothing on the page is built from markup, so a bot's words stay words. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: readonly (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function swatch(color: string): HTMLElement {
  const dot = element("i", "swatch");
  dot.style.backgroundColor = color;
  return dot;
}

/** A name that keeps its own writing direction to itself, and shows in full on hover. */
export function nameTag(name: string): HTMLElement {
  return Object.assign(element("bdi", "name", name), { title: name });
}

export function formatNumber(value: number): string {
  const isLarge = Math.abs(value) >= 100;
  return (isLarge ? WHOLE : PRECISE).format(value);
}

/** A point of a chart, which may be missing. */
export function formatValue(value: number | null | undefined): string {
  return typeof value === "number" ? formatNumber(Number(value.toFixed(2))) : "–";
}

const WHOLE: Intl.NumberFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const PRECISE: Intl.NumberFormat = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
