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
type Kind = { id: string; name: string; from: string; count: number; where: string; fields: string[] };
type Bin = { client: number; server: number; first: number; last: number };
/** What each route of Api.java answers. */
interface Answers {
  state: {
    session: number;
    /** Rises whenever packets would decode differently. */
    revision: number;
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
  upload: true;
  paste: true;
  example: true;
}
