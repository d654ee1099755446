/** What a column would like, in pixels. */
export interface Wish {
  /** The width at which nothing in it is cut. */
  natural: number;
  /** The same, without the badges that follow a name. */
  bare: number;
  /** The width that its definition gives. */
  usual?: number;
  /** It says what its row is. */
  isName: boolean;
}

const NARROWEST = 130;
/** Enough for most host names. */
const READABLE_NAME = 290;

/** Each step is taken for all columns before the next begins. */
const STEPS: ((wish: Wish) => number)[] = [
  ({ isName, bare }) => (isName ? Math.min(bare, READABLE_NAME) : 0),
  ({ usual = NARROWEST }) => usual,
  ({ isName, bare }) => (isName ? bare : 0),
  () => Infinity,
];

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** Widens the narrowest columns first, each up to its goal, until the room is used. */
function widen(widths: number[], goals: number[], room: number): number[] {
  const at = (level: number): number[] =>
    widths.map((width, index) => Math.max(width, Math.min(level, goals[index] ?? 0)));
  let [fits, tooWide] = [0, room + 1];
  while (tooWide - fits > 1) {
    const level = Math.floor((fits + tooWide) / 2);
    if (sum(at(level)) <= room) fits = level;
    else tooWide = level;
  }
  return at(fits);
}

/** Shares out a table's width, so that no column is cut while another has room to spare. Names come first. */
export function shareWidth(wishes: Wish[], room: number): number[] {
  let widths = wishes.map(({ natural, usual = Infinity }) => Math.min(natural, usual, NARROWEST));
  for (const step of STEPS) {
    const goals = wishes.map((wish) => Math.min(wish.natural, step(wish)));
    widths = widen(widths, goals, room);
  }
  const spare = Math.max(0, room - sum(widths));
  const shares = wishes.map(({ usual }) => (usual === undefined ? 4 : 1));
  return widths.map((width, index) => width + Math.floor((spare * (shares[index] ?? 0)) / sum(shares)));
}
