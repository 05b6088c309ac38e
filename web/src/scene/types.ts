// A scene as `lib/logitlab/explorers/wire.py` sends it.

/** Little-endian float32 values in base 64. */
export type Packed = string;
type Dash = "solid" | "dashed" | "dotted";
type Shape = "circle" | "triangle" | "square" | "diamond" | "cross" | "ring";

type MarkBase<Kind> = { kind: Kind; colour: string; opacity: number; label: string };
type MarkAt<Kind> = MarkBase<Kind> & { x: number; y: number };
type Corners = { x0: Packed; y0: Packed; x1: Packed; y1: Packed };
type Stroke = { width: number; dash: Dash };

export type Points = MarkBase<"Points"> & { x: Packed; y: Packed; shape: Shape; radius: number };
type LineMark = MarkBase<"Line"> & { x: Packed; y: Packed } & Stroke;
export type Segments = MarkBase<"Segments"> & Corners & Stroke & { arrow: boolean };
type Bars = MarkBase<"Bars"> & Corners;
type Area = MarkBase<"Area"> & { x: Packed; low: Packed; high: Packed };
export type Field = MarkBase<"Field"> & {
  values: Packed;
  columns: number;
  span: [number, number];
  levels: number[];
  low_colour: string | null;
};
export type TextMark = MarkAt<"Text"> & {
  text: string;
  align: CanvasTextAlign;
  dx: number;
  dy: number;
  size: number;
};
export type Handle = MarkAt<"Handle"> & { sets_x: string | null; sets_y: string | null };
export type Mark = Points | LineMark | Segments | Bars | Area | Field | TextMark | Handle;

export type Tick = [at: number, text: string];

export interface Axis {
  label: string;
  low: number;
  high: number;
  log: boolean;
  ticks: Tick[];
}

export interface Panel {
  classes: string;
  head: string;
  title: string;
  square: boolean;
  margins: [top: number, right: number, bottom: number, left: number];
  x: Axis;
  y: Axis;
  marks: Mark[];
}

export interface WireScene {
  panels: Panel[];
  sentence: string;
  equation: string;
}

export interface GoalResult {
  name: string;
  reached: boolean;
  reading: string;
  one_try: { per: string; until: string; spent: string } | null;
}

export interface Frame extends WireScene {
  goals?: GoalResult[];
  values?: Record<string, number | string | boolean>;
}

export function unpack(packed: Packed): Float32Array {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}
