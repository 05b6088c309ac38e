import "./explorer.css";
import { element, part, setText } from "../dom.ts";
import { explorerPython, PythonUnavailable } from "../python/client.ts";
import { Goals } from "../scene/goals.ts";
import { Hand } from "../scene/hand.ts";
import { recall, remember } from "../scene/memory.ts";
import type { Frame } from "../scene/types.ts";
import { SceneView } from "../scene/view.ts";
import { Controls, type Values } from "./controls.ts";
import { keepFitted } from "./fit.ts";
import {
  copy,
  linkedExplorer,
  linkedFullScreen,
  linkedValues,
  linkTo,
  updateAddress,
} from "./link.ts";
import { attachPlayer } from "./player.ts";

const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];

class LogitExplorer extends HTMLElement {
  private readonly name = this.getAttribute("name") ?? "";
  private readonly note = part(this, ".ll-state");
  private readonly controls = new Controls(part(this, ".ll-controls"), () => this.update());
  private readonly view = new SceneView(this, this.controls);
  /** A deck is shown to one class after another, so it keeps nothing. */
  private readonly inDeck = this.closest(".reveal") !== null;
  private readonly goals = new Goals(this, { lasting: !this.inDeck });
  private readonly hand = new Hand(
    (target) => this.contains(target),
    () => this.rest(),
  );
  private readonly players = [...this.querySelectorAll<HTMLElement>(".ll-playable")].map((box) =>
    attachPlayer(box, this.controls, () => this.rest()),
  );
  private drawing = false;
  private outdated = false;

  constructor() {
    super();
    const on = (tool: string, act: () => void) =>
      part(this, `[data-tool=${tool}]`).addEventListener("click", act);
    for (const button of this.querySelectorAll("[data-tool=reset], [data-kind=button]")) {
      button.addEventListener("click", () => {
        for (const player of this.players) player.pause();
      });
    }
    on("reset", () => {
      if (this.inDeck) this.goals.clear();
      this.controls.set(this.controls.defaults);
    });
    part(this, "[data-tool=full]").hidden = !("showPopover" in this);
    on("link", () => this.copyLink());
    on("full", () => this.setFullScreen(!this.popover));
    const closeOnEscape = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || !this.popover) return;
      event.stopPropagation();
      this.setFullScreen(false);
    };
    addEventListener("keydown", closeOnEscape, { capture: true });
    addEventListener("pointerdown", ({ target }) => {
      const elsewhere = !this.note.contains(target as Node);
      if (elsewhere && this.note.querySelector("input")) setText(this.note, "");
    });
    // Tabbing out must not leave the focus hidden behind the figure.
    addEventListener("focusin", ({ target }) => {
      if (this.popover && !this.contains(target as Node)) part(this, "[data-tool=full]").focus();
    });
    setText(this.note, "Starting Python…");
    document.addEventListener("logit-loading", (event) => {
      const percent = Math.round(100 * (event as CustomEvent<number>).detail);
      if (this.dataset.state !== "still") return;
      setText(this.note, percent < 100 ? `Loading Python… ${percent}%` : "Starting Python…");
    });
    if (linkedExplorer === this.name && linkedFullScreen) this.setFullScreen(true);
    if (!this.inDeck) keepFitted(this);
    this.start();
  }

  /** The controls stay locked at the still's settings until the first frame replaces it. */
  private async start(): Promise<void> {
    const left = visit?.type === "back_forward" ? recall<Values>(this.name) : undefined;
    const asked = left ?? (linkedExplorer === this.name ? linkedValues(this.controls) : {});
    const values = this.controls.with(asked ?? {});
    const drawn = await this.draw(values, false);
    if (drawn) this.controls.show(values);
    if (drawn && !asked) {
      setText(
        this.note,
        "This link’s settings are damaged or out of date, so these are the defaults.",
      );
    }
  }

  /** At most one frame is ever under way; the next one reads the controls afresh. */
  private async update(): Promise<void> {
    this.outdated = true;
    if (this.drawing) return;
    this.drawing = true;
    while (this.outdated) {
      this.outdated = false;
      await this.draw(this.controls.values(), true);
    }
    this.drawing = false;
    this.rest();
  }

  private async draw(values: Values, own: boolean): Promise<boolean> {
    try {
      const request = { name: this.name, values };
      const frame = await explorerPython().call<Frame>("logitlab.explorers.wire:frame", request);
      this.view.draw(frame);
      this.goals.show(frame, own);
      // A link that was on show is now out of date.
      this.become("live", "");
      this.dataset.frame = String(Number(this.dataset.frame) + 1);
      return true;
    } catch (error) {
      if (error instanceof PythonUnavailable) {
        this.outdated = false;
        for (const player of this.players) player.pause();
        this.become("failed", error.message, { locked: true });
      } else {
        this.become("failed", "These settings could not be drawn. Move a control, or press Reset.");
        console.error(error);
      }
      return false;
    }
  }

  private become(state: string, message: string, { locked = false } = {}): void {
    setText(this.note, message);
    if (state === "live" && this.dataset.state === state) return;
    this.dataset.state = state;
    for (const set of this.querySelectorAll("fieldset")) set.disabled = locked;
  }

  /** Acts once the reader has let go, and the figure has caught up. */
  private rest(): void {
    const moving = this.drawing || this.hand.holding || this.players.some((p) => p.playing());
    if (moving || this.dataset.state !== "live") return;
    this.goals.letGo();
    if (this.inDeck) return;
    remember(this.name, this.controls.values());
    updateAddress(this, this.controls.values(), Boolean(this.popover));
  }

  private async copyLink(): Promise<void> {
    for (const player of this.players) player.pause();
    const value = linkTo(this, this.controls.values(), Boolean(this.popover));
    const field = element("input", { value, readOnly: true, ariaLabel: "Link to this state" });
    this.note.replaceChildren(field);
    field.before((await copy(field)) ? "Link copied." : "Copy this link:");
  }

  private setFullScreen(full: boolean): void {
    if (!("showPopover" in HTMLElement.prototype)) return;
    this.popover = full ? "manual" : null;
    if (full) this.showPopover();
    setText(part(this, "[data-tool=full]"), full ? "Close" : "Full screen");
    this.view.redraw();
    this.rest();
  }
}

customElements.define("logit-explorer", LogitExplorer);

const names = [...document.querySelectorAll("logit-explorer")].map((e) => e.getAttribute("name"));
if (linkedExplorer !== null && !names.includes(linkedExplorer)) {
  const text =
    "The explorer in this link is not on this page any more. All here show their defaults.";
  document
    .querySelector("article h1, .slides h1")
    ?.after(element("p", { className: "ll-notice", role: "alert" }, text));
}
