// The plotting area of a panel: where data land in pixels, and the axes around it.
import type { Axis, Panel } from "./types.ts";

export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
}

export interface Plot {
  pen: CanvasRenderingContext2D;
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
const FAR = 1e6;

function scale({ low, high, log }: Axis, from: number, to: number): Scale {
  const warp = log ? Math.log : (value: number) => value;
  const start = warp(low);
  const stretch = (to - from) / (warp(high) - start);
  const place = (value: number) =>
    Math.max(-FAR, Math.min(FAR, from + (warp(value) - start) * stretch));
  const invert = (pixel: number) => {
    const warped = start + (pixel - from) / stretch;
    return log ? Math.exp(warped) : warped;
  };
  return Object.assign(place, { invert });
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

/** Every other number, if a small plot has no room for them all. Names are never left out. */
function spaced(ticks: Axis["ticks"], place: Scale, size: (text: string) => number): Axis["ticks"] {
  const crowded = ticks.some(([at, text], i) => {
    const next = ticks[i + 1];
    return next && 2 * Math.abs(place(next[0]) - place(at)) < size(text) + size(next[1]);
  });
  if (!crowded || ticks.some(([, text]) => /\p{L}/u.test(text))) return ticks;
  const zero = ticks.findIndex(([at]) => at === 0);
  return ticks.filter((_, i) => i % 2 === Math.max(zero, 0) % 2);
}

export function drawAxes(plot: Plot, panel: Panel): void {
  const { pen, x, y, left, top, width, height } = plot;
  const [right, bottom] = [left + width, top + height];
  const within = ({ low, high, ticks }: Axis) =>
    ticks.filter(([at]) => (at - low) * (high - at) >= -1e-9 * (high - low) ** 2);

  pen.font = plot.font(11);
  pen.fillStyle = plot.colour("grey");
  pen.textBaseline = "middle";
  pen.beginPath();
  pen.textAlign = "center";
  for (const [at, text] of spaced(within(panel.x), x, (text) => pen.measureText(text).width + 3)) {
    pen.moveTo(x(at), top);
    pen.lineTo(x(at), bottom);
    pen.fillText(text, x(at), bottom + 11);
  }
  pen.textAlign = "right";
  for (const [at, text] of spaced(within(panel.y), y, () => 12)) {
    pen.moveTo(left, y(at));
    pen.lineTo(right, y(at));
    pen.fillText(text, left - 5, y(at));
  }
  pen.strokeStyle = plot.colour("line");
  pen.stroke();

  pen.beginPath();
  pen.moveTo(left, panel.y.label ? top : bottom);
  pen.lineTo(left, bottom);
  pen.lineTo(right, bottom);
  pen.strokeStyle = plot.colour("grey");
  pen.stroke();

  pen.font = plot.font(12);
  pen.fillStyle = plot.colour("ink");
  pen.textAlign = "center";
  // A long label may also use the margin under the other axis.
  const [edge, widest] = [right + panel.margins[1], width + panel.margins[1] + panel.margins[3]];
  const length = Math.min(widest, pen.measureText(panel.x.label).width);
  pen.fillText(panel.x.label, Math.min(left + width / 2, edge - length / 2), bottom + 29, widest);
  pen.save();
  const tallest = height + panel.margins[0] + panel.margins[2];
  const tall = Math.min(tallest, pen.measureText(panel.y.label).width);
  const middle = Math.max(top + height / 2, top - panel.margins[0] + tall / 2);
  pen.translate(left - panel.margins[3] + 9, middle);
  pen.rotate(-Math.PI / 2);
  pen.fillText(panel.y.label, 0, 0, tallest);
  pen.restore();
}
