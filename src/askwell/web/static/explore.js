// Paint a board, see what is worth asking on it, and give answers.
import { HIDDEN, WATER, chanceOf, grid, kindsOf, notesOf, swatch } from "./board.js";
import { bar, bits, element, gameOptions, partsOf, percent, setOptions, span } from "./dom.js";
import { get, post, refresher, upload } from "./server.js";

export async function explore(root, { games, first }) {
  const ui = partsOf(root);
  let rules, kinds, examples, draw, tiles, belief, stroke;
  let given = [];
  let question = "";

  const known = () => ({
    rules,
    tiles,
    lengths: ui.lengths.value,
    sunk: ui.sunk.value,
    prior: ui.prior.value,
    noise: Number(ui.noise.value),
    given: given.map(({ program, answer }) => [program, answer]),
  });

  const refreshBelief = refresher(ui.belief, () => post("belief", known()), showBelief, (why) => showBelief(null, why));
  const refreshSuggestions = refresher(
    ui.suggestions,
    () => belief && post("suggestions", { known: known(), informative: +ui.informative.value, yes_no: ui.yes_no.checked }),
    showSuggestions,
    (why) => showSuggestions(null, why),
  );
  const refreshScore = refresher(
    ui.answers,
    () => (belief && question ? post("score", { known: known(), question }) : null),
    showScore,
    (why) => showScore(null, why),
  );

  function changed() {
    drawBoard();
    ui.given.replaceChildren(...given.map(givenLine));
    ui.notes.textContent = notesOf(known()).join("; ");
    ui.suggestions.ariaBusy = "true";
    refreshBelief();
  }

  function drawBoard() {
    draw(tiles, { chance: belief && chanceOf(belief.chances, ui.shown.value || null) });
  }

  function showBelief(found, problem = "") {
    belief = found;
    ui.boardProblem.textContent = problem;
    ui.belief.replaceChildren(...(belief ? summary(belief) : []));
    drawBoard();
    refreshScore();
    refreshSuggestions();
  }

  function summary({ worlds, entropy, sampled }) {
    const count = element("b", {}, worlds.toLocaleString("en"));
    if (sampled) return ["Figures are estimates, from a sample of ", count, " worlds"];
    if (worlds === 1) return [count, " world is left, so there is nothing more to learn"];
    return [count, " worlds are possible, with ", element("b", {}, `${entropy.toFixed(2)} bits`), " to learn"];
  }

  function showSuggestions(scores, problem = "") {
    const most = Math.max(1, ...(scores ?? []).map((score) => score.eig));
    const line = (score) => bar(score.english, score.eig / most, bits(score), () => choose(score));
    ui.suggestions.replaceChildren(...(scores ?? []).map(line));
    ui.noSuggestions.textContent = problem || (scores?.length === 0 ? "No question can tell you more." : "");
  }

  async function choose(score) {
    ui.question.value = score.english;
    question = score.program;
    await refreshScore();
    ui.answers.querySelector("button")?.focus();
  }

  function showScore(score, problem = "") {
    ui.questionProblem.textContent = problem;
    ui.reading.replaceChildren();
    ui.answers.replaceChildren();
    if (!score) return;
    ui.reading.append(
      element("p", { className: "reading" }, span("label", score.english), span("worth", bits(score))),
      element("code", {}, score.program),
      element("p", { className: "hint" }, "The chance of each answer. Pick one to give it."),
    );
    const most = Math.max(...score.answers.map(({ chance }) => chance));
    const line = ({ answer, chance }) => bar(answer, chance / most, percent(chance), () => give({ ...score, answer }));
    ui.answers.append(...score.answers.map(line));
  }

  function give(answered) {
    given = [...given, answered];
    ui.question.value = question = "";
    showScore(null);
    ui.question.focus({ preventScroll: true });
    changed();
  }

  function givenLine(answered) {
    const onclick = () => {
      given = given.filter((other) => other !== answered);
      ui.question.focus({ preventScroll: true });
      changed();
    };
    const undo = element("button", { onclick, ariaLabel: `Take back: ${answered.english}` }, "Take back");
    return element("li", {}, span("label", answered.english), element("b", {}, answered.answer), undo);
  }

  function paint(row, column, code) {
    if (tiles[row][column] === code) return;
    tiles[row][column] = code;
    ui.example.value = "";
    changed();
  }

  const painting = {
    press(row, column) {
      const brush = Number(ui.brushes.querySelector(":checked").value);
      paint(row, column, (stroke = tiles[row][column] === brush ? HIDDEN : brush));
    },
    drag: (row, column) => paint(row, column, stroke),
    letter(row, column, key) {
      const typed = key === "Delete" || key === "Backspace" ? "H" : key.toUpperCase();
      const found = [...kinds].find(([, kind]) => kind.symbol === typed);
      if (found) paint(row, column, found[0]);
      return found;
    },
  };

  function brush([code, kind]) {
    const radio = element("input", { type: "radio", name: "brush", value: code, checked: code === WATER });
    return element("label", {}, radio, swatch(kind), kind.name);
  }

  function open(board) {
    tiles = structuredClone(board.tiles);
    ui.lengths.value = board.lengths;
    ui.sunk.value = board.sunk;
    given = [];
    belief = null;
    changed();
  }

  async function setRules(name) {
    const found = await get("examples", { rules: name });
    if (name !== ui.rules.value) return;
    [rules, examples, kinds] = [name, found, kindsOf(games[name])];
    draw = grid(ui.board, games[name], painting);
    setOptions(ui.example, [...examples.map((board, index) => [index, board.name]), ["", "Your own"]], 0);
    ui.example.lastChild.hidden = true;
    setOptions(ui.shown, [["", "any ship"], ...games[name].ships.map((ship, index) => [index, ship.name])], "");
    ui.brushes.replaceChildren(ui.brushes.firstChild, ...[...kinds].map(brush));
    open(examples[0]);
  }

  async function openFile() {
    open(await upload("board", { rules }, ui.file.files[0]).finally(() => (ui.file.value = "")));
    ui.example.value = "";
  }

  function save() {
    const lines = [...tiles.map((line) => line.map((code) => kinds.get(code).symbol).join(",")), ...notesOf(known())];
    element("a", { href: URL.createObjectURL(new Blob([lines.join("\n"), "\n"])), download: "board.txt" }).click();
  }

  const complain = (error) => (ui.boardProblem.textContent = error.message);
  ui.rules.onchange = () => setRules(ui.rules.value).catch(complain);
  ui.file.onchange = () => openFile().catch(complain);
  ui.example.onchange = () => open(examples[ui.example.value]);
  ui.prior.onchange = ui.noise.onchange = ui.lengths.onchange = ui.sunk.onchange = changed;
  ui.informative.oninput = ui.yes_no.onchange = refreshSuggestions;
  ui.shown.onchange = drawBoard;
  ui.save.onclick = save;
  // The server builds its English grammar at the first question, so it gets one while the visitor is still typing.
  const warmUp = () => post("score", { known: known(), question: "Is any ship horizontal?" }).catch(() => {});
  ui.question.addEventListener("focus", warmUp, { once: true });
  ui.question.form.onsubmit = (event) => {
    event.preventDefault();
    question = ui.question.value.trim();
    refreshScore();
  };

  setOptions(ui.rules, gameOptions(games), first);
  await setRules(first);
}
