/// <reference types="codemirror" />
/// <reference types="codemirror/addon/mode/simple" />

declare const uPlot: typeof import("uplot");

type Row = {
  n: number;
  time: string;
  from: string;
  id: string;
  name: string;
  size: number;
  summary: string;
  error: string | null;
  doubt: string | null;
};
type Field = {
  path: string;
  label: string;
  depth: number;
  type: string;
  start: number;
  end: number;
  shown: string;
  value: string | null;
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
};
type Kind = { id: string; name: string; from: string; count: number; where: string; fields: string[] };
type Bin = { client: number; server: number; first: number; last: number };
type Sample = { n: number; millis: number | null; values: Record<string, string> };

/** What each route of Api.java answers. */
type Answers = {
  state: {
    session: number;
    title: string;
    count: number;
    growing: boolean;
    notes: string[];
    files: string[];
    canSave: boolean;
    filterNames: string[];
    games: string[];
  };
  view: { count: number; kinds: Kind[]; timeline: { span: string; bins: Bin[] } };
  rows: Row[];
  locate: number;
  packet: Packet;
  inspect: { readings: string[][]; lesson: string };
  message: { columns: string[]; rows: Sample[]; origin: number; distinct: number[] };
  encode: { hex: string; masked: boolean };
  scout: { game: string; wire: string; samples: number; caveat: string | null; parts: string[][] };
  draft: {
    tried: number;
    fitting: number;
    mistakes: { line: number; column: number; length: number; message: string }[];
  };
  file: string;
  save: true;
  upload: true;
  paste: true;
  example: true;
};
