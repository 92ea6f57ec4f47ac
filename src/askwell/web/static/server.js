// Talking to the server. A refusal becomes an Error with the server's own message.

async function call(path, query, options) {
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, options).catch(() => {
    throw new Error("The server does not answer. Is askwell serve still running?");
  });
  const body = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(body.error ?? `The server failed (${response.status}); its terminal says why.`);
  return body;
}

export const get = (path, query = {}) => call(path, query);

export const post = (path, body = {}) =>
  call(path, {}, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

export const upload = (path, query, file) =>
  call(path, query, { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body: file });

// Keeps part of the page up to date with one request at a time, however fast things change: an answer that is
// already out of date is dropped, and asked for again.
export function refresher(busy, request, show, fail) {
  let wanted = 0;
  let running = null;
  async function run() {
    busy.ariaBusy = "true";
    for (let asked = 0; asked !== wanted; ) {
      asked = wanted;
      const [outcome] = await Promise.allSettled([request()]);
      if (asked === wanted) outcome.reason ? fail(outcome.reason.message) : show(outcome.value);
    }
    busy.ariaBusy = running = null;
  }
  return () => {
    wanted += 1;
    return (running ??= run());
  };
}
