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
type Kind = {
  key: string;
  id: string;
  name: string;
  from: string;
  count: number;
  where: string;
  fields: string[];
};
/** `first` and `last` are packet numbers; `earliest` and `latest` are places on the axis. */
type Bin = { client: number; server: number; first: number; last: number; earliest: number; latest: number };
type Timeline = { span: string; axis: "time" | "n"; bins: Bin[] };
type ForeignPort = {
  transport: string;
  port: number;
  connections: number;
  bytes: number;
  otherEnd: number | null;
};
/** The editor sets `taken`, which settles when the file is in use. */
type DroppedWire = { name: string; text: string; taken?: Promise<void> };
/** What each route of Api.java answers. */
interface Answers {
  state: {
    session: number;
    /** Rises whenever packets would decode differently. */
    revision: number;
    title: string;
    count: number;
    growing: boolean;
    live: boolean;
    problems: string[];
    /** What scout said of the protocols that it drafted. */
    warnings: string[];
    notes: string[];
    foreignPorts: number;
    files: string[];
    canSave: boolean;
    filterNames: string[];
    games: string[];
  };
  view: { count: number; kinds: Kind[]; moreKinds: number; timeline: Timeline; warnings: string[] };
  survey: { damaged: number; doubtful: number; whole: boolean };
  notes: { kept: boolean; notes: { n: number; text: string }[] };
  note: true;
  rows: Row[];
  locate: number;
  /** False if the packets that were open stay. */
  upload: boolean;
  paste: boolean;
  example: boolean;
  ports: ForeignPort[];
  "find-frames": { name: string; text: string };
}
