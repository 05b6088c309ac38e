// Draws each kind of mark on the canvas.
import { drawField } from "./field.ts";
import type { Plot, Scale } from "./plot.ts";
import type { Mark, Packed, Points, Segments, TextMark } from "./types.ts";
import { unpack } from "./types.ts";

const DASHES = { solid: [], dashed: [6, 4], dotted: [1.5, 3.5] };
const ALIGNMENT: Record<string, number> = { left: 0, right: 1 };
// Corners in radii, chosen so that all shapes look equally heavy.
const OUTLINES = {
  triangle: [0, -1.25, 1.15, 1.05, -1.15, 1.05],
  square: [-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9],
  diamond: [0, -1.27, 1.27, 0, 0, 1.27, -1.27, 0],
};

type Pixel = [x: number, y: number];

function pixels(plot: Plot, xs: Packed, ys: Packed): Pixel[] {
  const scaleAll = (packed: Packed, scale: Scale) => Array.from(unpack(packed), (at) => scale(at));
  const pixelYs = scaleAll(ys, plot.y);
  return scaleAll(xs, plot.x).map((x, i) => [x, pixelYs[i] ?? Number.NaN]);
}

function trace(ctx: CanvasRenderingContext2D, path: Pixel[]): void {
  let isGap = true;
  for (const [x, y] of path) {
    if (isGap) ctx.moveTo(x, y);
    else ctx.lineTo(x, y);
    isGap = Number.isNaN(x + y);
  }
}

function drawPoints(plot: Plot, { x: xs, y: ys, shape, radius }: Points): void {
  const { ctx } = plot;
  ctx.lineWidth = 1.6;
  for (const [x, y] of pixels(plot, xs, ys)) {
    ctx.beginPath();
    if (shape === "circle" || shape === "ring") {
      ctx.arc(x, y, radius, 0, 2 * Math.PI);
    } else if (shape === "cross") {
      for (const side of [-radius, radius]) {
        ctx.moveTo(x - radius, y - side);
        ctx.lineTo(x + radius, y + side);
      }
    } else {
      const corners = OUTLINES[shape];
      for (let i = 0; i < corners.length; i += 2) {
        ctx.lineTo(x + radius * (corners[i] ?? 0), y + radius * (corners[i + 1] ?? 0));
      }
    }
    if (shape === "ring" || shape === "cross") ctx.stroke();
    else ctx.fill();
  }
}

function drawSegments(plot: Plot, mark: Segments): void {
  const { ctx } = plot;
  const tips = pixels(plot, mark.x1, mark.y1);
  const heads = new Path2D();
  pixels(plot, mark.x0, mark.y0).forEach((tail, i) => {
    const [x, y] = tips[i] ?? tail;
    const length = Math.hypot(x - tail[0], y - tail[1]);
    if (!mark.arrow || !(length > 0)) {
      trace(ctx, [tail, [x, y]]);
      return;
    }
    const head = Math.min(4 + 2 * mark.width, length) / length;
    const [dx, dy] = [(x - tail[0]) * head, (y - tail[1]) * head];
    trace(ctx, [tail, [x - dx, y - dy]]);
    heads.moveTo(x, y);
    heads.lineTo(x - dx - dy / 2, y - dy + dx / 2);
    heads.lineTo(x - dx + dy / 2, y - dy - dx / 2);
  });
  ctx.stroke();
  ctx.fill(heads);
}

/** Text keeps a halo against what lies under it, and slides to stay inside the plot. */
function drawLabel(plot: Plot, label: TextMark): void {
  const { ctx, left, top, width, height } = plot;
  const [x, y] = [plot.x(label.x), plot.y(label.y)];
  if (x < left - 1 || x > left + width + 1 || y < top - 1 || y > top + height + 1) return;
  ctx.font = plot.font(label.size);
  ctx.textAlign = "left";
  const length = ctx.measureText(label.text).width;
  const wanted = x + label.dx - length * (ALIGNMENT[label.align] ?? 0.5);
  const start = Math.max(left + 2, Math.min(left + width - 2 - length, wanted));
  const half = label.size / 2;
  const middle = Math.max(top + half, Math.min(top + height - half, y - label.dy));
  ctx.lineWidth = 3;
  ctx.strokeStyle = plot.colour("paper");
  ctx.strokeText(label.text, start, middle);
  ctx.fillText(label.text, start, middle);
}

export function drawMark(plot: Plot, mark: Mark): void {
  const { ctx } = plot;
  ctx.fillStyle = ctx.strokeStyle = plot.colour(mark.colour);
  ctx.globalAlpha = mark.opacity;
  ctx.lineJoin = "round";
  ctx.lineWidth = "width" in mark ? mark.width : 1;
  ctx.setLineDash("dash" in mark ? DASHES[mark.dash] : []);
  ctx.beginPath();
  switch (mark.kind) {
    case "Points":
      drawPoints(plot, mark);
      break;
    case "Line":
      trace(ctx, pixels(plot, mark.x, mark.y));
      ctx.stroke();
      break;
    case "Segments":
      drawSegments(plot, mark);
      break;
    case "Bars": {
      const opposite = pixels(plot, mark.x1, mark.y1);
      pixels(plot, mark.x0, mark.y0).forEach(([x, y], i) => {
        const [farX, farY] = opposite[i] ?? [x, y];
        ctx.fillRect(x, y, farX - x, farY - y);
      });
      break;
    }
    case "Area":
      trace(ctx, [...pixels(plot, mark.x, mark.low), ...pixels(plot, mark.x, mark.high).reverse()]);
      ctx.fill();
      break;
    case "Field":
      drawField(plot, mark);
      break;
    case "Text":
      drawLabel(plot, mark);
      break;
    case "Handle":
      // Handles are elements over the canvas, so that they can take the focus.
      break;
  }
}
