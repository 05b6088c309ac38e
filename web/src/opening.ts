// Sets the theme, preloads fonts and defers off-screen layout. Inlined after the style sheets.
import { navigationType } from "./dom.ts";

const TEXT_FONTS = ['1em "Inter Variable"', '1em "Source Serif 4 Variable"'];
const MATHS_FONTS = [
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

// Each font that arrives late forces another layout of all the text.
const hasMaths = document.currentScript?.hasAttribute("data-maths");
const fonts = hasMaths ? [...TEXT_FONTS, ...MATHS_FONTS] : TEXT_FONTS;
for (const font of fonts) document.fonts.load(font).catch(() => {});

// With this class, book.css estimates off-screen heights, until the reader interacts or layout.ts
// runs. A page that opens at a scroll position needs the true heights from the start.
if (navigationType() === "navigate" && !location.hash && !location.search) {
  root.classList.add("ll-opening");
  for (const type of ["scroll", "pointerdown", "keydown", "click"]) {
    addEventListener(type, () => root.classList.remove("ll-opening"), { once: true });
  }
}
