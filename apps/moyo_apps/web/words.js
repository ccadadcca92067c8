// The page's words come from the same gettext catalogues as the terminal's.

let catalogue = {};
export let language = "en";

/** The language last chosen here, or else the browser's, among those that the server has. */
export async function loadWords(available, fallback) {
  const wishes = [localStorage.language, fallback, ...navigator.languages].filter(Boolean);
  const codes = wishes.flatMap((wish) => [wish.replace("-", "_"), wish.split("-")[0]]);
  language = codes.find((code) => available.includes(code)) ?? "en";
  document.documentElement.lang = language.replace("_", "-");
  catalogue = language === "en" ? {} : await (await fetch(`/api/words/${language}`)).json();
}

export function _(message, fields = {}) {
  return (catalogue[message] || message).replace(
    /\{(\w+)\}/g,
    (whole, name) => fields[name] ?? whole,
  );
}

export const percent = (share) => `${Math.round(100 * share)}%`;
export const signed = (points, decimals = 1) =>
  (points >= 0 ? "+" : "−") + Math.abs(points).toFixed(decimals);
export const milliseconds = (seconds) => `${(1000 * seconds).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
export const count = (number) => number.toLocaleString(document.documentElement.lang);
export const brief = (number) =>
  new Intl.NumberFormat("en", { notation: "compact" }).format(number);

export function when(seconds) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  return new Date(1000 * seconds).toLocaleString(document.documentElement.lang, style);
}
