// The requests and answers of src/report/, as far as the page reads them.

/** A whole number from JSON: a bigint where a double would round it. */
type Whole = number | bigint;
/** A playing card such as "10D", or a number. */
type Name = string | Whole;
type Hands = Name[][];
type Source = { position?: string; example?: string; layout?: string; after?: Whole; dealing?: object };
type Opening = { sizes: number[]; low_wins: boolean; marker: string | null };

type Fate =
  | { outcome: "finish"; turns: Whole; winner: number }
  | { outcome: "loop"; entry: Whole; period: Whole; live: number }
  | { outcome: "undecided"; played: Whole };
type Pardon = { turn: Whole; period: Whole; given_up: Name[] };
type Play = Fate & Opening & { start: Hands; forgiven?: Pardon[] };
type Account = {
  hands: number;
  escrow: number;
  marker: number;
  total: number;
  square_sum: number;
  two_hands: [number, number] | null;
};
type Trick = { winner: number; packet: Name[] };
type Sizes = { turn: Whole; sizes: number[] };
type Frame = Sizes & { state: Hands; escrow: Name[]; account: Account; next: Trick | null };

type Cut = { state: Hands; packets: number[][] };
type Past = Cut & Trick & { bits: string; is_true: boolean };
type Pasts = Opening & { present: Cut; pasts: Past[]; deal: Hands | null; turn: Whole | null };
type Finding = { verdict: "reached" | "excluded" | "undecided"; explanation: string; deal?: Hands; turn?: Whole };
type Reach = Finding & { deals?: string; deals_at_least?: string; by_turn?: { turn: Whole; deals: string }[] };

type Working = { position: number; card: string; digit: number; remaining: number; term: string };
type Recorded = {
  value: string;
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
type Survey = {
  played: string;
  finish: string;
  loop: string;
  undecided: string;
  finish_share: Share;
  loop_share: Share;
  periods: Record<string, string>;
  longest: { turns: Whole; index: Whole } | null;
  histogram: { from: Whole; to: Whole; finish: string; loop: string }[];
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
  examples: { examples: { name: string; about: string }[] };
  play: Play;
  turns: Frame[];
  ledger: string;
  print: string;
  swap: { swapped: Hands; parting: { turn: Whole } | "never" | "undecided" };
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

type Reply<A> = { answer: A; text: string; status: "answered" | "false" | "undecided"; certificate: object | null };
type Progress = { nodes: Whole; done: number };
/** Asks the engine. `budget` lowers the request's default. */
type Ask = <C extends keyof Answers>(command: C, request: object, budget?: number) => Promise<Reply<Answers[C]>>;
/** Sends one request, and hands over each line that comes back. */
type Transport = (request: string, onLine: (line: string) => void, signal: AbortSignal) => Promise<void>;
/** Builds a view from its link. `life` is aborted when the reader leaves it. */
type View = (link: URLSearchParams, life: AbortSignal) => Child[];
type Child = Node | string | false | null | undefined;

interface JSON {
  rawJSON(text: string): unknown;
}

/** The glue that the builder puts in front of the worker. */
declare const wasm_bindgen: { initSync(options: { module: WebAssembly.Module }): void; respond(request: string): void };
