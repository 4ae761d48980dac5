interface BidView extends View {
  phase: "deal" | "bid" | "play";
  options: { bonus: number };
  schedule: number[];
  round: number;
  cards: number;
  dealer: number;
  turned: string | null;
  trump: string | null;
  hand: string[];
  playable: string[];
  bids: (number | null)[];
  barred: number | null;
  taken: number[];
  trick: Trick;
  tricks: Trick[];
  last_round: { bids: number[]; taken: number[]; points: number[] } | null;
}

interface Trick {
  leader: number;
  cards: string[];
  taker: number | null;
}

interface BidPad {
  schedule: number[];
  rounds: {
    cards: number;
    dealer: number;
    bids: (number | null)[];
    turn: number | null;
    barred: number | null;
  }[];
}
