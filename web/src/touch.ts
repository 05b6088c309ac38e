// A browser moves a slider as soon as a finger lands on it, even if the finger then scrolls the
// page. So the move is held back until the touch has turned out to be a tap or a sideways drag.

const SLOP = 8;
/** A touch so soon after the page has moved is there to stop it. */
const COASTING_MS = 120;

interface Touching {
  slider: HTMLInputElement;
  start: Touch;
  original: string;
  wanted: string;
  intent: "unknown" | "slide" | "scroll";
  stopsPage: boolean;
}

let touching: Touching | undefined;
let lastScroll = Number.NEGATIVE_INFINITY;

function set(slider: HTMLInputElement, value: string): void {
  if (slider.value === value) return;
  slider.value = value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

function on<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
): void {
  addEventListener(name, listener, { capture: true, passive: true });
}

on("scroll", ({ timeStamp }) => {
  lastScroll = timeStamp;
});

on("touchstart", ({ target: slider, changedTouches: [start], timeStamp }) => {
  if (!(start && slider instanceof HTMLInputElement && slider.type === "range")) return;
  const [{ value }, stopsPage] = [slider, timeStamp - lastScroll < COASTING_MS];
  touching = { slider, start, original: value, wanted: value, intent: "unknown", stopsPage };
});

on("input", (event) => {
  if (!event.isTrusted || event.target !== touching?.slider || touching.intent === "slide") return;
  event.stopPropagation();
  touching.wanted = touching.slider.value;
  touching.slider.value = touching.original;
});

on("touchmove", ({ changedTouches }) => {
  const now = [...changedTouches].find((one) => one.identifier === touching?.start.identifier);
  if (!now || touching?.intent !== "unknown") return;
  const across = Math.abs(now.screenX - touching.start.screenX);
  const down = Math.abs(now.screenY - touching.start.screenY);
  if (Math.max(across, down) < SLOP) return;
  touching.intent = across > down ? "slide" : "scroll";
  if (touching.intent === "slide") set(touching.slider, touching.wanted);
});

// The browser has taken the touch for itself, whatever it looked like at first.
on("pointercancel", () => {
  if (!touching) return;
  touching.intent = "scroll";
  set(touching.slider, touching.original);
});

for (const name of ["touchend", "touchcancel"] as const) {
  on(name, () => {
    const tapped = name === "touchend" && touching?.intent === "unknown" && !touching.stopsPage;
    if (touching && tapped) set(touching.slider, touching.wanted);
    touching = undefined;
  });
}

export {};
