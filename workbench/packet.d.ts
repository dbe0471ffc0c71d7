type Field = {
  path: string;
  label: string;
  depth: number;
  type: string;
  /** In bits from the start of the packet. With msb, a byte's first bit is its highest. */
  start: number;
  end: number;
  msb: boolean;
  /** Empty for a struct or an array. */
  shown: string;
  /** What an edit starts from, or null if it cannot be edited. */
  value: string | null;
  isText: boolean;
  unsent: boolean;
  doc: string;
  unknown: boolean;
};
type Packet = Row & {
  game: string;
  patch: string;
  hex: string;
  bodyStart: number;
  bodyEnd: number;
  restStart: number;
  tags: string[];
  context: string[];
  fields: Field[];
  moreFields: number;
};
/** Part of a packet, in bits. It has a field if it was chosen as one. */
type BitRange = { start: number; end: number; field?: Field };
type Sample = {
  n: number;
  millis: number | null;
  values: Record<string, string>;
  words: Record<string, string>;
  unsent: string[];
  error: string | null;
  doubt: string | null;
};
/** x, y, the first packet that has them and, on the map, the track. */
type Point = number[];
/** With a grid above 0, each cell of so many by so many keeps one point. */
type Plotted = { points: Point[]; grid: number; packets: number; leftOut: number };
type Path = { track: number; id: string; name: string; points: Point[] };

/** What a chart shows. */
type Scene = {
  points: Point[];
  /** Runs of points that are joined. */
  lines?: Point[][];
  /** Ringed, and captioned with their text. */
  marks: { point: Point; text?: string; strong: boolean }[];
  colour?: (point: Point) => string;
  describe: (point: Point) => string;
  /** Whether a unit is as long on one axis as on the other. */
  square?: boolean;
};

/** The routes of PacketRoutes.java. While `unread` is above 0, there is more to ask for. */
interface Answers {
  packet: Packet;
  inspect: { readings: string[][]; lesson: string; charset: string; types: string[] };
  message: {
    survey: string;
    count: number;
    unread: number;
    first: number;
    pageRows: number;
    rows: Sample[];
    columns: string[];
    plottable: string[];
    varying: string[];
    origin: number;
    distinct: number[];
    reached: number[];
    longest: number;
    timed: boolean;
    chosen: Record<string, number>;
  };
  plots: { unread: number; overTime?: Plotted; against?: Plotted };
  moment: {
    view: string;
    steps: number;
    unread: number;
    area: number;
    areas: { area: number; title: string }[];
    stated: boolean;
    places: Point[];
  };
  paths: { paths: Path[]; grid: number; returns: number[] };
  encode: { hex: string; masked: boolean };
}
