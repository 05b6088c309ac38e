import { part } from "../dom.ts";
import type { Controls } from "./controls.ts";

const PLAY_FRAMES = 100;
const FRAME_MS = 70;

export interface Player {
  playing(): boolean;
  pause(): void;
}

/** The Back, Play and Step buttons of a slider. */
export function attachPlayer(box: HTMLElement, controls: Controls, onPause: () => void): Player {
  const name = box.dataset.control ?? "";
  const { low, high, step } = controls.range(name);
  const play = part(box, "[data-play=play]");
  let timer: number | undefined;

  const move = (by: number) =>
    controls.set({ [name]: Math.max(low, Math.min(high, controls.value(name) + by)) });
  const pause = () => {
    clearInterval(timer);
    timer = undefined;
    play.textContent = "Play";
  };
  const start = () => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return move(high - low);
    if (controls.value(name) >= high) move(low - high);
    play.textContent = "Pause";
    timer = setInterval(() => {
      move(step * Math.max(1, Math.floor((high - low) / step / PLAY_FRAMES)));
      if (controls.value(name) >= high) pause();
    }, FRAME_MS);
  };

  box.addEventListener("input", pause);
  box.addEventListener("click", ({ target }) => {
    const action = (target as HTMLElement).dataset.play;
    if (!action) return;
    if (action === "play" && timer === undefined) return start();
    pause();
    if (action === "play") onPause();
    else move(action === "back" ? -step : step);
  });
  return { playing: () => timer !== undefined, pause };
}
