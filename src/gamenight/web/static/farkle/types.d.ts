interface FarkleRace {
  turn: number | null;
  options: { target: number; minimum: number; high_stakes: boolean; must_roll_hot_dice: boolean };
  offer: { points: number; dice: number | null } | null;
  is_in: boolean[];
  closer: number | null;
  to_play: number[];
  needed_to_win: number[];
}

interface FarkleView extends View, FarkleRace {
  phase: "start" | "keep" | "decide" | "roll";
  dice_left: number;
  roll: number[];
  choices: { dice: number[]; points: number; dice_left: number; may_bank: boolean }[];
  kept: number[][];
  points: number;
  stakes: number;
}

interface FarklePad extends FarkleRace {
  turn: number;
  playing: number[];
  keeps: Record<string, number | undefined>;
}
