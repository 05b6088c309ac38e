/**
 * <logit-derivation>: write a derivation line by line, and have each line judged.
 * Another page can set it `data-unaided`, and show a copy as `practice/copy.ts` describes.
 */

import { keyOf } from "../practice/copy.ts";
import { recordAttempt, recordHelp } from "../practice/record.ts";
import { read, watch, write } from "../practice/store.ts";
import { explorerPython, PythonUnavailable } from "../python/client.ts";
import type { Host } from "./host.ts";
import { DerivationView } from "./view.ts";

const BRIDGE = "logitlab.practice.derivations.bridge";

class Derivation extends HTMLElement {
  private view?: DerivationView;

  connectedCallback(): void {
    this.view ??= new DerivationView(this, pageHost(this));
  }
}

function pageHost(card: HTMLElement): Host {
  const { name } = card.dataset;
  const key = keyOf(card, "derivation");
  return {
    call: (target, keywords) => explorerPython().call(`${BRIDGE}:${target}`, { name, ...keywords }),
    waitingText: "Starting Python…",
    describeError(error) {
      if (error instanceof PythonUnavailable) return error.message;
      console.error(error);
      return "Check your connection, and reload the page. Your lines are kept.";
    },
    read: () => read(...key),
    // Lines are parsed and never run, so an imported one needs no mark.
    write: (entry) => write(...key, { ...entry, status: undefined }),
    attempt: (attempt) => recordAttempt(...key, attempt),
    help: (help) => recordHelp(...key, help),
    watch,
  };
}

customElements.define("logit-derivation", Derivation);
