// The scorer's values. Only tsc reads this file. Keys are spelled as on a game sheet.

type Side = "a" | "b";
type BySide<T> = Record<Side, T>;

interface Rules {
  target: number | null;
  floor: number | null;
  max_hands: number | null;
  min_bid: number;
  min_total_bid: number | null;
  first_hand_bids_itself: boolean;
  first_hand_set_loses: boolean;
  set_points: number;
  sets_to_lose: number | null;
  sets_in_a_row_to_lose: number | null;
  overbook_points: number;
  bag_limit: number | null;
  bag_penalty: number;
  bags_carry: boolean;
  ten_bid_points: number | null;
  ten_bid_extra: number;
  bids_over_ten_count_as_ten: boolean;
  ten_bid_set_points: number | null;
  blind_min_bid: number | null;
  blind_deficit: number;
  blind_doubles_ten_bid: boolean;
  nil_points: number | null;
  blind_nil_points: number | null;
  failed_nil_books: "bags" | "help" | "ignored";
  renege: "books" | "set";
  renege_books: number;
  renege_transfers: boolean;
  renege_moves_bags: boolean;
  boston_wins: boolean;
  cheating_points: number | null;
  max_bid: number;
  blind_max_bid: number;
  barred_bid: number | null;
  blind_set_points: number | null;
  thirteen_bid_points: number | null;
  blind_thirteen_points: number | null;
  boston_points: number | null;
  boston_must_be_bid: boolean;
  double_bid_is_set: boolean;
  reneges_to_lose: number | null;
  first_hand_min_books: number | null;
  both_at_target: "score" | "bid";
  min_hands: number | null;
  usual_foul_books: number | null;
}

interface DeclaredNil {
  blind?: boolean;
}

interface Nil extends DeclaredNil {
  books: number;
}

/** What a side says before a card is played. */
interface Bid {
  bid: number | null;
  blind: boolean;
  nils: DeclaredNil[];
}

/** One side's half of a hand. */
interface Play extends Bid {
  books: number;
  nils: Nil[];
  reneges: number;
  foul_books: number;
}

/** `stands` lets a blind through that the score no longer allows. */
type Bids = BySide<Partial<Bid>> & { stands?: boolean };
type Hand = BySide<Partial<Play> & { books: number }> & { kind: "hand"; stands?: boolean };
/** A penalty takes its points away, and a bonus adds them. */
type Adjustment = { kind: "penalty" | "bonus"; side: Side; points: number };

type Entry =
  | Hand
  | Adjustment
  | { kind: "time" }
  | { kind: "forfeit"; side: Side | "both" }
  | { kind: "result"; winner: Side; score?: BySide<number> | null };

type Ending = "target" | "time" | "hands" | "boston" | "reneges" | "sets" | "floor" | "forfeit" | "result";

interface Tally {
  score: number;
  bags: number;
  sets: number;
  sets_in_a_row: number;
  out: "reneges" | "sets" | "floor" | null;
  reneges: number;
}

interface State extends BySide<Tally> {
  hands: number;
  time_called: boolean;
  winner: Side | null;
  ended_by: Ending | null;
}

/** A score carried in from paper. */
type Start = Partial<BySide<Partial<Tally>> & { hands: number }>;

interface Line {
  kind: "made" | "set" | "nil" | "failed_nil" | "bags" | "bag_penalty" | "renege" | "foul";
  text: string;
  points: number;
}

/** What one hand is worth to one side. */
interface Scored {
  lines: Line[];
  points: number;
  bags: number;
  wasSet: boolean;
}

/** What an entry does. Only a hand has `scored`. */
interface Step {
  state: State;
  scored?: BySide<Scored>;
}
