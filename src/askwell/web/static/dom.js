// Building the page. Strings only ever become text nodes, so nothing that a user wrote can be markup.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const span = (className, ...children) => element("span", { className }, ...children);

// A part's controls by name, and its other places by data-role.
export function partsOf(root) {
  const found = [...root.querySelectorAll("[name], [data-role]")];
  const camel = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(found.map((part) => [camel(part.dataset.role ?? part.name), part]));
}

export function setOptions(select, pairs, chosen) {
  select.replaceChildren(...pairs.map(([value, label]) => new Option(label, value, false, value === chosen)));
}

export const gameOptions = (games) =>
  Object.entries(games).map(([name, { rows, columns }]) => [name, `${name}, ${rows.length}×${columns.length}`]);

// Never rounds what is possible to 0, or what is uncertain to 100.
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance >= 0.995 && chance < 1 - 1e-9 ? ">99%" : `${Math.round(chance * 100)}%`;
}

export const bits = ({ eig, eig_error: error }) =>
  error == null ? `${eig.toFixed(2)} bits` : `≈ ${eig.toFixed(2)} ± ${Math.max(error, 0.01).toFixed(2)} bits`;

// A row of a bar chart, which is a button if there is something to do with it.
export function bar(label, share, figure, onclick) {
  const fill = span("fill");
  fill.style.width = `${100 * share}%`;
  const cells = [span("label", label), span("track", fill), span("figure", figure)];
  return element("li", {}, element(onclick ? "button" : "div", { className: "bar", onclick }, ...cells));
}

export const logLine = (said, answer, aside) =>
  element("li", {}, element("div", {}, span("label", said), element("b", {}, answer), span("figure", aside)));
