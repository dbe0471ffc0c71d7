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
type Sample = { n: number; millis: number | null; values: Record<string, string> };

/** The routes of PacketRoutes.java. */
interface Answers {
  packet: Packet;
  inspect: { readings: string[][]; lesson: string };
  message: { columns: string[]; rows: Sample[]; origin: number; distinct: number[] };
  encode: { hex: string; masked: boolean };
}
