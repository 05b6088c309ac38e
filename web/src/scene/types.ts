// A scene as `lib/logitlab/explorers/wire.py` sends it.

/** Little-endian float32 values in base 64. */
export type Packed = string;
export type Dash = "solid" | "dashed" | "dotted";
export type Shape = "circle" | "triangle" | "square" | "diamond" | "cross" | "ring";

type Of<Kind, Fields> = { kind: Kind; colour: string; opacity: number; label: string } & Fields;
type Corners = { x0: Packed; y0: Packed; x1: Packed; y1: Packed };

export type Points = Of<"Points", { x: Packed; y: Packed; shape: Shape; radius: number }>;
export type Line = Of<"Line", { x: Packed; y: Packed; width: number; dash: Dash }>;
export type Segments = Of<"Segments", Corners & { width: number; dash: Dash; arrow: boolean }>;
export type Bars = Of<"Bars", Corners>;
export type Area = Of<"Area", { x: Packed; low: Packed; high: Packed }>;
export type Field = Of<
  "Field",
  {
    values: Packed;
    columns: number;
    span: [number, number];
    levels: number[];
    low_colour: string | null;
  }
>;
export type Label = Of<
  "Text",
  {
    x: number;
    y: number;
    text: string;
    align: CanvasTextAlign;
    dx: number;
    dy: number;
    size: number;
  }
>;
export type Handle = Of<
  "Handle",
  { x: number; y: number; sets_x: string | null; sets_y: string | null }
>;
export type Mark = Points | Line | Segments | Bars | Area | Field | Label | Handle;

export interface Axis {
  label: string;
  low: number;
  high: number;
  log: boolean;
  ticks: [number, string][];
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

export interface Verdict {
  name: string;
  reached: boolean;
  reading: string;
  one_try: { per: string; until: string; spent: string } | null;
}

export interface Frame extends WireScene {
  goals?: Verdict[];
  values?: Record<string, number | string | boolean>;
}

export function unpack(packed: Packed): Float32Array {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}
