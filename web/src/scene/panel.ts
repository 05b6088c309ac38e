import { element, part } from "../dom.ts";
import { Handles, type Sliders } from "./handles.ts";
import { drawMark } from "./marks.ts";
import { drawAxes, type Plot, plotArea } from "./plot.ts";
import type { Panel } from "./types.ts";

/** One panel: its title and key, and a canvas that takes the place of the still. */
export class PanelView {
  private readonly head: HTMLElement;
  private readonly box: HTMLElement;
  private readonly canvas = element("canvas", { role: "img" });
  private readonly handles?: Handles;
  private headMarkup = "";

  constructor(root: HTMLElement, sliders?: Sliders) {
    this.head = part(root, ".ll-panel-head");
    this.box = part(root, ".ll-plot");
    this.box.replaceChildren(this.canvas);
    this.handles = sliders && new Handles(this.box, sliders);
  }

  /** Reads the layout and returns a function that draws, so DOM reads can precede all writes. */
  measure(panel: Panel): () => void {
    const style = getComputedStyle(this.box);
    const zoom = Number(style.getPropertyValue("--ll-zoom")) || 1;
    const outer = { width: this.box.offsetWidth / zoom, height: this.box.offsetHeight / zoom };
    const pixelRatio = (devicePixelRatio * this.box.getBoundingClientRect().width) / outer.width;
    const headHeight = this.head.offsetHeight;
    const token = (name: string) => style.getPropertyValue(`--ll-${name}`).trim();
    const tokens = new Map(TOKENS.map((name) => [name, token(name)]));

    return () => {
      if (panel.head !== this.headMarkup) {
        // A key that loses an entry must not move the plot from under the pointer.
        if (this.headMarkup) this.head.style.minHeight = `${headHeight}px`;
        this.head.innerHTML = this.headMarkup = panel.head;
        this.canvas.ariaLabel = `${panel.title}: ${panel.y.label || "a scale"}, along ${panel.x.label}`;
      }
      const ctx = this.canvas.getContext("2d");
      if (!ctx || outer.width === 0) return;
      const width = Math.round(outer.width * pixelRatio);
      const height = Math.round(outer.height * pixelRatio);
      if (this.canvas.width !== width || this.canvas.height !== height) {
        Object.assign(this.canvas, { width, height });
      }
      const plot: Plot = {
        ctx,
        ...plotArea(panel, outer.width, outer.height),
        colour: (name) => tokens.get(name) ?? "",
        font: (size) => `${size}px ${tokens.get("sans")}`,
      };
      ctx.clearRect(0, 0, width, height);
      ctx.save();
      ctx.scale(pixelRatio, pixelRatio);
      drawAxes(plot, panel);
      ctx.beginPath();
      ctx.rect(plot.left, plot.top, plot.width, plot.height);
      ctx.clip();
      for (const mark of panel.marks) drawMark(plot, mark);
      ctx.restore();
      const handles = panel.marks.filter((mark) => mark.kind === "Handle");
      this.handles?.update(handles, plot, outer);
    };
  }
}

const TOKENS = ["red", "blue", "green", "purple", "gold", "ink", "grey", "line", "paper", "sans"];
