/** The routes of LayoutRoutes.java. */
interface Answers {
  scout: { game: string; wire: string; samples: number; caveat: string | null; parts: string[][] };
  fit: {
    tried: number;
    fitting: number;
    elsewhere: { by: string; count: number }[];
    warnings: string[];
    canSave: boolean;
    mistakes: { line: number; column: number; length: number; message: string }[];
  };
  drafts: { name: string; base: string; text: string }[];
  "keep-draft": boolean;
  file: string;
  "file-name": string;
  save: true;
  "read-again": true;
  home: { declared: "nowhere" | "own" | "builtIn"; file: string; line: number; hasFields: boolean };
  "open-layout": LayoutChange;
  accept: LayoutChange;
  "name-bytes": LayoutChange;
}
/** A file's new text, and the index in it to show. */
type LayoutChange = { name: string; text: string; at: number };
