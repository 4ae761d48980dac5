// The shapes that the server sends, for `tsc --checkJs`. Browsers never load this file.

type Child = Node | string | number | false | null | undefined | Child[];
type Level = "easy" | "medium" | "expert";
type Pace = "slow" | "normal" | "fast" | "instant";

interface Sheet {
  sides: number[][];
  rows: { label: string; cells: ({ points: number; total: number; note: string } | null)[] }[];
}

interface Heading {
  code: string;
  status: "lobby" | "playing" | "aside" | "finished" | "abandoned";
  number: number;
  finished: boolean;
  scores: number[];
  winners: number[];
  rematch: string | null;
}

interface GameEvent {
  kind: string;
  seat: number | null;
  text: string;
  cards: string[];
  dice: number[];
}
interface Play {
  number: number;
  seat: number | null;
  events: GameEvent[];
}
interface Notice {
  id: number;
  after: number;
  kind: string;
  text: string;
}
interface Seat {
  name: string;
  bot: Level | null;
  person: boolean;
  present: boolean;
  hints_used: number;
}
interface Proposal {
  id: string;
  kind: "undo" | "abandon" | "seat";
  seat: number;
  mine: boolean;
  waiting: number[];
  to_answer: boolean;
}
interface View {
  seat: number | null;
  turn: number | null;
  scores: number[];
  round?: number;
}

/** All that a page of an online table is told. */
interface Picture extends Heading {
  turn: number | null;
  seats: Seat[];
  sides: number[][];
  mine: number[];
  view: View;
  view_on_turn?: View;
  news?: Play[];
  roll_off?: Record<string, number>[];
  sheet?: Sheet | null;
  proposals: Proposal[];
  notice: Notice | null;
  pace: Pace;
  hints: boolean;
  learning: boolean;
  may_undo: boolean;
}

/** What a game's own module draws from. */
interface Table<V> {
  view: V;
  seats: Seat[];
  names: string[];
  /** Whether this page has a seat at all. */
  seated: boolean;
  myTurn: boolean;
  /** The latest events, oldest first, each with the number of its move. */
  events: (GameEvent & { number: number })[];
  rollOff: Record<string, number>[];
  move(move: string, then?: string): void;
}

interface GameUi<V> {
  /** What the seat on turn can do. */
  prompt(table: Table<V>): string;
  board(table: Table<V>): Child;
  dock(table: Table<V>): Child;
  /** Pick up the dice or cards of a hinted move. */
  select(table: Table<V>, move: string): void;
  /** Called after the player's own move, or a new deal, with what that caused. */
  clearSelection(cause: GameEvent[]): void;
  /** The tips that apply now, most pressing first. */
  tips(table: Table<V>): (string | false)[];
  /** How the round that has just ended went. */
  roundResult?(table: Table<V>): Child;
}

type Jotting = Record<string, any>;

interface PadPicture<V = unknown> extends Heading {
  players: string[];
  view: V;
  sheet: Sheet;
  slots: Record<string, Jotting | undefined>;
  versions: Record<string, number | undefined>;
  lines: { slot: string; text: string }[];
  snag: { slot: string; reason: string } | null;
}

interface Pad<V> extends PadPicture<V> {
  names: string[];
  write(slot: string, value: Jotting | null): void;
}

interface PadUi<V> {
  firstQuestion: string;
  /** The seat that acts first, when this one was the answer. */
  firstSeat(chosen: number, players: number): number;
  nextSlot(pad: Pad<V>): string;
  /** Two lines: what is wanted now, and what to bear in mind. */
  prompt(pad: Pad<V>): [string, string];
  board(pad: Pad<V>): Child;
  /** The controls for a slot: in place of the board, below it, or both. */
  form(pad: Pad<V>, slot: string): { board?: Child; dock: Child };
  /** An entry that does not count at present, in a few words. */
  describe(pad: Pad<V>, slot: string): string;
  menu?(pad: Pad<V>): Child;
}
