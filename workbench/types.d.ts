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
    notes: string[];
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
  upload: true;
  paste: true;
  example: true;
}
