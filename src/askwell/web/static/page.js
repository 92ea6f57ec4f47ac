// Shows the part that the address names, and starts each part when it is first shown.
import { explore } from "./explore.js";
import { play } from "./play.js";
import { get } from "./server.js";
import { twenty } from "./twenty.js";

const parts = new Map(Object.entries({ explore, play, twenty }));
const started = new Set();
const offer = get("games");

async function show() {
  const name = parts.has(location.hash.slice(1)) ? location.hash.slice(1) : "explore";
  for (const main of document.querySelectorAll("main")) main.hidden = main.dataset.part !== name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  if (started.has(name)) return;
  started.add(name);
  try {
    await parts.get(name)(document.querySelector(`[data-part=${name}]`), await offer);
  } catch (error) {
    document.getElementById("problem").textContent = error.message;
  }
}

addEventListener("hashchange", show);
show();
