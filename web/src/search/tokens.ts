// How text is cut into terms, alike for the index, the query and the highlights.
import { stemmer } from "stemmer";

/** A Chinese character, a Greek letter or a sign is a term by itself. */
const TOKEN =
  /[\p{sc=Han}\p{sc=Greek}ℓ∇∂∑∏√∞≈≤≥≠←⊤±]|(?:(?![\p{sc=Han}\p{sc=Greek}ℓ])\p{L})+|\p{N}+/gu;
/** Few keyboards have these, so their names find them too. */
const NAMES = new Map(
  Object.entries({
    α: "alpha",
    β: "beta",
    δ: "delta",
    ε: "epsilon",
    η: "eta",
    θ: "theta",
    λ: "lambda",
    μ: "mu",
    π: "pi",
    σ: "sigma",
    Σ: "∑",
    Π: "∏",
    ℓ: "ell",
    "∇": "nabla",
  }),
);

interface Token {
  term: string;
  start: number;
  end: number;
}

/** The word as it is compared, before stemming. American spellings become the book's. */
function normalise(word: string): string {
  const folded = word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return NAMES.get(word) ?? NAMES.get(folded) ?? folded.replace(/(?<=\w{3}[iy])z(?=[aei])/, "s");
}

const stems = new Map<string, string>();

function tokens(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map(({ 0: word, index: start }) => {
    const term = stems.get(word) ?? stemmer(normalise(word));
    stems.set(word, term);
    return { term, start, end: start + word.length };
  });
}

export const terms = (text: string): string[] => tokens(text).map(({ term }) => term);
export const words = (text: string): string[] => (text.match(TOKEN) ?? []).map(normalise);

/** The ranges of the text to highlight: the whole phrase where it occurs, or else its terms. */
export function hits(text: string, wanted: string[]): [start: number, end: number][] {
  const all = tokens(text);
  const phrases = all.flatMap((first, index): [number, number][] => {
    const last = wanted.length && all[index + wanted.length - 1];
    const isPhrase = last && wanted.every((term, i) => all[index + i]?.term === term);
    return isPhrase ? [[first.start, last.end]] : [];
  });
  const single = all.filter(({ term }) => wanted.includes(term));
  const found = phrases.length ? phrases : single.map((t): [number, number] => [t.start, t.end]);
  return found.filter(([start], index) => start >= (found[index - 1]?.[1] ?? 0));
}
