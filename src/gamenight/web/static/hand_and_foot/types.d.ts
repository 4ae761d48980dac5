interface Group {
  rank: string;
  cards: string[];
}
interface TeamScore {
  items: [string, number][];
  points: number;
}

interface HandAndFootOptions {
  minimums: number[];
  clean_books: number;
  dirty_books: number;
  red_three: number;
  red_three_only_if_caught: boolean;
  in_their_foot: "team" | "table";
  take_with_wild: boolean;
  take_onto_meld: boolean;
  add_to_books: boolean;
}

interface HandAndFootView extends View {
  options: HandAndFootOptions;
  phase: "deal" | "shuffle" | "draw" | "play";
  round: number;
  minimum: number;
  teams: number[][];
  hand: string[];
  fresh: string[];
  hand_sizes: number[];
  in_foot: boolean[];
  melds: Group[][];
  red_threes: number[];
  books_needed: [number, number][];
  top: string | null;
  pile_size: number;
  frozen: boolean;
  stock_size: number;
  last_round: TeamScore[];
}

interface HandAndFootPad {
  options: HandAndFootOptions;
  teams: number[][];
  round: number;
  starter: number;
  card_values: number[];
  rounds: (TeamScore | null)[][];
}
