// The view is a function of the address, so that a link, a reload, Back and Forward all show the same.

const ROWS_AT_A_TIME = 50;
const FILTERS = ["search", "file", "show", "change"];
const NO_ARTICLE = { of: "", in: "", article: "", at: "" };
const NO_FILTERS = Object.fromEntries(FILTERS.map((name) => [name, ""]));

const address = () => new URLSearchParams(location.hash.slice(1));
const rows = new Map(); // the listed questions' elements, in order
let matching = [];
let shown = { filters: null, article: "", hash: null };
let isTyping = false;

function go(changes, { replace = false } = {}) {
  const state = address();
  for (const [name, values] of Object.entries(changes)) {
    state.delete(name);
    for (const value of [values].flat()) if (value) state.append(name, value);
  }
  isTyping = false;
  if (state.toString() === address().toString()) return;
  history[replace ? "replaceState" : "pushState"](null, "", `#${state}`);
  render();
}

const filterBy = (filters, options) => go({ ...filters, open: [], rows: "", ...NO_ARTICLE }, options);

function toggle(question) {
  const others = address()
    .getAll("open")
    .filter((key) => key !== question.key);
  // A link may have lengthened the list to reach this question. It stays as long when the question closes.
  const listed = rows.size > ROWS_AT_A_TIME ? String(rows.size) : "";
  go({ open: rows.get(question).open ? others : [...others, question.key], rows: listed });
  summaryOf(question).focus({ preventScroll: true });
}

const summaryOf = (question) => rows.get(question)?.firstElementChild;

const chosenSides = ({ sides }) => sides.filter((side) => ["", files[side.file].name].includes(byId("file").value));
const weakestOf = (question) => Math.min(...chosenSides(question).map(({ weakest }) => weakest ?? 1));

// The bars of the causes count answers, and the list has questions.
function missesText(tag) {
  const sides = matching.flatMap(chosenSides).filter(({ misses }) => misses[tag]);
  const parts = files.map(({ name }, position) => {
    const counts = sides.filter(({ file }) => file === position).map(({ misses }) => misses[tag]);
    const answers = counts.reduce((sum, count) => sum + count, 0);
    const text = `${counted(answers, "answer")} in ${counted(counts.length, "question")}`;
    return answers && (files.length > 1 ? `${name}: ${text}` : text);
  });
  return parts.filter(Boolean).join("; ");
}

function applyFilters(state) {
  for (const name of FILTERS) {
    const control = byId(name);
    if (control.value !== (state.get(name) ?? "")) control.value = state.get(name) ?? "";
    if (control.selectedIndex < 0) control.value = ""; // a link to another report's filter
  }
  const [query, , ...tags] = FILTERS.map((name) => byId(name).value);
  const [show] = tags;
  const candidates = questions.filter((question) => {
    const chosen = chosenSides(question);
    return chosen.length && tags.every((tag) => !tag || chosen.some((side) => side.tags.includes(tag)));
  });
  matching = search(candidates, query);
  if (show === "unsupported") matching.sort((one, other) => weakestOf(one) - weakestOf(other));
  byId("count").textContent =
    (show.startsWith("cause:") && missesText(show)) || `${figure(matching.length)} of ${figure(questions.length)}`;
  byId("legend").textContent = matching.length ? legend() : "No question fits the search and the filters.";
  rows.clear();
  byId("list").replaceChildren();
}

function legend() {
  if (!questions.some(({ sides }) => sides.some((side) => side.answers))) return "";
  return (
    "“1 of 2” counts the answers found. Support, from 0 to 1, estimates whether a passage answers the question; " +
    `under ${supported}, the match may be a coincidence.`
  );
}

function whyUnlisted(key) {
  if (!questionsByKey.has(key)) return `This report has no question with the id “${key}”.`;
  return !rows.has(questionsByKey.get(key)) && `The search or a filter hides the question “${key}”.`;
}

function renderRows(state) {
  const open = new Set(state.getAll("open").map((key) => questionsByKey.get(key)));
  const lastOpen = open.size ? matching.findLastIndex((question) => open.has(question)) : -1;
  const wanted = Math.max(Number(state.get("rows")) || 0, ROWS_AT_A_TIME, lastOpen + 1);
  for (const question of [...rows.keys()].slice(wanted)) {
    rows.get(question).remove();
    rows.delete(question);
  }
  for (const question of matching.slice(rows.size, wanted)) {
    const support = byId("show").value === "unsupported" && supportView(weakestOf(question));
    rows.set(question, byId("list").appendChild(rowView(question, support)));
  }
  byId("unlisted").textContent = state.getAll("open").map(whyUnlisted).filter(Boolean).join(" ");
  byId("more").hidden = rows.size >= matching.length;
  const toggled = [...rows].filter(([question, row]) => row.open !== open.has(question));
  for (const [question, row] of toggled) {
    if (row.childElementCount === 1) row.append(openedView(question));
    row.open = open.has(question);
  }
  return toggled.map(([question]) => question);
}

function renderArticle(state) {
  const side = questionsByKey.get(state.get("of"))?.sides.find(({ file }) => files[file].name === state.get("in"));
  const article = side && detailsOf(side).articles[Number(state.get("article")) - 1];
  if (article && articleLine(article.number)) showArticle(article, files[side.file], Number(state.get("at")));
  else byId("reader").close();
}

// Returns the questions that opened or closed.
function render() {
  const state = address();
  const part = (names) => JSON.stringify(names.map((name) => state.get(name)));
  const next = { filters: part(FILTERS), article: part(Object.keys(NO_ARTICLE)), hash: location.hash };
  if (next.filters !== shown.filters) applyFilters(state);
  const toggled = renderRows(state);
  if (next.article !== shown.article) renderArticle(state);
  shown = next;
  return toggled;
}

const isUnlisted = () => byId("unlisted").textContent !== "";

function focusList() {
  byId("questions").scrollIntoView();
  (summaryOf(matching[0]) ?? byId("questions-heading")).focus({ preventScroll: true });
}

// After a link, a reload, Back or Forward, the focus goes to what the step changed.
function followAddress() {
  if (location.hash === shown.hash) return;
  const isFirst = shown.hash === null;
  isTyping = false;
  const toggled = render();
  if (byId("reader").open) return;
  const last = questionsByKey.get(address().getAll("open").at(-1));
  const changed = toggled.includes(last) ? last : toggled.at(-1);
  if (changed) {
    summaryOf(changed).focus({ preventScroll: true });
    rows.get(changed).scrollIntoView({ block: isFirst ? "start" : "nearest" });
  } else if (isFirst ? location.hash.length > 1 : document.activeElement === document.body || isUnlisted()) {
    if (isFirst || isUnlisted()) byId("questions").scrollIntoView();
    byId("questions-heading").focus({ preventScroll: true });
  }
}

// Typing is one step in the history, however many keys it takes.
byId("search").addEventListener("input", () => {
  filterBy({ search: byId("search").value }, { replace: isTyping });
  isTyping = true;
});
byId("search").addEventListener("change", () => (isTyping = false));
for (const name of FILTERS.slice(1))
  byId(name).addEventListener("change", () => filterBy({ [name]: byId(name).value }));

for (const chooser of document.querySelectorAll("[data-cause], [data-change]")) {
  const { cause, change = "", file = "" } = chooser.dataset;
  chooser.addEventListener("click", () => {
    filterBy({ ...NO_FILTERS, file, change, show: cause ? `cause:${cause}` : "" });
    focusList();
  });
}

byId("more").addEventListener("click", () => {
  const first = matching[rows.size];
  go({ rows: String(rows.size + ROWS_AT_A_TIME) });
  summaryOf(first).focus();
});
byId("skip").addEventListener("click", () => {
  byId("questions").scrollIntoView();
  byId("search").focus({ preventScroll: true });
});

byId("close").addEventListener("click", () => go(NO_ARTICLE));
byId("reader").addEventListener("click", ({ target }) => target === byId("reader") && go(NO_ARTICLE)); // the backdrop
// Back in WebKit skips a step that was not made during the user's own action, and the close event comes later.
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !byId("reader").open) return;
  event.preventDefault();
  go(NO_ARTICLE);
});
byId("reader").addEventListener("close", () => {
  if (byId("reader").open) return;
  go(NO_ARTICLE); // if the browser closed it, the address still names the article
  // The browser gives the focus back to the button that opened the article, but a link has none.
  if (!byId("list").contains(document.activeElement)) byId("list").querySelector("[open] summary")?.focus();
});

addEventListener("popstate", followAddress);
addEventListener("hashchange", followAddress);
followAddress();
