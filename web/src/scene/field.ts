// Draws a Field mark: a heat map with contour lines.
import { contours } from "d3-contour";
import type { Plot } from "./plot.ts";
import { type Field, unpack } from "./types.ts";

interface Picture {
  tint: OffscreenCanvas;
  lines: Path2D;
}

// Many fields, such as a loss surface, stay the same while a slider moves.
const cache = new Map<string, Picture>();
const MAX_CACHED = 6;

export function drawField(plot: Plot, field: Field): void {
  const key = JSON.stringify([plot.colour(field.colour), field]);
  const picture = cache.get(key) ?? paint(plot, field);
  cache.delete(key);
  cache.set(key, picture);
  if (cache.size > MAX_CACHED) cache.delete(cache.keys().next().value as string);

  // The centres of the outer cells lie on the panel's edges, and rows count upwards.
  const { ctx } = plot;
  const cellWidth = plot.width / (picture.tint.width - 1);
  const cellHeight = plot.height / (picture.tint.height - 1);
  const [left, bottom] = [plot.left - cellWidth / 2, plot.top + plot.height + cellHeight / 2];
  ctx.save();
  ctx.transform(cellWidth, 0, 0, -cellHeight, left, bottom);
  ctx.drawImage(picture.tint, 0, 0);
  ctx.restore();

  const lines = new Path2D();
  lines.addPath(picture.lines, new DOMMatrix([cellWidth, 0, 0, -cellHeight, left, bottom]));
  ctx.globalAlpha = 0.7;
  ctx.lineWidth = 0.8;
  ctx.strokeStyle = plot.colour("grey");
  ctx.stroke(lines);
}

function paint(plot: Plot, field: Field): Picture {
  const values = unpack(field.values);
  const [columns, rows] = [field.columns, values.length / field.columns];
  const rgb = (name: string) =>
    [1, 3, 5].map((at) => Number.parseInt(plot.colour(name).slice(at, at + 2), 16));
  const [highColour, lowColour] = [rgb(field.colour), rgb(field.low_colour ?? field.colour)];
  const [low, high] = field.span;

  const image = new ImageData(columns, rows);
  values.forEach((value, cell) => {
    const fraction = Math.max(0, Math.min(1, (value - low) / (high - low)));
    image.data.set(fraction < 0.5 ? lowColour : highColour, 4 * cell);
    image.data[4 * cell + 3] = 255 * (field.low_colour ? Math.abs(2 * fraction - 1) : fraction);
  });
  const tint = new OffscreenCanvas(columns, rows);
  tint.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);

  const lines = new Path2D();
  const trace = contours().size([columns, rows]).thresholds(field.levels);
  for (const level of trace(values as unknown as number[])) {
    for (const ring of level.coordinates.flat()) {
      ring.forEach(([x = 0, y = 0], i) => {
        if (i === 0) lines.moveTo(x, y);
        else lines.lineTo(x, y);
      });
    }
  }
  return { tint, lines };
}
