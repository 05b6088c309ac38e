// The plotting area of a panel: where data land in pixels, and the axes around it.
import type { Axis, Panel, Tick } from "./types.ts";

export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
}

export interface Plot {
  ctx: CanvasRenderingContext2D;
  x: Scale;
  y: Scale;
  left: number;
  top: number;
  width: number;
  height: number;
  colour(name: string): string;
  font(size: number): string;
}

// A canvas draws nothing for coordinates far beyond this.
const MAX_PIXEL = 1e6;

function scale({ low, high, log }: Axis, from: number, to: number): Scale {
  const transform = log ? Math.log : (value: number) => value;
  const start = transform(low);
  const pixelsPerUnit = (to - from) / (transform(high) - start);
  const toPixel = (value: number) =>
    Math.max(-MAX_PIXEL, Math.min(MAX_PIXEL, from + (transform(value) - start) * pixelsPerUnit));
  const invert = (pixel: number) => {
    const transformed = start + (pixel - from) / pixelsPerUnit;
    return log ? Math.exp(transformed) : transformed;
  };
  return Object.assign(toPixel, { invert });
}

export function plotArea(panel: Panel, outerWidth: number, outerHeight: number) {
  let [top, right, bottom, left] = panel.margins;
  let width = outerWidth - left - right;
  let height = outerHeight - top - bottom;
  if (panel.square) {
    const side = Math.min(width, height);
    left += (width - side) / 2;
    top += (height - side) / 2;
    width = height = side;
  }
  const x = scale(panel.x, left, left + width);
  const y = scale(panel.y, top + height, top);
  return { x, y, left, top, width, height };
}

/** Drops every other tick if their labels would overlap. Ticks with words are all kept. */
function thinTicks(ticks: Tick[], toPixel: Scale, size: (text: string) => number): Tick[] {
  const crowded = ticks.some(([at, text], i) => {
    const next = ticks[i + 1];
    return next && 2 * Math.abs(toPixel(next[0]) - toPixel(at)) < size(text) + size(next[1]);
  });
  if (!crowded || ticks.some(([, text]) => /\p{L}/u.test(text))) return ticks;
  const zero = ticks.findIndex(([at]) => at === 0);
  return ticks.filter((_, i) => i % 2 === Math.max(zero, 0) % 2);
}

export function drawAxes(plot: Plot, panel: Panel): void {
  const { ctx, x, y, left, top, width, height } = plot;
  const [right, bottom] = [left + width, top + height];
  const visibleTicks = ({ low, high, ticks }: Axis) =>
    ticks.filter(([at]) => (at - low) * (high - at) >= -1e-9 * (high - low) ** 2);

  ctx.font = plot.font(11);
  ctx.fillStyle = plot.colour("grey");
  ctx.textBaseline = "middle";
  ctx.beginPath();
  ctx.textAlign = "center";
  const labelWidth = (text: string) => ctx.measureText(text).width + 3;
  for (const [at, text] of thinTicks(visibleTicks(panel.x), x, labelWidth)) {
    ctx.moveTo(x(at), top);
    ctx.lineTo(x(at), bottom);
    ctx.fillText(text, x(at), bottom + 11);
  }
  ctx.textAlign = "right";
  for (const [at, text] of thinTicks(visibleTicks(panel.y), y, () => 12)) {
    ctx.moveTo(left, y(at));
    ctx.lineTo(right, y(at));
    ctx.fillText(text, left - 5, y(at));
  }
  ctx.strokeStyle = plot.colour("line");
  ctx.stroke();

  ctx.beginPath();
  ctx.moveTo(left, panel.y.label ? top : bottom);
  ctx.lineTo(left, bottom);
  ctx.lineTo(right, bottom);
  ctx.strokeStyle = plot.colour("grey");
  ctx.stroke();

  ctx.font = plot.font(12);
  ctx.fillStyle = plot.colour("ink");
  ctx.textAlign = "center";
  // A long label may also use the margin under the other axis.
  const [edge, widest] = [right + panel.margins[1], width + panel.margins[1] + panel.margins[3]];
  const length = Math.min(widest, ctx.measureText(panel.x.label).width);
  ctx.fillText(panel.x.label, Math.min(left + width / 2, edge - length / 2), bottom + 29, widest);
  ctx.save();
  const tallest = height + panel.margins[0] + panel.margins[2];
  const tall = Math.min(tallest, ctx.measureText(panel.y.label).width);
  const middle = Math.max(top + height / 2, top - panel.margins[0] + tall / 2);
  ctx.translate(left - panel.margins[3] + 9, middle);
  ctx.rotate(-Math.PI / 2);
  ctx.fillText(panel.y.label, 0, 0, tallest);
  ctx.restore();
}
