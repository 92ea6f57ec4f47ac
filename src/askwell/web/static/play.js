// A match: the visitor hunts, and may hand any move to askwell.
import { HIDDEN, chanceOf, grid, kindsOf, notesOf, swatch } from "./board.js";
import { bits, element, gameOptions, logLine, partsOf, setOptions } from "./dom.js";
import { post } from "./server.js";

const PAUSE = 250; // milliseconds between askwell's moves, so that they can be followed
const OR = new Intl.ListFormat("en-GB", { type: "disjunction" });

export async function play(root, { games, first }) {
  const ui = partsOf(root);
  let match, state, draw;
  let watching = null;
  let queue = Promise.resolve();

  // Moves reach the server in the order in which they were made.
  function inTurn(task) {
    const attempt = async () => {
      ui.tally.ariaBusy = "true";
      try {
        await task();
        ui.problem.textContent = "";
      } catch (error) {
        ui.problem.textContent = error.message;
        watch(false);
      }
      ui.tally.ariaBusy = null;
    };
    return (queue = queue.then(attempt));
  }

  async function start() {
    const rules = ui.rules.value;
    watch(false);
    ({ match } = await post("matches", { rules, noise: Number(ui.noise.value) }));
    draw = grid(ui.board, games[rules], { click: (row, column) => inTurn(() => shoot(row, column)) });
    ui.fleet.replaceChildren(...[...kindsOf(games[rules]).values()].filter((kind) => kind.lengths).map(ship));
    ui.log.replaceChildren();
    await move({});
  }

  async function shoot(row, column) {
    if (!state.end && state.board.tiles[row][column] === HIDDEN) await move({ action: [row + 1, column + 1] });
  }

  async function move(request) {
    state = await post(`matches/${match}`, { ...request, hints: ui.hints.checked });
    const { board, belief, end, log } = state;
    draw(board.tiles, { chance: belief && chanceOf(belief.chances), truth: end?.tiles });
    ui.notes.textContent = [...notesOf(board), ...(belief?.sampled ? ["chances are estimates"] : [])].join("; ");
    const figures = { Shots: state.shots, Hits: state.hits, "Shots left": state.shots_left, "Questions left": state.questions_left };
    ui.tally.replaceChildren(...Object.entries(figures).filter(([, figure]) => figure !== null).map(tally));
    ui.end.textContent = end ? `${end.won ? "Every ship is sunk" : "Out of shots"}. F1 is ${end.f1.toFixed(2)}.` : "";
    ui.log.prepend(...log.slice(ui.log.children.length).map(line).reverse());
    ui.question.placeholder = state.yes_no_only ? "Is the red ship horizontal?" : "How long is the red ship?";
    ui.ask.disabled = Boolean(end) || !state.questions_left;
    ui.step.disabled = ui.finish.disabled = Boolean(end);
    if (end) watch(false);
  }

  const ship = (kind) => element("li", {}, swatch(kind), `${kind.name}, ${OR.format(kind.lengths.map(String))} long`);
  const tally = ([name, figure]) => element("div", {}, element("dt", {}, name), element("dd", {}, String(figure)));

  function line(turn) {
    const who = turn.mine ? "" : "askwell: ";
    if (!turn.shot) return logLine(who + turn.english, turn.answer, bits(turn));
    const outcome = turn.sunk ? `sunk, ${turn.sunk} long` : turn.answer === "Water" ? "miss" : "hit";
    return logLine(`${who}Shot at ${turn.shot}`, turn.answer, outcome);
  }

  async function watch(on) {
    const mine = (watching = on ? {} : null);
    ui.finish.textContent = on ? "Stop" : "Let askwell finish";
    while (mine && watching === mine) {
      const pause = new Promise((resume) => setTimeout(resume, matchMedia("(prefers-reduced-motion)").matches ? 0 : PAUSE));
      await Promise.all([pause, inTurn(() => watching === mine && move({ auto: true }))]);
    }
  }

  ui.new.onclick = ui.rules.onchange = ui.noise.onchange = () => inTurn(start);
  ui.hints.onchange = () => inTurn(() => move({}));
  ui.step.onclick = () => inTurn(() => move({ auto: true }));
  ui.finish.onclick = () => watch(!watching);
  ui.question.form.onsubmit = (event) => {
    event.preventDefault();
    const action = ui.question.value.trim();
    if (action) inTurn(() => move({ action }).then(() => (ui.question.value = "")));
  };

  setOptions(ui.rules, gameOptions(games), first);
  await inTurn(start);
}
