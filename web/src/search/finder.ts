// Ranks the book's passages: definitions, then headings, then the whole phrase, then its words.
import MiniSearch, { type SearchOptions } from "minisearch";
import { terms, words } from "./terms.ts";

/** As lib/logitlab/publish/site/search/passages.py writes it. */
export interface Passage {
  page: string;
  title: string;
  section: string;
  anchor: string;
  kind: "text" | "heading" | "code" | "entry" | "name";
  text: string;
  opening: string;
  /** How surely, from 0 to 3, it is the definition of each of these terms. */
  defines: Record<string, number>;
  is_spoiler: boolean;
}

export interface Result {
  passage: Passage;
  text: string;
  terms: string[];
}

const FILLERS = new Set(
  terms("a an and are do does for how i in is it of on or the to what when which why with"),
);
const WEIGHTS = { text: 1, heading: 1, entry: 1, name: 1, code: 0.3 };
/** Each is tried if those before it find nothing. */
const ATTEMPTS: SearchOptions[] = [
  {},
  { fuzzy: (term) => (term.length > 7 ? 2 : term.length > 3 ? 1 : 0) },
];

const phrase = (list: string[]) => ` ${list.join(" ")} `;

/** A heading or a function's name says little without what follows it. */
function shownText({ kind, section, text }: Passage, next?: Passage): string {
  if (next?.section !== section || next.is_spoiler) return text;
  return kind === "heading" ? next.text : kind === "name" ? `${text} ${next.text}` : text;
}

export class Finder {
  private readonly index = new MiniSearch({
    fields: ["text", "section", "defines"],
    // A word is kept whole beside its stem, so that it is found while it is still being typed.
    tokenize: (text) => [...terms(text), ...words(text)],
  });

  constructor(private readonly passages: Passage[]) {
    this.index.addAll(
      passages.map((passage, id) => ({ ...passage, id, defines: Object.keys(passage.defines) })),
    );
  }

  /** The best passage of each section. */
  find(query: string): Result[] {
    const typed = terms(query);
    const telling = typed.filter((term) => !FILLERS.has(term));
    const wanted = telling.length ? telling : typed;
    const ranked = this.search(wanted).flatMap(({ id, score, match }) => {
      const passage = this.passages[id] as Passage;
      const own = Object.values(match).some((fields) => fields.some((name) => name !== "section"));
      if (!own) return [];
      const found = [...new Set(Object.keys(match).flatMap((word) => [word, ...terms(word)]))];
      const whole = phrase(terms(passage.text)).includes(phrase(typed));
      const guesses = wanted.length > 1 ? [found] : found.map((term) => [term]);
      const tier = this.tier(passage, whole, [typed, wanted, ...guesses], query);
      const text = shownText(passage, this.passages[id + 1]);
      const marked = whole ? typed : [...new Set([...wanted, ...found])];
      return [{ passage, text, terms: marked, tier, score: score * WEIGHTS[passage.kind] }];
    });
    ranked.sort(
      (one, other) =>
        other.tier - one.tier ||
        Number(one.passage.is_spoiler) - Number(other.passage.is_spoiler) ||
        other.score - one.score,
    );
    const seen = new Set<string>();
    return ranked.filter(({ passage: { page, section } }) => {
      return !seen.has(page + section) && seen.add(page + section);
    });
  }

  private search(wanted: string[]) {
    const last = wanted.at(-1);
    for (const attempt of ATTEMPTS) {
      const found = this.index.search(wanted.join(" "), {
        tokenize: (text) => text.split(" "),
        combineWith: "AND",
        prefix: (term) => term === last && term.length > 2,
        boost: { defines: 3, section: 0.5 },
        ...attempt,
      });
      if (found.length) return found;
    }
    return [];
  }

  private tier(passage: Passage, whole: boolean, readings: string[][], query: string): number {
    const asked = readings.map(phrase);
    const tiers = Object.entries(passage.defines).map(([name, authority]) => {
      // "Odds" and "odd" have one stem, so the very word counts for more.
      if (phrase(words(name)) === phrase(words(query))) return 8 + authority;
      if (asked.includes(phrase(terms(name)))) return 4 + authority;
      return phrase(terms(name)).includes(asked[0] ?? "") ? 3 + authority / 4 : 0;
    });
    if (tiers.some(Boolean)) return Math.max(...tiers);
    if (!whole || passage.kind === "code") return 0;
    return passage.kind === "heading" ? 2 : 1;
  }
}
