// Twenty questions: the visitor thinks of a row of a table, and askwell asks.
import { bar, bits, element, logLine, partsOf, percent, setOptions } from "./dom.js";
import { post, refresher, upload } from "./server.js";

const WORDS = new Map([[true, "yes"], [false, "no"], [null, "don’t know"]]);

export async function twenty(root) {
  const ui = partsOf(root);
  let table, file;
  let answers = [];

  const complain = (message) => (ui.problem.textContent = message);
  const request = () => post(`tables/${table}`, { answers, noise: Number(ui.noise.value) });
  const refresh = refresher(ui.question, request, show, (message) => {
    answers = answers.slice(0, ui.history.children.length);
    complain(message);
  });

  function show({ question, verdict, leaders, history }) {
    complain("");
    ui.count.textContent = question
      ? `Question ${history.length + 1}, worth ${bits(question)}`
      : `After ${history.length} question${history.length === 1 ? "" : "s"}`;
    ui.question.textContent = question?.english ?? verdict;
    ui.yes.disabled = ui.no.disabled = ui.unsure.disabled = !question;
    ui.undo.disabled = ui.again.disabled = !history.length;
    ui.leaders.replaceChildren(...leaders.map(({ answer, chance }) => bar(answer, chance, percent(chance))));
    ui.history.replaceChildren(...history.map((said) => logLine(said.english, WORDS.get(said.answer), bits(said))).reverse());
  }

  function replay(changed) {
    answers = changed;
    return refresh();
  }

  // An answer is to the question on show, so none is taken while the next is on its way.
  const answer = (said) => () => ui.question.ariaBusy || replay([...answers, said]);

  function open(found) {
    table = found.table;
    ui.name.textContent = found.name;
    const part = found.first_rows.length < found.rows ? `; the first ${found.first_rows.length} are shown` : "";
    ui.summary.textContent = [`Think of one of its ${found.rows.toLocaleString("en")} rows${part}.`, ...found.notes].join(" ");
    const header = (scope, name) => element("th", { scope }, name);
    const line = ([label, ...cells]) => element("tr", {}, header("row", label), ...cells.map((cell) => element("td", {}, cell)));
    const names = element("tr", {}, element("td"), ...found.columns.map((name) => header("col", name)));
    ui.rows.replaceChildren(names, ...found.first_rows.map(line));
    return replay([]);
  }

  async function load(chosen) {
    const options = Object.entries(chosen === file ? { about: ui.about.value, weight: ui.weight.value } : {});
    const found = await upload("tables", [["name", chosen.name], ...options.filter(([, column]) => column)], chosen);
    if (chosen !== file) {
      const columns = found.columns.map((name) => [name, name]);
      setOptions(ui.about, [["", "which row"], ...columns], "");
      setOptions(ui.weight, [["", "all alike"], ...columns], "");
      ui.about.parentNode.hidden = ui.weight.parentNode.hidden = false;
      file = chosen;
    }
    await open(found);
  }

  const loading = (chosen) => chosen && load(chosen).catch((error) => complain(error.message));
  ui.file.onchange = () => loading(ui.file.files[0]);
  ui.about.onchange = ui.weight.onchange = () => loading(file);
  ui.yes.onclick = answer(true);
  ui.no.onclick = answer(false);
  ui.unsure.onclick = answer(null);
  ui.undo.onclick = () => replay(answers.slice(0, -1));
  ui.again.onclick = ui.noise.onchange = () => replay([]);
  addEventListener("keydown", (event) => {
    if (root.hidden || event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
    root.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
  });

  await open(await post("tables/first"));
}
