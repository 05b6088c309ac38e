import { part, setText } from "../dom.ts";
import { PythonUnavailable } from "../python/client.ts";
import { Bench } from "./bench.ts";
import { Engine } from "./engine.ts";

class LogitWorkbench extends HTMLElement {
  private readonly note = part(this, ".ll-state");
  private readonly bench: Bench = new Bench(this, part(this, ".ll-bench-body"), {
    python: new Engine(
      (text) => setText(this.note, text),
      (text) => this.bench.progress(text),
    ),
    maxBytes: Number(this.dataset.maxBytes),
    example: part<HTMLSelectElement>(this, "[name=example]").value,
    isFatal: (error) => {
      if (error instanceof PythonUnavailable) this.giveUp(error.message);
      return error instanceof PythonUnavailable;
    },
  });

  constructor() {
    super();
    this.enable(true);
    const watcher = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        watcher.disconnect();
        this.bench.update();
      },
      { rootMargin: "600px" },
    );
    watcher.observe(this);
  }

  private giveUp(reason: string): void {
    this.enable(false);
    this.dataset.state = "failed";
    setText(this.note, reason);
  }

  private enable(enabled: boolean): void {
    for (const set of this.querySelectorAll("fieldset")) set.disabled = !enabled;
  }
}

customElements.define("logit-workbench", LogitWorkbench);
