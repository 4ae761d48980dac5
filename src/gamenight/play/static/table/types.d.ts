// What a game's modules give to the pages, and get from them. `Server` is declared in server.d.ts.

interface Navigator {
  /** True only in a home-screen app on an iPhone or iPad. */
  standalone?: boolean;
}

type Child = Node | string | number | false | null | undefined | Child[];
type Heading = Pick<
  Server.OnlineUpdate,
  "status" | "scores" | "winners" | "rematch" | "number" | "family_event"
> &
  Partial<Pick<Server.OnlineUpdate, "learning" | "practice"> & Pick<Server.PadUpdate, "lowest_wins">>;

/** What every game's view has. */
interface View {
  seat: number | null;
  turn: number | null;
  scores: number[];
  round?: number;
}

type Update = Server.OnlineUpdate & { view: View; view_on_turn?: View };

/** The parts of a page. */
interface Frame {
  tools: Child;
  headline: string;
  detail?: string;
  /** The latest move, in a line of its own. Without one, passing news takes the detail's place. */
  news?: string;
  players?: number;
  /** A scorepad lies on paper, and all else on felt. */
  onPaper?: boolean;
  urgent?: boolean;
  board: Child;
  notes?: Child;
  dock?: Child;
  /** Floats over everything else. */
  above?: Child;
  phase?: string;
  number?: number;
  /** A board that is read like a page. Any other is scaled to fill its space, as every board is on a TV. */
  scrolls?: boolean;
  /** The board is sized afresh when this changes. In between it only shrinks. */
  scene?: string;
  layouts?: string[];
}

interface Moment {
  title: string;
  detail: string;
  mood: "good" | "bad" | "tense";
}

/** What a game's table is drawn from. `S` is what the player has picked and not yet played. */
interface Table<V, S = unknown> {
  view: V;
  /** The table's number, which tells one position from the next. */
  number: number;
  selection: S;
  seats: Server.SeatStatus[];
  /** For sentences. */
  names: string[];
  /** The seat that this page calls "you": none for a spectator, or on a device that is being passed on. */
  you: number | null;
  myTurn: boolean;
  /** The latest events, oldest first, each with the number of its move. */
  events: (Server.ToldEvent & { number: number })[];
  lots: Server.OnlineUpdate["lots"];
  move(move: string, then?: string): void;
  /** For a tap on the scores. A TV and a replay have none. */
  openScores?: () => void;
  /** The table as it is by now, for a panel that stays open through updates. */
  latest(): Table<V, S>;
}

interface GameUi<V, S> {
  /** A selection belongs to one seat and one position, unless `keepsSelection` carries it to the next. */
  emptySelection: () => S;
  keepsSelection?: (before: Table<V, S>, now: Table<V, S>) => boolean;
  /** Pick up the dice or cards of a hinted move, and highlight the button that makes it. */
  select: (table: Table<V, S>, move: string, then?: string | null) => void;
  /** What the seat on turn can do. */
  prompt: (table: Table<V, S>) => string;
  board: (table: Table<V, S>) => Child;
  /** The board's layouts, from the roomiest to the tightest. */
  layouts?: (table: Table<V, S>) => string[];
  /** When this changes, the board may grow again, or go back to a roomier layout. */
  scene?: (table: Table<V, S>) => unknown;
  /** A player's own cards and buttons. */
  dock: (table: Table<V, S>) => Child;
  /** For a lesson: selectors of what to tap next to make these moves, whatever has been picked so far. */
  nextTaps: (table: Table<V, S>, moves: string[]) => string[];
  /** By kind of event. */
  sounds: Record<string, "dice" | "card" | "shuffle" | undefined>;
  /** What the TV makes of the latest move's events. */
  moment: (table: Table<V, S>, events: Server.ToldEvent[]) => Moment | undefined;
  /** An event of the latest move, where this seat knows more of it than the table does. */
  retell?: (table: Table<V, S>, event: Server.ToldEvent) => string | undefined;
  /** How the round that has just ended went. `now` may be some moves into the next. */
  roundResult?: (ended: Table<V, S>, now: Table<V, S>) => Child;
  /** Display choices that only this game has. */
  choices?: (keyof Server.Prefs)[];
  /** What to show above the game's log. */
  recap?: (table: Table<V, S>, events: Server.ToldEvent[]) => Child;
}

/** A scorepad's request that has not been answered. Its id stays the same on every try, so it counts once. */
type Pending = ({ write: Server.PadWrite } | { undo: Server.PadUndo }) & { draft?: string };

/** A box on a scorepad's sheet. `side` is its column. */
interface Box {
  slot: string;
  row: number;
  side: number;
}

/** A box whose panel is open, and its slot's version when it was opened. */
type OpenBox = Box & { seen: number };

/** An entry that the pad is waiting for. `key` tells it from any other, even one with the same slot. */
interface PadTurn {
  key: string;
  slot: string;
}

/** What a game's scorepad is drawn from. `E` is what a slot can hold. */
interface Pad<V, E = unknown> extends Omit<Server.PadUpdate, "view" | "slots"> {
  view: V;
  slots: Record<string, E | undefined>;
  /** For sentences. */
  names: string[];
  /** For headlines and buttons. */
  shortNames: string[];
}

interface PadUi<V, E> {
  /** Left out where it does not matter who begins. */
  firstQuestion?: string;
  /** How the rules settle it. */
  firstAdvice?: string;
  /** The seat that acts first, when this one was the answer. */
  firstSeat?: (chosen: number, players: number) => number;
  /** The bar's Hint, if the game's coach can help at a real table. */
  hint?: (pad: Pad<V, E>) => void;
  /** Whether the game can end while an earlier box is empty. */
  allowsEmptyBoxes?: boolean;
  /** Left out where entries come in any order. */
  turn?: (pad: Pad<V, E>) => PadTurn | null;
  /** The slot for a new order of seats. */
  orderSlot: (pad: Pad<V, E>) => string;
  /** Two lines: what is wanted now, and what to bear in mind. */
  prompt: (pad: Pad<V, E>) => [string, string];
  /** How a side stands, in a few words under its total. */
  standing?: (pad: Pad<V, E>, side: number) => { note: string; onTurn?: boolean };
  /** A round's score under its side's total, if that is more than a number. */
  written?: (score: Server.SheetCell) => Child;
  banner?: (pad: Pad<V, E>) => string | false | null;
  /** The controls for the next entry, and any that need the board's room. */
  controls: (pad: Pad<V, E>) => { dock: Child; board?: Child };
  /** The panel for one box. */
  editor: (pad: Pad<V, E>, box: Box) => { title: string; content: Child };
  /** The box that shows this slot, for a slot that has none of its own. */
  boxFor?: (pad: Pad<V, E>, slot: string) => Box | undefined;
  /** What the TV makes of a new entry. */
  moment: (before: Pad<V, E>, now: Pad<V, E>, entry: E) => Moment | undefined;
  /** More lines for the menu, and more buttons for the list of players, and one player's panel. */
  menu?: (pad: Pad<V, E>) => Child;
  playersMenu?: (pad: Pad<V, E>) => Child;
  playerMenu?: (pad: Pad<V, E>, seat: number) => Child;
}
