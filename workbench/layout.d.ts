/** The routes of LayoutRoutes.java. */
interface Answers {
  scout: { game: string; wire: string; samples: number; caveat: string | null; parts: string[][] };
  draft: {
    tried: number;
    fitting: number;
    mistakes: { line: number; column: number; length: number; message: string }[];
  };
  file: string;
  save: true;
}
