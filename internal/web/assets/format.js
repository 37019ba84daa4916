const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const rough = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const moments = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

export const count = (n) => whole.format(n);
export const rate = (n) => (n < 10 ? rough : whole).format(n);
export const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
export const percent = (run) => `${Math.floor(run.percent)}%`;
export const moment = (time) => moments.format(new Date(time));
export const secondsBetween = (from, to) => (new Date(to) - new Date(from)) / 1000;

export function duration(seconds) {
  if (seconds < 9.95) return `${Math.max(seconds, 0).toFixed(1)} s`;
  if (seconds < 99.5) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  if (minutes < 48 * 60) return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
  const hours = Math.round(minutes / 60);
  return `${Math.floor(hours / 24)} days${hours % 24 ? ` ${hours % 24} h` : ""}`;
}

export function ago(time, now) {
  const seconds = secondsBetween(time, now);
  return seconds < 100 ? "just now" : `${duration(seconds)} ago`;
}

const kinds = { sync: "Full sync", targeted: "Targeted sync", replay: "Replay", verify: "Verify", remove: "Removal", undo: "Undo", accept: "Accept", after_write: "After-write" };
export const kind = (run) => (run.verify?.repair ? "Repair" : kinds[run.kind]);
export const failureText = ({ table, error }) => (error.includes(table) ? error : `${table}: ${error}`);
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
