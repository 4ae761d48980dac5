// What a game's modules give to the pages, and get from them. `Server` is declared in server.d.ts.

type Child = Node | string | number | false | null | undefined | Child[];
type Heading = Pick<Server.OnlineUpdate, "status" | "scores" | "winners" | "rematch">;

/** What every game's view has. */
interface View {
  seat: number | null;
  turn: number | null;
  scores: number[];
  round?: number;
}

type Update = Server.OnlineUpdate & { view: View; view_on_turn?: View };

/** What a game's table is drawn from. `S` is what the player has picked and not yet played. */
interface Table<V, S = unknown> {
  view: V;
  selection: S;
  seats: Server.SeatStatus[];
  names: string[];
  /** Whether this page has a seat at all. */
  seated: boolean;
  myTurn: boolean;
  /** The latest events, oldest first, each with the number of its move. */
  events: (Server.ToldEvent & { number: number })[];
  lots: Server.OnlineUpdate["roll_off"];
  move(move: string, then?: string): void;
}

interface GameUi<V, S> {
  emptySelection: () => S;
  /** Whether a selection outlasts the player's own move, or a new deal, that caused these events. */
  keepsSelection?: (cause: Server.ToldEvent[]) => boolean;
  /** Pick up the dice or cards of a hinted move. */
  select: (table: Table<V, S>, move: string) => void;
  /** What the seat on turn can do. */
  prompt: (table: Table<V, S>) => string;
  board: (table: Table<V, S>) => Child;
  dock: (table: Table<V, S>) => Child;
  /** The tips that apply now, most pressing first. */
  tips: (table: Table<V, S>) => (string | false)[];
  /** How the round that has just ended went. */
  roundResult?: (table: Table<V, S>) => Child;
  /** What to show above the game's log. */
  recap?: (events: Server.ToldEvent[], names: string[]) => Child;
}

/** What a game's scorepad is drawn from. `E` is what a slot can hold, and `L` what this phone has chosen. */
interface Pad<V, E = unknown, L = unknown> extends Omit<Server.PadUpdate, "view" | "slots"> {
  view: V;
  slots: Record<string, E | undefined>;
  names: string[];
  local: L;
  write(slot: string, value: E | null): void;
}

interface PadUi<V, E, L> {
  firstQuestion: string;
  /** The seat that acts first, when this one was the answer. */
  firstSeat?: (chosen: number, players: number) => number;
  local: L;
  nextSlot: (pad: Pad<V, E, L>) => string;
  /** Two lines: what is wanted now, and what to bear in mind. */
  prompt: (pad: Pad<V, E, L>) => [string, string];
  board: (pad: Pad<V, E, L>) => Child;
  /** The controls for a slot: in place of the board, below it, or both. */
  form: (pad: Pad<V, E, L>, slot: string) => { board?: Child; dock: Child };
  /** An entry that does not count at present, in a few words. */
  describe: (pad: Pad<V, E, L>, slot: string) => string;
  menu?: (pad: Pad<V, E, L>) => Child;
}
