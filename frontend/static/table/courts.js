/** The court cards: portraits in a frame, on a card of 100 by 142. Robes take the suit's colour. */

const [GOLD, INK, SKIN, WHITE, BLUSH] = ["#e2ad3f", "#272b3a", "#f7dcc0", "#fffdf7", "#e9a592"];

/**
 * @param {string} d
 * @param {string} [colour] the suit's, if left out
 */
const shape = (d, colour = "currentColor") => `<path fill="${colour}" d="${d}"/>`;

/**
 * @param {string} d
 * @param {string} colour
 * @param {number} width
 */
const line = (d, colour, width) =>
  `<path fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" d="${d}"/>`;

/**
 * A round dot at each of the points.
 * @param {string[]} points
 * @param {string} colour
 * @param {number} size
 */
const dots = (points, colour, size) =>
  line(points.map((at) => `M${at}h.01`).join(""), colour, size);

const FRAME = `<rect class="frame" x="7" y="31" width="86" height="104" rx="5"/>
  <circle cx="50" cy="76" r="35" fill="${GOLD}" opacity=".22"/>`;
const ROBE = shape("M12 135c0-21 9-31 28-36h20c19 5 28 15 28 36z");
const NECK = shape("M44 88h12v13l-6 7-6-7z", "#ecc5a2");
const HEAD =
  shape("M36 61h28v16c0 10-7 17-14 17s-14-7-14-17z", SKIN) +
  dots(["44 73", "56 73"], INK, 2.6) +
  line("M41 69q3-1.5 5.5-.3M59 69q-3-1.5-5.5-.3", INK, 1) +
  line("M50 74l-1.5 6h2.5", "#c9936c", 1);

const KING = [
  ROBE,
  shape("M41 104h18v31H41z", GOLD),
  shape("M38 97 24 105q10 12 12 30h8V104zM62 97l14 8q-10 12-12 30h-8V104z", WHITE),
  line("M33 106v2M38 116v2M40 127v2M67 106v2M62 116v2M60 127v2", INK, 1.8),
  shape("M35 60c-5 9-7 22-4 30 3 4 9 3 11 0h16c2 3 8 4 11 0 3-8 1-21-4-30z", "#a9adb8"),
  HEAD,
  shape("M36 76q2 8 7 7l7-2 7 2q5 1 7-7c3 16-4 28-14 35-10-7-17-19-14-35", "#d3d6dd"),
  shape("M50 81q-6 0-11 7 7 1 11-3 4 4 11 3-5-7-11-7", "#8f94a2"),
  line("M47.5 89.5h5", "#b65c50", 1.4),
  shape("M34 63 29 42l12 9 9-14 9 14 12-9-5 21z", GOLD),
  shape("M33 58h34l-1 6H34z"),
  dots(["29 42", "50 37", "71 42"], "currentColor", 4.5),
  dots(["41 61", "50 61", "59 61"], WHITE, 2.4),
];

const QUEEN = [
  shape(
    "M50 52c-17 0-20 14-20 26 0 10-7 15-5 24l25 8 25-8c2-9-5-14-5-24 0-12-3-26-20-26",
    "#8a4a2b",
  ),
  ROBE,
  shape("M40 99h20l8 3q-4 17-18 22-14-5-18-22z", SKIN),
  NECK,
  line("M31 103q5 17 19 21 14-4 19-21M50 124v9", GOLD, 3.5),
  dots(["41 102", "43 106", "46 109", "54 109", "57 106", "59 102"], WHITE, 3),
  dots(["50 111"], "currentColor", 4.5),
  HEAD,
  shape("M50 60q-5 9-15 12V58h30v14q-10-3-15-12", "#8a4a2b"),
  dots(["41 80", "59 80"], BLUSH, 4.5),
  shape("M45.5 85.5q2.5-2 4.5-.8 2-1.2 4.5.8-4.5 4.5-9 0", "#c0303c"),
  dots(["35 82", "65 82"], GOLD, 3.6),
  shape("M35 60 32 46l8 5 2-9 5 6 3-10 3 10 5-6 2 9 8-5-3 14q-15-5-30 0", GOLD),
  dots(["32 45", "42 41", "50 37", "58 41", "68 45"], "currentColor", 3.2),
  dots(["50 52"], "currentColor", 4),
];

const JACK = [
  ROBE,
  line("M24 112l-3 21M33 108l-2 25M76 112l3 21M67 108l2 25", GOLD, 2.5),
  NECK,
  shape("M42 96l8 10-9 8-8-13zM58 96l-8 10 9 8 8-13z", WHITE),
  dots(["50 114", "50 122", "50 130"], GOLD, 4),
  shape("M34 60c-3 8-5 17-4 24 1 6 9 6 11 2h18c2 4 10 4 11-2 1-7-1-16-4-24z", "#cf9433"),
  HEAD,
  line("M45.5 85.5q4.5 3 9-.5", "#b65c50", 1.5),
  shape("M57 55c2-12 13-19 28-18-3 12-14 20-28 18", WHITE),
  line("M58 55q10-11 24-16", GOLD, 1.2),
  shape("M34 63c-11-3-9-13 5-17 13-4 27-1 30 6q2 6-3 10z"),
  shape("M33 60q17-5 34-1v6q-17-4-34 1z", GOLD),
  dots(["61 60"], WHITE, 4),
];

/** @type {Record<string, string>} */
export const COURTS = {
  K: FRAME + KING.join(""),
  Q: FRAME + QUEEN.join(""),
  J: FRAME + JACK.join(""),
};
