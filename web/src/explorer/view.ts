/** One explorer: its controls ask Python for frames, and the frames replace its stills. */

import { element, part, setText } from "../dom.ts";
import { explorerPython, PythonUnavailable, type PythonWorker } from "../python/client.ts";
import { FRAME } from "../python/messages.ts";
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
/** Explorers start one after another, so that none is drawn late for what the next one imports. */
let firstFrames = Promise.resolve();

export class ExplorerView {
  private readonly name: string;
  private readonly note: HTMLElement;
  private readonly controls: Controls;
  private readonly scene: SceneView;
  /** A deck is shown to one class after another, so it keeps nothing. */
  private readonly inDeck: boolean;
  private readonly goals: Goals;
  private readonly hand: Hand;
  private readonly players: ReturnType<typeof attachPlayer>[];
  private drawing = false;
  private outdated = false;

  constructor(private readonly card: HTMLElement) {
    this.name = card.getAttribute("name") ?? "";
    this.note = part(card, ".ll-state");
    this.controls = new Controls(part(card, ".ll-controls"), () => this.update());
    this.scene = new SceneView(card, this.controls);
    this.inDeck = card.closest(".reveal") !== null;
    this.goals = new Goals(card, { lasting: !this.inDeck });
    this.hand = new Hand(
      (target) => card.contains(target),
      () => this.rest(),
    );
    this.players = [...card.querySelectorAll<HTMLElement>(".ll-playable")].map((box) =>
      attachPlayer(box, this.controls, () => this.rest()),
    );
    const on = (tool: string, act: () => void) =>
      part(card, `[data-tool=${tool}]`).addEventListener("click", act);
    for (const button of card.querySelectorAll("[data-tool=reset], [data-kind=button]")) {
      button.addEventListener("click", () => {
        for (const player of this.players) player.pause();
      });
    }
    on("reset", () => {
      if (this.inDeck) this.goals.clear();
      this.controls.set(this.controls.defaults);
    });
    part(card, "[data-tool=full]").hidden = !("showPopover" in card);
    on("link", () => this.copyLink());
    on("full", () => this.setFullScreen(!card.popover));
    const closeOnEscape = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || !card.popover) return;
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
      if (card.popover && !card.contains(target as Node)) part(card, "[data-tool=full]").focus();
    });
    setText(this.note, "Starting Python…");
    document.addEventListener("logit-loading", (event) => {
      const percent = Math.round(100 * (event as CustomEvent<number>).detail);
      if (card.dataset.state !== "still") return;
      setText(this.note, percent < 100 ? `Loading Python… ${percent}%` : "Starting Python…");
    });
    if (linkedExplorer === this.name && linkedFullScreen) this.setFullScreen(true);
    if (!this.inDeck) keepFitted(card);
    // Taken now, so that a start which fails does so once for the whole page.
    const python = explorerPython();
    if (linkedExplorer === this.name) this.start(python);
    else firstFrames = firstFrames.then(() => this.start(python));
  }

  /** The controls stay locked at the still's settings until the first frame replaces it. */
  private async start(python: PythonWorker): Promise<void> {
    const left = visit?.type === "back_forward" ? recall<Values>(this.name) : undefined;
    const asked = left ?? (linkedExplorer === this.name ? linkedValues(this.controls) : {});
    const values = this.controls.with(asked ?? {});
    // Python knows the defaults, and `warm.ts` may have asked for them already.
    const drawn = await this.draw(Object.keys(asked ?? {}).length ? values : {}, false, python);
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

  private async draw(values: Values, own: boolean, python = explorerPython()): Promise<boolean> {
    try {
      const request = { name: this.name, values };
      const frame = await python.call<Frame>(FRAME, request);
      this.scene.draw(frame);
      this.goals.show(frame, own);
      // A link that was on show is now out of date.
      this.become("live", "");
      this.card.dataset.frame = String(Number(this.card.dataset.frame) + 1);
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
    if (state === "live" && this.card.dataset.state === state) return;
    this.card.dataset.state = state;
    for (const set of this.card.querySelectorAll("fieldset")) set.disabled = locked;
  }

  /** Acts once the reader has let go, and the figure has caught up. */
  private rest(): void {
    const moving = this.drawing || this.hand.holding || this.players.some((p) => p.playing());
    if (moving || this.card.dataset.state !== "live") return;
    this.goals.letGo();
    if (this.inDeck) return;
    remember(this.name, this.controls.values());
    updateAddress(this.card, this.controls.values(), Boolean(this.card.popover));
  }

  private async copyLink(): Promise<void> {
    for (const player of this.players) player.pause();
    const value = linkTo(this.card, this.controls.values(), Boolean(this.card.popover));
    const field = element("input", { value, readOnly: true, ariaLabel: "Link to this state" });
    this.note.replaceChildren(field);
    field.before((await copy(field)) ? "Link copied." : "Copy this link:");
  }

  private setFullScreen(full: boolean): void {
    if (!("showPopover" in HTMLElement.prototype)) return;
    this.card.popover = full ? "manual" : null;
    if (full) this.card.showPopover();
    setText(part(this.card, "[data-tool=full]"), full ? "Close" : "Full screen");
    this.scene.redraw();
    this.rest();
  }
}
