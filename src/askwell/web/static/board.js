// A board as a grid that works by pointer and by keyboard. Every tile says in writing what its colour shows.
import { element, percent } from "./dom.js";

export const HIDDEN = -1;
export const WATER = 0;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -999], End: [0, 999] };

// What each code is called, and how it looks.
export const kindsOf = (game) =>
  new Map([
    [HIDDEN, { name: "Hidden", symbol: "H", face: "", look: "hidden" }],
    [WATER, { name: "Water", symbol: "W", face: "~", look: "water" }],
    ...game.ships.map((ship, index) => [index + 1, { ...ship, face: ship.symbol, look: "ship" }]),
  ]);

export const swatch = (kind) => dress(element("span", { ariaHidden: "true" }), { ...kind, face: kind.symbol });

function dress(tile, kind) {
  tile.className = `tile ${kind.look}`;
  tile.textContent = kind.face;
  tile.style.setProperty("--ship", kind.colour ?? null);
  return tile;
}

// `on` may have press (pointer down, Enter or Space), click, drag and letter; each gets the row and the column.
export function grid(table, game, on) {
  const kinds = kindsOf(game);
  const cells = game.rows.map((_, row) => game.columns.map((_, column) => cell(row, column)));
  const header = (scope, name) => element("th", { scope }, name);
  let dragging = false;

  function cell(row, column) {
    const made = element("td", { role: "gridcell", tabIndex: row || column ? -1 : 0 });
    made.onfocus = () => cells.flat().forEach((other) => (other.tabIndex = other === made ? 0 : -1));
    made.onclick = () => on.click?.(row, column);
    made.onpointerdown = (event) => {
      dragging = event.button === 0;
      if (dragging) on.press?.(row, column);
    };
    made.onpointerenter = (event) => (dragging &&= event.buttons === 1) && on.drag?.(row, column);
    made.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const step = STEPS[event.key];
      if (step) within(within(cells, row + step[0]), column + step[1]).focus();
      else if (event.key === "Enter" || event.key === " ") (on.press ?? on.click)(row, column);
      else if (!on.letter?.(row, column, event.key)) return;
      event.preventDefault();
    };
    return made;
  }

  table.role = "grid";
  table.onpointerup = () => (dragging = false);
  table.style.setProperty("--columns", Math.max(game.columns.length, game.rows.length));
  table.replaceChildren(
    element("tr", {}, element("td", { role: "presentation" }), ...game.columns.map((name) => header("col", name))),
    ...game.rows.map((name, row) => element("tr", {}, header("row", name), ...cells[row])),
  );

  // `chance(row, column)` puts a heat map on the hidden tiles; `truth` shows the ships that were never hit.
  return function draw(tiles, { chance, truth } = {}) {
    const hidden = tiles.flatMap((line, row) => line.map((code, c) => (chance && code === HIDDEN ? chance(row, c) : 0)));
    const hottest = Math.max(...hidden, 0.5);
    tiles.forEach((line, row) =>
      line.forEach((code, column) => {
        const missed = code === HIDDEN && truth?.[row][column] > WATER;
        const kind = kinds.get(missed ? truth[row][column] : code);
        const tile = dress(cells[row][column], kind);
        const heat = chance && code === HIDDEN ? chance(row, column) : null;
        if (heat !== null) tile.textContent = percent(heat);
        tile.classList.toggle("missed", missed);
        tile.style.setProperty("--heat", `${(100 * heat) / hottest}%`);
        const notes = [kind.name, heat !== null && percent(heat), missed && "never hit"].filter(Boolean);
        tile.ariaLabel = `${game.rows[row]}${game.columns[column]}: ${notes.join(", ")}`;
      }),
    );
  };
}

const within = (items, index) => items[Math.min(Math.max(index, 0), items.length - 1)];

// The chance that one ship, or with no index any ship, covers a tile.
export const chanceOf = (chances, ship) => (row, column) =>
  (ship == null ? chances : [chances[ship]]).reduce((sum, map) => sum + map[row][column], 0);

export const notesOf = ({ lengths, sunk }) => [lengths && `lengths: ${lengths}`, sunk && `sunk: ${sunk}`].filter(Boolean);
