// Addresses are relative, so that a proxy may add a path prefix.

const timeout = 35_000; // the server gives up after 30 seconds

// A hotel's bigint may have more digits than a JavaScript number holds.
const keepDigits = (_, value, context) => (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER ? context?.source ?? value : value);

async function call(url, options) {
  const response = await fetch(url, { signal: AbortSignal.timeout(timeout), ...options }).catch(() => {
    throw new Error("hotelsync does not answer");
  });
  if (response.status === 401) location.reload(); // the server leads to signing in, and back here
  const reply = await response.text().then((text) => JSON.parse(text, keepDigits)).catch(() => null);
  if (response.ok && reply) return reply;
  throw Object.assign(new Error(reply?.error ?? `the server answered ${response.status}`), { status: response.status, runID: reply?.run_id });
}

// base leads from the first page to a supplier's, or back.
export const get = (path, query = {}, base = "") => call(`${base}api/${path}?${new URLSearchParams(query)}`);

// find resolves to null if there is no such thing.
export const find = (path) => get(path).catch((error) => (error.status === 404 ? null : Promise.reject(error)));

export const post = (path, body = {}, base = "") =>
  call(`${base}api/${path}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
