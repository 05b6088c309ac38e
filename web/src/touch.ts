// Keeps a scroll from moving a slider. A browser moves one as soon as a finger lands on it, so the
// move is held back until the touch turns out to be a tap or a sideways drag.

const MIN_DRAG_PX = 8;
/** A touch so soon after the page has moved is there to stop it. */
const MOMENTUM_MS = 120;

interface Gesture {
  slider: HTMLInputElement;
  start: Touch;
  original: string;
  pending: string;
  intent: "unknown" | "slide" | "scroll";
  stopsScroll: boolean;
}

let gesture: Gesture | undefined;
let lastScroll = Number.NEGATIVE_INFINITY;

function setValue(slider: HTMLInputElement, value: string): void {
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
  const { value } = slider;
  const stopsScroll = timeStamp - lastScroll < MOMENTUM_MS;
  gesture = { slider, start, original: value, pending: value, intent: "unknown", stopsScroll };
});

on("input", (event) => {
  if (!event.isTrusted || event.target !== gesture?.slider || gesture.intent === "slide") return;
  event.stopPropagation();
  gesture.pending = gesture.slider.value;
  gesture.slider.value = gesture.original;
});

on("touchmove", ({ changedTouches }) => {
  const now = [...changedTouches].find((touch) => touch.identifier === gesture?.start.identifier);
  if (!now || gesture?.intent !== "unknown") return;
  const dx = Math.abs(now.screenX - gesture.start.screenX);
  const dy = Math.abs(now.screenY - gesture.start.screenY);
  if (Math.max(dx, dy) < MIN_DRAG_PX) return;
  gesture.intent = dx > dy ? "slide" : "scroll";
  if (gesture.intent === "slide") setValue(gesture.slider, gesture.pending);
});

// The browser has taken the touch for itself, whatever it looked like at first.
on("pointercancel", () => {
  if (!gesture) return;
  gesture.intent = "scroll";
  setValue(gesture.slider, gesture.original);
});

for (const name of ["touchend", "touchcancel"] as const) {
  on(name, () => {
    const tapped = name === "touchend" && gesture?.intent === "unknown" && !gesture.stopsScroll;
    if (gesture && tapped) setValue(gesture.slider, gesture.pending);
    gesture = undefined;
  });
}

export {};
