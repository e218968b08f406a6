/** Line icons on a 24-unit grid, drawn in the current text colour. */

const ICONS = {
  new: "M12 5v14M5 12h14",
  undo: "M9 14 4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H10",
  redo: "m15 14 5-5-5-5M20 9H9.5a5.5 5.5 0 0 0 0 11H14",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  finish: "M13 3 5 14h6l-1 7 9-11h-7z",
  pause: "M8 5v14M16 5v14",
  play: "M7 4.5v15L19.5 12z",
  deal: "M4 8h11v13H4zM9 8V3h11v13h-5",
  options:
    "M4 7h8m5 0h3M4 17h3m5 0h8M12 7a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0M7 17a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0",
  resign: "M5 21V4h14l-3 4.5 3 4.5H5",
  end: "M6 6h12v12H6z",
  restart: "M4 4v5h5M4.5 9A8.2 8.2 0 1 1 4 14",
  link: "M10 14a4 4 0 0 0 6 0l3.5-3.5a4.2 4.2 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3.5 3.5a4.2 4.2 0 0 0 6 6l1-1",
  friend:
    "M5.5 7.5a3.5 3.5 0 1 0 7 0 3.5 3.5 0 0 0-7 0M2.5 20a6.5 5.5 0 0 1 13 0M16 4.5a3.5 3.5 0 0 1 0 6M18.5 15a6 6 0 0 1 3 5",
  eye: "M2 12q10-14 20 0-10 14-20 0M9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0",
  zoom: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 0 0-13 0M15.5 15.5 21 21M8 10.5h5M10.5 8v5",
  close: "m6 6 12 12M18 6 6 18",
  first: "M6 5v14M18 5l-7 7 7 7",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.innerHTML = `<path d="${ICONS[name]}"/>`;
  return svg;
}
