// Addresses are relative, so that a proxy may add a path prefix.

const timeout = 35_000; // the server gives up after 30 seconds

async function call(path, options) {
  const response = await fetch(`api/${path}`, { signal: AbortSignal.timeout(timeout), ...options }).catch(() => {
    throw new Error("hotelsync does not answer");
  });
  if (response.status === 401) location.assign("sign-in");
  const reply = await response.json().catch(() => null);
  if (!response.ok || !reply) throw new Error(reply?.error ?? `the server answered ${response.status}`);
  return reply;
}

export const get = (path, query = {}) => call(`${path}?${new URLSearchParams(query)}`);

export const post = (path, body = {}) =>
  call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
