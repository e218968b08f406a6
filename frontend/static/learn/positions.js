/** Where the lessons begin. Each is a position of the whole 2-suit deck. */

/** @type {(text: string) => string[]} */
const words = (text) => text.match(/\S+/g) ?? [];

/**
 * @param {string[]} columns each from its buried card on, with `|` after the face-down ones
 * @param {string[]} deals
 * @param {string} runs the suits lifted off
 * @returns {Position}
 */
const laidOut = (columns, deals, runs = "") => ({
  suits: 2,
  columns: columns.map((column) => words(column.replace("|", ""))),
  down: columns.map((column) => words(column).indexOf("|")),
  stock: deals.flatMap(words),
  runs: [...runs],
});

export const RUNS = laidOut(
  [
    "TH 3H 5H 5H | KS",
    "6H 8S AS KH | 9S 8S 7S",
    "8H 3S 9H 9H | TH",
    "7H KS QS JS | AH",
    "6H QS 2S AS | 4H 3H",
    "QH KH TH 4H | 5S",
    "2S 4S 4S 3H | QH JS",
    "6H 9S 6S 6H | KH",
    "QH 8H AS 4H | AS",
    "6S 8H 8H 7S | 7H",
  ],
  [
    "7H 9H 2S 7S KS 7S TS 4S 9S 2S",
    "QS 9S JH AH 6S JS JH 3H 5H 8S",
    "5S 9H TS 2H 6S TH 7H TS 4H 3S",
    "2H 5S AH KS KH 8S QH 5H JH 4S",
    "AH 2H TS QS JS 2H 3S 3S 5S JH",
  ],
);

export const LIFTING = laidOut(
  [
    "6H 6S 6H 5S | KH",
    "7H 4H 9H | KS QS JS TS 9S 8S",
    "JH QS 7S 4H | 8H",
    "JS JH 8H QH | TH",
    "8S AH KH | 7S 6S 5S 4S",
    "9H 8H TS 6H | 4H",
    "2H 5H 2S | AH",
    "TH KS KS | 3S 2S AS",
    "2H AS 5H | TH",
    "3H 5H AS | AH",
  ],
  [
    "9S 2S 5S TH 3H TS 8H 3S 4H QS",
    "JS 5H 3H 7H 4S 6S 7S AS KS 9S",
    "8S 9S 7S 3S 2S 3S 5S TS JH JS",
    "7H 9H 2H QS JH 9H KH 8S QH 2H",
    "6H 4S 3H 7H AH 6S QH 4S KH QH",
  ],
);

export const DEALING = laidOut(
  [
    "2H 6H 8S KH AS | KS",
    "TH TS 5H 6S JH | QH JS",
    "AS 2H 2H 3S 9H | TS 9S",
    "|",
    "7H 7S QS KH | 8H 7H",
    "4H 8S QS KS | 5S",
    "8S 2S 4S 4H | 4S 3H",
    "AH 3S 9S KS | AH",
    "6S 9H QH AS | KH QS JH",
    "7H 2S 4S 9S | 7S",
  ],
  [
    "6H 2H 7H 8S 8H AH JS 9S TH JS",
    "3H 3S QH 9H JH 3H QH 4H 5H 6S",
    "AS 4S AH 5S 9H 8H 2S 3S KH 6H",
    "3H 5S 8H 7S 5S TS KS 4H JH TS",
    "6H QS 5H 5H TH 6S 2S JS 7S TH",
  ],
);

export const IN_SUIT = laidOut(
  [
    "JS TS 2H 2H 8H | 7S",
    "TH 7H 8H 3H KH | 6H",
    "4H 6S 4S 5S 4H | 7H",
    "8S 8S 2H 5S JH | KS",
    "TH 2S TS QH | 3S",
    "9S 6H AH KS | 2S",
    "AS 5H 4H 7H | 3H",
    "8H QS TS 3S | JS",
    "3S 7S 4S KH | TH",
    "QS JH 5S KS | JH",
  ],
  [
    "9H AS QH QH 7H AH AS 6H 2S AS",
    "QS 8S 4H 2H 8S 9S TH 2S QH 9H",
    "7S 5H 8H JS 7S KS 3S 6S AH 5H",
    "9H QS 4S KH 3H JH 6S 9S 6H 3H",
    "6S 9H JS 4S 5H 5S AH KH 9S TS",
  ],
);

export const WHICH_CARD = laidOut(
  [
    "8H 8S AH KS KH | 6S",
    "3H QH KS 7H 3H | KS",
    "2H JH TS 4S | 7S",
    "KH | 6S",
    "4S 7S 8S 2S | 3S 2H",
    "5H KS | TH",
    "9H QH 5S AS | QS JH",
    "3S 2S 2H TS | 4S",
    "2S 8H JH KH | TH",
    "TS 6H AH 6S | 6H 5S 4H",
  ],
  [
    "6H JS 7H AS 9S AS 4H QH 8S JS",
    "9H AS 8H QS 9S JS 9S 5S 8S 6S",
    "7H 4H 5H 3H 3S TS 7S 5H 7S 9S",
    "AH 9H JS TH 5S QS 4S QS 2S 3S",
  ],
  "H",
);

export const HIGH_FIRST = laidOut(
  [
    "JH JS 5H 8H KH | 7H",
    "6S 5H 9S 2H QS | KS",
    "TH 8H 3S 8S AS | 8S",
    "2S 5H TH 6H 5S | 3H",
    "KH AS AH KS | 9H",
    "7S 5S 9H 8S | 5S",
    "9S KH AH 2S | TS",
    "8S JH TS AS | AH",
    "QS 2H 3S 6S | 3S",
    "TS KS 7H 4S | KH",
  ],
  [
    "4H TS 2H 3H 4S 8H 9S 4H 7S 7H",
    "QH QH 6H 6H AS 4S 8H 9H 6H 4S",
    "JS 7S QH 7H 3S 5H 7S QS 2S 4H",
    "TH JS JS 2H 3H 6S QH 5S 6S AH",
    "JH 9H KS 9S 2S QS JH TH 3H 4H",
  ],
);

export const EMPTY_COLUMNS = laidOut(
  [
    "8H 8S 8S 9S KH | KS",
    "4H KS 7S QS | 3H 2S",
    "| 4H",
    "QH TH TH KS | 5H",
    "KS 7S 6H 5S | JH TS",
    "3S QS 8H 8S | 2H",
    "3H 6H KH | 9S 8H",
    "AS 5S 5H 8S | KH",
    "QH 9H 9H AH | 4S 3S 2H",
    "QS 7H 7S | JH TH",
  ],
  [
    "6S 2S 6S AH 6H AS 4S QH JS 9S",
    "4S 2S 2H JS 5H 7H JH TS 7H JS",
    "TS 6S 5S 3H 4H 3S QS 9S AS JS",
    "6S 2S TS 7S AS 5S 9H AH 4S 3S",
  ],
  "H",
);

export const TIDYING = laidOut(
  [
    "QS 5S JH KS | 8H 7S",
    "2H JS AS 5H | 8S",
    "JS TH 4S QH | 2S",
    "8H KH 3H JH | 8S 7H",
    "JS 5H JS TH | 4H",
    "7S 5H KS 6H | QS JH",
    "TH AS JH 6H | QH",
    "9H 7S 9S QS | 3H 2H",
    "3H 2S 2S 8S | 5S 4S",
    "4H KH 5S | 2S",
  ],
  [
    "TS QH 6S 3S AH 8H QS TH 4H KS",
    "9S AH AS 7H 8S 2H AS AH KS TS",
    "9S 3S 6H KH 2H 7S 4H 6H 5H KH",
    "9H TS 7H QH 6S 5S 6S 9S 9H 3H",
    "6S 4S 7H TS AH 9H 3S 3S 8H 4S",
  ],
);

/** Deal 16, after the expert's first 143 moves. */
export const LATE_GAME = laidOut(
  [
    "| KH QS JS TS 9S 8S 7H 6H 5H 4S 3S",
    "| JH TH",
    "9S | AH",
    "|",
    "9H 8H 6S | 7S KS QS JS",
    "| 7H 6H 5H 4H 3H 2H AH",
    "AS TS | 4S 3S 2S AS",
    "| 3H",
    "9H 2S | 5S JH",
    "| 8S 7S",
  ],
  ["TH 5S 8H KH QH 4H 6S 2H QH KS"],
  "SHHS",
);

/** How the expert won from there, without seeing a hidden card. */
export const EXPERTS_WIN = words(`
  8-3x1 6-8x4 6-4x1 D 8-3x1 1-6x1 1-3x2 3-1x4 0-3x1 0-6x2 0-2x3 0-9x5 4-0x1 7-5x2 4-7x4 6-4x4
  3-0x2 8-4x2 9-7x2 5-2x3 4-7x7 8-4x3 8-4x1 8-0x1 2-0x7 2-0x1 9-0x4 2-0x1 6-4x1 9-0x2 4-0x6
  5-4x7 4-0x8 0-4x8 4-1x9
`);
