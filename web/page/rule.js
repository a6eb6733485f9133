// The controls that set the rule. As on the command line, each option overrides that part of the named game.

const GAMES = [
  ["", "Default: no wars"],
  ["classic", "Classic War"],
  ["bataille", "Bataille"],
];
const USUAL = ["", "usual"];
const SHORT = [USUAL, ["lose", "loses"], ["last", "last card counts"], ["draw", "a draw"]];
const PICKUPS = [
  USUAL,
  ["winner", "winner’s first"],
  ["loser", "winner’s last"],
  ["seat", "in seat order"],
  ["latest", "latest first"],
  ["sorted", "highest first"],
  ["random", "shuffled"],
  ["reshuffle", "via a side pile"],
];

/** @param {import("./controls.js").Controls} controls */
export const gameField = (controls) => controls.choice("rule", GAMES);

/** @param {import("./controls.js").Controls} controls */
export const optionFields = (controls) => [
  controls.choice("war", [USUAL, ["0", "none"], ["1"], ["2"], ["3"], ["4"], ["5"]]),
  controls.choice("short", SHORT),
  controls.choice("pickup", PICKUPS),
  controls.choice("ace", [USUAL, ["low"], ["high"]]),
  controls.tick("low-wins"),
];
