/**
 * <logit-derivation>: write a derivation line by line, and have each line judged.
 * Another page can set it `data-unaided`, and keep the work apart with `data-kind`,
 * `data-saved-as` and `data-seed`.
 */

import { type Entry, type Kind, withLatest } from "../practice/entry.ts";
import { noteHelp, recordAttempt } from "../practice/record.ts";
import { read, watch, write } from "../practice/store.ts";
import { explorerPython, PythonUnavailable } from "../python/client.ts";
import type { Host } from "./host.ts";
import { DerivationView } from "./view.ts";

class Derivation extends HTMLElement {
  private view?: DerivationView;

  connectedCallback(): void {
    this.view ??= new DerivationView(this, pageHost(this.dataset));
  }
}

function pageHost({ name = "", kind = "derivation", savedAs, seed: round }: DOMStringMap): Host {
  const key: [Kind, string] = [kind as Kind, savedAs ?? name];
  const seed = round === undefined ? undefined : Number(round);
  return {
    call: (target, keywords) =>
      explorerPython().call(`logitlab.practice.derivations.bridge:${target}`, {
        name,
        ...keywords,
      }),
    waiting: "Starting Python…",
    trouble(error) {
      if (error instanceof PythonUnavailable) return error.message;
      console.error(error);
      return "Check your connection, and reload the page. Your lines are kept.";
    },
    read(): Entry {
      const entry = read(...key);
      if (seed === undefined) return entry;
      // Another round starts from nothing, with no earlier lines to look at.
      const attempts = entry.attempts?.filter((one) => one.seed === seed);
      const done = attempts?.some((one) => one.verdict === "passed");
      return { code: entry.seed === seed ? entry.code : undefined, attempts, done };
    },
    write({ code, earlier }) {
      const entry = read(...key);
      // Lines are parsed and never run, so an imported one needs no mark.
      if (seed === undefined) write(...key, { ...entry, code, earlier, status: undefined });
      else write(...key, withLatest({ ...entry, code }, { seed }));
    },
    attempt: (attempt) => recordAttempt(...key, { ...attempt, seed }),
    help: (help) => noteHelp(...key, help),
    watch,
  };
}

customElements.define("logit-derivation", Derivation);
