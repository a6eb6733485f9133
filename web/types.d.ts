// The requests and answers of src/report/, as far as the page reads them.

/** A whole number from JSON. One that a double would round is a decimal string, or a bigint. */
type Whole = number | bigint | string;
/** A playing card such as "10D", a bare rank such as "K", or a number. */
type Name = string | Whole;
type Hands = Name[][];
type Source = { position?: string; example?: string; layout?: unknown; after?: Whole; dealing?: object };
type Rule = { war: number | null; short: string; pickup: string; ace: string; low_wins: boolean };
type Setting = { sizes: number[]; rule: Rule; rule_text: string; deck_text?: string; marker: string | null };

type Fate =
  | { outcome: "finish"; turns: Whole; winner: number }
  | { outcome: "draw"; turns: Whole }
  | { outcome: "loop"; entry: Whole; period: Whole; live: number }
  | { outcome: "undecided"; played: Whole };
type Pardon = { turn: Whole; period: Whole; given_up: Name[] };
type Play = Fate & Setting & { start: Hands; wars?: Whole; forgiven?: Pardon[] };
type Account = {
  hands: number;
  escrow: number;
  marker: number;
  total: number;
  square_sum: number;
  two_hands: [number, number] | null;
};
type Trick = { winner: number | null; packet: Name[]; stacks?: { card: Name; up: boolean }[][]; wars?: number };
type Sizes = { turn: Whole; sizes: number[] };
type Frame = Sizes & { state: Hands; piles?: number[]; escrow: Name[]; account: Account; next: Trick | null };

type Cut = { state: Hands; packets: number[][] };
type Past = Cut & Trick & { winner: number; bits: string; is_true: boolean };
type Pasts = Setting & { present: Cut; pasts: Past[]; deal: Hands | null; turn: Whole | null; missing: Name[] };
type Finding = { verdict: "reached" | "excluded" | "undecided"; explanation: string; deal?: Hands; turn?: Whole };
type Reach = Finding & {
  deals?: string;
  deals_at_least?: string;
  by_turn?: { turn: Whole; deals: string }[];
  repeats_every?: Whole;
};
type Swap = { cards: Name[]; deck: Name[]; swapped: object; parting: { turn: Whole } | "never" | "undecided" };

type Working = { position: number; card: string; digit: number; remaining: number; term: string };
type Recorded = {
  value: string;
  scale: number;
  rank: string;
  bits: number;
  binary: string;
  capacity_bits: number;
  cards: string[];
  working: Working[];
};

type Family = { word: string; sizes: number[]; period: Whole; state: Hands; deal?: Hands };
type Deck = { cards: number; verdict: "found" | "none" | "undecided"; words_covered?: number; families: Family[] };
type Share = { share: number; low: number; high: number };
type Spread = { least: Whole; most: Whole; mean: number };
type Survey = Setting & {
  deals: string;
  played: string;
  finish: string;
  loop: string;
  draw: string;
  finish_share: Share;
  turns: (Spread & { median: Whole; quantiles: { share: number; turns: Whole }[] }) | null;
  wars: Spread | null;
  top_card: Name;
  by_top_cards: (Share & { cards: number; deals: string })[];
  periods: Record<string, string>;
  longest: { turns: Whole; index: Whole } | null;
  histogram: { from: Whole; to: Whole; finish: string; loop: string; draw: string }[];
};
type Claim = {
  claim: string;
  expected: string;
  computed: string;
  standing: string;
  holds: boolean | null;
  source: string;
  command: string;
};

interface Answers {
  faces: Record<string, string>;
  labels: Record<string, string>;
  play: Play;
  turns: Frame[];
  ledger: string;
  print: string;
  swap: Swap;
  pasts: Pasts;
  past: { pasts: (Finding & { any_turn: Finding })[] };
  reach: Reach;
  "history-encode": { bits: string; compact_bits: number };
  "record-encode": Recorded;
  "record-decode": Recorded;
  loops: Deck;
  survey: Survey;
  verify: { valid: boolean | null; reason?: string; statement?: string };
  reproduce: { claims: Claim[] };
}

type Reply<A> = {
  answer: A;
  text: string;
  status: "answered" | "false" | "undecided";
  certificate: object | null;
  out_of_time: boolean;
};
type Failure = { error: string; field: string | null; out_of_time: boolean };
type Progress = { nodes: Whole; done: number };
/** Asks the engine. `budget` lowers the request's default. */
type Ask = <C extends keyof Answers>(command: C, request: object, budget?: number) => Promise<Reply<Answers[C]>>;
/** Sends one request, and hands over each line that comes back. */
type Transport = (request: string, onLine: (line: string) => void, signal: AbortSignal) => Promise<void>;
/** The keys of a link, and their values. */
type Settings = Record<string, Whole | boolean | undefined>;
/** `open` asks the question of a link. `resume` hears that the reader has come back by the view's tab. */
type View = { element: HTMLElement; open(settings: Settings): unknown; resume?(): unknown };
type Child = Node | string | false | null | undefined;

interface JSON {
  rawJSON(text: string): unknown;
}

/** The glue that the builder puts in front of the worker. */
declare const wasm_bindgen: { initSync(options: { module: WebAssembly.Module }): void; respond(request: string): void };
