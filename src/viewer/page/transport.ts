import type { Highlight } from "../../core/film.js";
import { PLAYER_COLORS } from "../../drawing/palette.js";
import { byId, element } from "./dom.js";
import { SPEEDS } from "./playback.js";
import type { Theatre } from "./theatre.js";

/** The scrubber with its event ticks, the turn counter and the speed menu. */
export function mountTransport(theatre: Theatre): void {
  const { playback } = theatre;
  const { turnCount, film } = theatre.data;
  const scrubber = byId<HTMLInputElement>("scrubber");
  scrubber.max = String(turnCount);
  scrubber.addEventListener("input", (): void =>
    theatre.act((): void => playback.seek(scrubber.valueAsNumber)),
  );
  for (const highlight of film.highlights) byId("ticks").append(tickFor(highlight, turnCount));

  const speedMenu = byId<HTMLSelectElement>("speed");
  for (const speed of SPEEDS) speedMenu.add(new Option(`${speed}×`, String(speed)));
  speedMenu.addEventListener("change", (): void =>
    theatre.act((): void => {
      playback.speed = Number(speedMenu.value);
    }),
  );

  theatre.onTurn((): void => {
    const { frame } = playback;
    scrubber.valueAsNumber = frame;
    scrubber.style.setProperty("--done", `${(100 * frame) / Math.max(turnCount, 1)}%`);
    speedMenu.value = String(playback.speed);
    byId("play").classList.toggle("is-playing", playback.isPlaying);
    byId("turn").textContent = frame < turnCount ? `Turn ${frame + 1} of ${turnCount}` : "Final position";
  });
}

function tickFor({ turn, seat }: Highlight, turnCount: number): HTMLElement {
  const tick = element("i", "");
  tick.style.left = `${(100 * (turn - 1)) / Math.max(turnCount, 1)}%`;
  if (seat !== null) tick.style.backgroundColor = PLAYER_COLORS[seat];
  return tick;
}
