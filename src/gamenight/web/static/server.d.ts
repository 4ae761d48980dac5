// Generated from the Python models by `make types`. Do not edit.
export as namespace Server;

export type Messages =
  | OnlineSummary
  | OnlineUpdate
  | PadUpdate
  | Story
  | ReplayStep
  | CoachNotes
  | Hint
  | ResultNews
  | Preview
  | TableCode
  | Alert
  | AlertsStatus
  | Refusal
  | Invitation
  | RulesPreview
  | PreviewRefusal
  | FarkleView
  | FarklePadView
  | HandAndFootView
  | HandAndFootPadView
  | HandAndFootConstants
  | BidView
  | BidPadView
  | OtherPadView
  | NewMove
  | Poll
  | Prefs
  | PutAside
  | PadWrite
  | PadUndo
  | FirstSeat
  | DatePlayed
  | NewName
  | TurnTaken
  | TurnSkipped
  | Joining
  | Leaving
  | ComingBack
  | Seating
  | CoachQuestion
  | TeamCount
  | BidMade
  | TricksTaken
  | RoundPoints
  | Action;
export type JsonValue = unknown;
export type Action =
  | Join
  | AddSeat
  | RemoveSeat
  | SeatBot
  | Swap
  | Teams
  | Start
  | Settings
  | StandIn
  | Undo
  | Abandon
  | Claim
  | Answer
  | Read
  | React
  | VideoCall;

export interface OnlineSummary {
  code: string;
  kind: "online" | "pad";
  game: string;
  status: "lobby" | "playing" | "aside" | "finished" | "abandoned";
  finished: boolean;
  number: number;
  rematch: string | null;
  family_event: number | null;
  scores: number[];
  winners: number[];
  turn: number | null;
  players: string[];
  view: unknown;
}
/**
 * All that the page of an online table shows. Each update replaces the one before.
 */
export interface OnlineUpdate {
  code: string;
  kind: "online" | "pad";
  game: string;
  status: "lobby" | "playing" | "aside" | "finished" | "abandoned";
  finished: boolean;
  number: number;
  rematch: string | null;
  family_event: number | null;
  scores: number[];
  winners: number[];
  turn: number | null;
  seats: SeatStatus[];
  sides: number[][];
  team_choices: number[][][];
  pace: "slow" | "normal" | "fast" | "instant";
  hints: boolean;
  learning: boolean;
  lesson: LessonStatus | null;
  practice: Practice | null;
  practice_begun: boolean;
  notices: Notice[];
  reactions: Reaction[];
  video_call: string | null;
  closed: boolean;
  news: ToldMove[];
  lots: {
    [k: string]: number;
  }[];
  sheet: Sheet | null;
  unread: Notice[];
  mine: number[];
  mine_before: number[];
  view: unknown;
  view_on_turn?: {
    [k: string]: unknown;
  };
  proposals: ProposalStatus[];
  undoable: UndoOffer[];
}
export interface SeatStatus {
  name: string;
  badge: number;
  bot: ("easy" | "medium" | "expert") | null;
  person: boolean;
  present: boolean;
  alerted: boolean;
  hints_used: number;
  saved_for: string;
}
export interface LessonStatus {
  done: number;
  steps: number;
  idea: string;
  do: string;
  moves: string[];
  by_hint: boolean;
  meanwhile: string;
  learned: string[];
  rules_name: string;
  differences: RuleDifference[];
}
export interface RuleDifference {
  title: string;
  taught: string;
  own: string;
}
/**
 * Where a practice table took up a finished game.
 */
export interface Practice {
  source: string;
  move: number;
}
/**
 * Something that happened at the table but is not a move.
 */
export interface Notice {
  id: number;
  after: number;
  kind: string;
  text: string;
}
/**
 * Something that a player said: a set phrase, or their own words.
 */
export interface Reaction {
  id: string;
  seat: number | null;
  name: string;
  badge: number;
  text: string;
  after: number;
}
export interface ToldMove {
  number: number;
  seat: number | null;
  events: ToldEvent[];
  pause: number;
}
export interface ToldEvent {
  kind: string;
  seat: number | null;
  text: string;
  to_you: {
    [k: string]: string;
  };
  cards: string[];
  dice: number[];
}
export interface Sheet {
  sides: number[][];
  rows: SheetRow[];
  stats: {
    [k: string]: number;
  }[];
  remarks: string[];
}
export interface SheetRow {
  label: string;
  cells: (SheetCell | null)[];
}
export interface SheetCell {
  points: number;
  total: number;
  note: string;
  short_note: string;
  parts: ScorePart[];
}
/**
 * One line of an itemized round.
 */
export interface ScorePart {
  label: string;
  points: number;
  many: number | null;
}
export interface ProposalStatus {
  id: string;
  kind: "undo" | "abandon" | "seat" | "stand-in" | "guest" | "unseat";
  seat: number;
  mine: boolean;
  waiting: number[];
  to_answer: boolean;
  question: string;
  wait: string;
}
export interface UndoOffer {
  seat: number;
  number: number;
  erases: string;
  later_moves: number;
}
/**
 * All that a scorepad's page shows.
 */
export interface PadUpdate {
  code: string;
  kind: "online" | "pad";
  game: string;
  status: "lobby" | "playing" | "aside" | "finished" | "abandoned";
  finished: boolean;
  number: number;
  rematch: string | null;
  family_event: number | null;
  scores: number[];
  winners: number[];
  players: string[];
  badges: number[];
  order: number[];
  started: boolean;
  complete: boolean;
  ended_early: boolean;
  lowest_wins: boolean;
  date: string;
  view: unknown;
  sheet: Sheet;
  grid: PadRow[];
  slots: {
    [k: string]: {
      [k: string]: JsonValue;
    };
  };
  versions: {
    [k: string]: number;
  };
  lines: SlotText[];
  missing: SlotText[];
  faults: SlotFault[];
  recent_ids: string[];
  undo: PadStep | null;
  redo: PadStep | null;
  remarks: string[];
}
export interface PadRow {
  label: string;
  cells: (PadCell | null)[];
}
/**
 * A box on the pad, filled or not.
 */
export interface PadCell {
  slot: string;
  score: SheetCell | null;
  note: string;
}
export interface SlotText {
  slot: string;
  text: string;
}
/**
 * An entry that a correction has left against the rules.
 */
export interface SlotFault {
  slot: string;
  reason: string;
  counts: boolean;
}
export interface PadStep {
  number: number;
  slot: string;
  text: string;
}
export interface Story {
  plays: ToldMove[];
  notices: Notice[];
  reactions: Reaction[];
  sheet: Sheet;
}
export interface ReplayStep {
  made: number;
  moves: number;
  seats: SeatStatus[];
  view: unknown;
  hidden: {
    [k: string]: string[];
  }[];
  news: ToldMove[];
  next_choice: number | null;
}
export interface CoachNotes {
  notes: CoachNote[] | null;
}
export interface CoachNote {
  made: number;
  seat: number;
  played: string;
  better: string;
}
export interface Hint {
  move: string;
  reason: string;
  plain: string;
  then: string | null;
  level: ("easy" | "medium" | "expert") | null;
  caveat: string;
}
export interface ResultNews {
  tally: string;
  records: string[];
}
/**
 * What a move would lead to, or else why it would be refused.
 */
export interface Preview {
  outcome: string | null;
  reason: string | null;
  rule: string | null;
}
export interface TableCode {
  code: string;
}
/**
 * What the service worker shows.
 */
export interface Alert {
  code: string;
  title: string;
  body: string;
}
export interface AlertsStatus {
  server_key: string;
}
export interface Refusal {
  reason: string;
  rule: string | null;
  doubt: boolean;
}
/**
 * What is sent to someone who is not in the room.
 */
export interface Invitation {
  link: string;
  only_at_home: boolean;
}
export interface RulesPreview {
  html: string;
  changed: string[];
  warnings: string[];
}
export interface PreviewRefusal {
  reason: string;
  option: string | null;
}
/**
 * Farkle hides nothing: every seat sees the same.
 */
export interface FarkleView {
  seat: number | null;
  turn: number | null;
  scores: number[];
  options: FarkleOptions;
  phase: "start" | "keep" | "decide" | "roll";
  dice_left: number;
  roll: number[];
  choices: Choice[];
  kept: number[][];
  points: number;
  stakes: number;
  offer: Offer | null;
  is_in: boolean[];
  closer: number | null;
  to_play: number[];
  leaders: number[];
  needed_to_win: number[];
  least_bank: number;
  farkles_in_a_row: number[];
  farkle_penalty: number | null;
  kept_points: number[];
  least_not_to_lose: number;
}
/**
 * With what happens between turns, and a check that the game can be won.
 */
export interface FarkleOptions {
  target: number;
  minimum: number;
  one: number;
  five: number;
  three_ones: number;
  three_twos: number;
  three_threes: number;
  three_fours: number;
  three_fives: number;
  three_sixes: number;
  of_a_kind: "flat" | "multiplied" | "doubled";
  four_of_a_kind: number;
  five_of_a_kind: number;
  six_of_a_kind: number;
  straight: number;
  three_pairs: number;
  two_triplets: number;
  full_house: number;
  short_straight: number;
  kinds_as_pairs: boolean;
  must_roll_hot_dice: boolean;
  free_roll: boolean;
  minimum_every_turn: boolean;
  three_farkles: number;
  high_stakes: boolean;
  last_round: boolean;
  ties: "first" | "shared";
}
/**
 * One way to keep dice from the roll on the table.
 */
export interface Choice {
  dice: number[];
  points: number;
  dice_left: number;
  may_bank: boolean;
}
export interface Offer {
  points: number;
  dice: number | null;
}
export interface FarklePadView {
  options: FarkleOptions;
  turn: number;
  playing: number[];
  is_in: boolean[];
  least_bank: number;
  farkles_in_a_row: number[];
  farkle_penalty: number | null;
  offer: Offer | null;
  closer: number | null;
  to_play: number[];
  needed_to_win: number[];
  keeps: {
    [k: string]: number;
  };
  next_slot: string;
  offers: {
    [k: string]: number;
  };
}
export interface HandAndFootView {
  seat: number | null;
  turn: number | null;
  scores: number[];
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
  wild_books_needed: number[];
  top: string | null;
  pile_size: number;
  frozen: boolean;
  stock_size: number;
  last_round: TeamScore[];
  pile_blocked: boolean;
  feet_needed: number[];
  may_go_out: boolean[];
  on_table: number[];
  meld_kinds: ("clean" | "dirty" | "wild" | "sevens")[][];
  take_with: string[] | null;
  why_no_take: [string, string | null] | null;
}
export interface HandAndFootOptions {
  decks: number | null;
  hand_size: number;
  foot_size: number;
  draw: number;
  /**
   * @minItems 1
   */
  minimums: number[];
  clean_books: number;
  dirty_books: number;
  wild_books: number;
  most_wilds: number | null;
  clean_bonus: number;
  dirty_bonus: number;
  wild_book: number;
  sevens_book: number;
  going_out_bonus: number;
  red_three: number;
  red_three_only_if_caught: boolean;
  black_three: number;
  turned_card: boolean;
  pile_taken: "whole" | "top_seven";
  take_with_wild: boolean;
  take_onto_meld: boolean;
  add_to_books: boolean;
  in_their_foot: "team" | "table";
  out_without_discard: boolean;
  reshuffle: boolean;
  six_as_pairs: boolean;
  teams: number | null;
}
/**
 * Cards of one rank, with any wilds: part of a move, or a meld on the table.
 */
export interface Group {
  rank: string;
  cards: string[];
}
export interface TeamScore {
  tally: Tally;
  items: [string, number][];
  points: number;
  parts: ScorePart[];
}
/**
 * What a team counts at the end of a round.
 */
export interface Tally {
  clean_books: number;
  dirty_books: number;
  melded: number;
  left: number;
  red_threes: number;
  red_threes_caught: number;
  went_out: boolean;
  wild_books: number;
  sevens_books: number;
  black_threes: number;
}
export interface HandAndFootPadView {
  options: HandAndFootOptions;
  teams: number[][];
  round: number;
  starter: number;
  card_values: number[];
  rounds: (TeamScore | null)[][];
  worth: {
    [k: string]: number;
  };
}
export interface HandAndFootConstants {
  points: {
    [k: string]: number;
  };
  book: number;
  smallest_meld: number;
}
export interface BidView {
  seat: number | null;
  turn: number | null;
  scores: number[];
  options: BidOptions;
  phase: "deal" | "bid" | "play";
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
  last_round: RoundScore | null;
}
export interface BidOptions {
  max_cards: number | null;
  start_low: boolean;
  down_and_up: boolean;
  trump: "turned" | "spades" | "rotating";
  dealer_restriction: "always" | "never" | "not_one_card";
  bonus: number;
  made_trick_points: number;
  missed_trick_points: number;
  miss_penalty: number;
}
export interface Trick {
  leader: number;
  cards: string[];
  taker: number | null;
}
export interface RoundScore {
  cards: number;
  bids: number[];
  taken: number[];
  points: number[];
}
export interface BidPadView {
  schedule: number[];
  trumps: (string | null)[];
  rounds: RoundOnPad[];
}
export interface RoundOnPad {
  cards: number;
  dealer: number;
  bidders: number[];
  bids: (number | null)[];
  turn: number | null;
  barred: number | null;
  taken: number[] | null;
}
export interface OtherPadView {
  summary: string;
  round: number;
  rounds: number | null;
  side: number | null;
  may_end: boolean;
}
export interface NewMove {
  number: number;
  move: string;
  then?: string | null;
}
export interface Poll {
  page: string;
  afresh?: boolean;
  in_view?: boolean;
}
/**
 * Whatever has not been chosen is None.
 */
export interface Prefs {
  name?: string | null;
  theme?: ("auto" | "light" | "dark") | null;
  large?: boolean | null;
  four_colors?: boolean | null;
  one_tap?: boolean | null;
  sound?: boolean | null;
  buzz?: boolean | null;
}
export interface PutAside {
  aside: boolean;
}
export interface PadWrite {
  id: string;
  slot: string;
  value: {
    [k: string]: unknown;
  } | null;
  seen?: number;
  doubts?: "ask" | "accept";
}
export interface PadUndo {
  id: string;
  number: number;
}
export interface FirstSeat {
  seat: number;
}
export interface DatePlayed {
  date: string;
}
export interface NewName {
  name: string;
  replaces?: string | null;
}
export interface TurnTaken {
  seat: number;
  points: number;
  stakes?: boolean;
  stakes_points?: number | null;
  dice_left?: number | null;
  after_end?: boolean;
  sure?: boolean;
}
export interface TurnSkipped {
  seat: number;
  skip: true;
  sure?: boolean;
}
export interface Joining {
  join: string;
  before: number;
  sure?: boolean;
}
export interface Leaving {
  leave: number;
}
export interface ComingBack {
  back: number;
  before: number;
}
/**
 * The seats in a new order, clockwise. Seats keep their numbers, so scores stay with their players.
 */
export interface Seating {
  /**
   * @maxItems 24
   */
  order: number[];
}
export interface CoachQuestion {
  points?: number;
  stakes?: boolean;
  dice_left?: number | null;
  /**
   * @maxItems 6
   */
  roll?: number[];
}
export interface TeamCount {
  clean_books?: number;
  dirty_books?: number;
  red_threes?: number;
  red_threes_caught?: number;
  melded?:
    | number
    | {
        [k: string]: number;
      };
  left?:
    | number
    | {
        [k: string]: number;
      };
  went_out?: boolean;
  wild_books?: number;
  sevens_books?: number;
  black_threes?: number;
  sure?: boolean;
}
export interface BidMade {
  bid: number;
  sure?: boolean;
}
export interface TricksTaken {
  /**
   * @maxItems 24
   */
  taken: number[];
  sure?: boolean;
}
export interface RoundPoints {
  points: number;
}
export interface Join {
  action: "join";
  name: string;
}
export interface AddSeat {
  action: "add-seat";
}
export interface RemoveSeat {
  seat: number;
  action: "remove-seat";
}
export interface SeatBot {
  seat: number;
  action: "seat-bot";
  level: "easy" | "medium" | "expert";
}
export interface Swap {
  action: "swap";
  seat: number;
  other: number;
}
export interface Teams {
  action: "teams";
  teams: number;
}
export interface Start {
  action: "start";
}
export interface Settings {
  action: "settings";
  pace?: ("slow" | "normal" | "fast" | "instant") | null;
  hints?: boolean | null;
}
/**
 * Have a bot play for someone who has left or, with no level, hand the seat back.
 */
export interface StandIn {
  action: "stand-in";
  seat: number;
  level: ("easy" | "medium" | "expert") | null;
}
export interface Undo {
  action: "undo";
  number: number;
  seat: number;
}
/**
 * End a game with no winner, or close a lobby. Where no person has a seat, anyone may.
 */
export interface Abandon {
  action: "abandon";
}
export interface Claim {
  action: "claim";
  seat: number;
  name?: string | null;
}
export interface Answer {
  action: "answer";
  id: string;
  agree: boolean;
}
/**
 * Put away the notices that have waited for this browser, as far as this one.
 */
export interface Read {
  action: "read";
  notice: number;
}
export interface React {
  action: "react";
  phrase: string;
}
export interface VideoCall {
  action: "video-call";
  link: string;
}
