// Inlined after the style sheets, so that a page is laid out once, and its first screen first.

const TEXT = ['1em "Inter Variable"', '1em "Source Serif 4 Variable"'];
const MATHS = [
  'italic 1em "Source Serif 4 Variable"',
  "1em KaTeX_Main",
  "bold 1em KaTeX_Main",
  "italic 1em KaTeX_Math",
  ...[1, 2, 3, 4].map((size) => `1em KaTeX_Size${size}`),
];
const root = document.documentElement;

// The theme's own script decides this only after parsing, which flashes white in the dark.
if (root.dataset.mode === "auto") {
  root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
}

// Each font that arrives late has all the text laid out again.
const hasMaths = document.currentScript?.hasAttribute("data-maths");
for (const font of hasMaths ? [...TEXT, ...MATHS] : TEXT) document.fonts.load(font).catch(() => {});

// book.css then guesses the height of what is out of sight, until the reader moves or layout.ts
// gets to it. A page that must open at some place needs the true heights from the start.
const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
if (visit?.type === "navigate" && !location.hash && !location.search) {
  root.classList.add("ll-opening");
  for (const move of ["scroll", "pointerdown", "keydown", "click"]) {
    addEventListener(move, () => root.classList.remove("ll-opening"), { once: true });
  }
}

export {};
