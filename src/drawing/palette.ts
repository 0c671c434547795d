/**
 * By seat. Found by a search for the set whose closest pair is furthest apart (CIEDE2000) under normal
 * sight, protanopia, deuteranopia and tritanopia, among colours that stand out on the dark page.
 */
export const PLAYER_COLORS: readonly string[] = [
  "#38b6ff",
  "#ffa22b",
  "#f0457e",
  "#b6ffd9",
  "#6655ee",
  "#ffff66",
  "#ffccee",
  "#779966",
  "#007766",
  "#886600",
];

/** For everybody else, while one player is in the spotlight. */
export const SHADED_COLOR = "#414a61";

export type Rgb = readonly [red: number, green: number, blue: number];

export function rgbOf(color: string): Rgb {
  const packed = Number.parseInt(color.slice(1), 16);
  return [packed >> 16, (packed >> 8) & 255, packed & 255];
}

export function withAlpha(color: string, alpha: number): string {
  return `rgb(${rgbOf(color).join(" ")} / ${alpha})`;
}
