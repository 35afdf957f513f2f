// A question's row in the list, and what it opens to.

const TITLES_UNFOLDED = 12;
const ROLES = {
  positive: "Positive (taken as evidence)",
  negative: "Negative (holds no answer)",
  unlabelled: "Unlabelled (no answer is known)",
};
const SOURCES = {
  gold: "a gold page of the benchmark",
  clicked: "clicked by an annotator",
  linked: "linked from a disambiguation page",
  seen: "seen in search results",
  retrieved: "retrieved by a run or a search",
  outlink: "linked from a gold or clicked page",
};

const nameView = (number) =>
  element("span", `name ours-${number % 5}`, element("span", "swatch"), element("bdi", "", files[number].name));
const textView = (tag, className, file, ...parts) => directed(element(tag, className, ...parts), file);
const markedView = ([before, span, after]) => [before, span && element("mark", "", span), after];

// A button that opens the whole article, or a link to its revision if the page does not hold it.
function wayToArticle({ question, side, details }, position, label, start) {
  const article = details.articles[position];
  if (!articleLine(article.number)) return wikiLink(article, files[side.file]);
  const target = {
    of: question.key,
    in: files[side.file].name,
    article: String(position + 1),
    at: String(start ?? ""),
  };
  return button("link", label, () => go(target));
}

function supportView(support) {
  const isSupported = support >= supported;
  const shown = (Math.floor(support * 100 + 1e-6) / 100).toFixed(2); // rounded down, so that 0.50 is never too little
  return element(
    "span",
    `support ${isSupported ? "all" : "some"}`,
    `${isSupported ? "Support" : "Weak support"} ${shown}`,
  );
}

function rowOfTableView(cells, file) {
  const pairs = cells.map(([column, ...text]) =>
    element("tr", "", column && element("th", "", column), element("td", "", markedView(text))),
  );
  return textView("table", "row", file, element("tbody", "", pairs));
}

function passageView({ position, start, support, isMarked, section, cells, text }, isFound, view) {
  const file = files[view.side.file];
  const place = [view.details.articles[position].title, section].filter(Boolean).join(" › ");
  return element(
    "blockquote",
    "",
    element(
      "div",
      "source",
      textView("cite", "", file, place),
      isFound && (isMarked ? element("span", "support all", "Marked by the benchmark") : supportView(support)),
      wayToArticle(view, position, "Read in the article", start),
    ),
    cells ? rowOfTableView(cells, file) : textView("p", "", file, markedView(text)),
  );
}

function answerView({ aliases, rewrites = [], cause, causeTitle, contexts = [] }, view) {
  const file = files[view.side.file];
  const [first, ...others] = aliases;
  const spellings = others.flatMap((alias) => [" · ", element("bdi", "", alias)]);
  const remedy = cause !== "unrecorded" && file.remedies[cause];
  return element(
    "div",
    cause ? "answer missed" : "answer",
    textView(
      "p",
      "",
      file,
      element("strong", "", element("bdi", "", first)),
      others.length && element("span", "note", spellings),
    ),
    rewrites.map((rewrite) => textView("p", "note", file, rewrite)),
    cause &&
      element(
        "p",
        "why",
        `Missed: ${causes[cause] ?? cause}`,
        causeTitle && [" (", element("bdi", "", causeTitle), ")"],
        remedy && element("span", "note", remedy),
      ),
    contexts.map((context) => passageView(context, !cause, view)),
  );
}

function answersView(view) {
  const { annotations, best, unmatched } = view.details;
  if (unmatched) {
    const note = "The question has gold pages, so this answer is not looked for as a string.";
    return element(
      "div",
      "",
      element("h3", "", "Answer"),
      element("p", "", unmatched.join(" · ")),
      element("p", "note", note),
    );
  }
  const heading = (position) =>
    `Annotation ${position + 1}${position === best ? ", the best covered, which the statistics count" : ""}`;
  const parts = annotations.flatMap((answers, position) => [
    element("h3", "", annotations.length > 1 ? heading(position) : "Answers"),
    ...answers.map((answer) => answerView(answer, view)),
  ]);
  return parts.length && element("div", "", parts);
}

function articleView(article, position, view) {
  const { title, role, source, score, words, number } = article;
  const { side, question, details } = view;
  const file = files[side.file];
  const came = side.change?.came.includes(title);
  const went = question.sides.some(({ change }) => change?.since === side.file && change.went.includes(title));
  const origin = [ROLES[role] ?? role, SOURCES[source] ?? source].filter(Boolean).join(", ");
  const facts = [counted(words, "word"), typeof score === "number" && `BM25 ${score.toFixed(1)} against the question`];
  const otherTitles = (details.renamed ?? []).filter(([, reached]) => reached === title).map(([given]) => given);
  const name = textView("bdi", "", file, title);
  const change = (came || went) && element("span", `support ${came ? "all" : "none"}`, came ? "came" : "went");
  return element(
    "div",
    "article",
    element("p", "", articleLine(number) ? wayToArticle(view, position, name) : name, change),
    origin && element("p", "note", origin),
    element("p", "note", facts.filter(Boolean).join(" · ")),
    otherTitles.length &&
      element("p", "note", "Reached as ", element("bdi", "", [...new Set(otherTitles)].join(" · "))),
    element("p", "note", wikiLink(article, file)),
  );
}

function skippedView(skipped) {
  const groups = new Map();
  for (const [title, source, reason] of skipped) {
    const label = `${SOURCES[source] ?? source}: ${skipReasons[reason] ?? reason}`;
    if (!groups.has(label)) groups.set(label, { source, titles: [] });
    groups.get(label).titles.push(element("li", "", element("bdi", "", title)));
  }
  return [...groups].map(([label, { source, titles }]) => {
    const list = element("ul", "", titles);
    if (source === "outlink" || (source !== "gold" && titles.length > TITLES_UNFOLDED)) {
      const summary = element("summary", "note", `${counted(titles.length, "title")} ${label}`);
      return element("details", "article skipped", summary, list);
    }
    return element("div", `article skipped ${source}`, element("p", "note sentence", label), list);
  });
}

function sideView(question, side) {
  const details = detailsOf(side);
  const view = { question, side, details };
  const { caveat } = files[side.file];
  const answers = answersView(view);
  if (caveat && side.found) answers.append(element("p", "note", caveat));
  const skipped = details.skipped ?? [];
  const [gold, others] = [true, false].map((isGold) => skipped.filter(([, source]) => (source === "gold") === isGold));
  const sources = element(
    "div",
    "",
    gold.length && [element("h3", "", "Missing gold pages"), ...skippedView(gold)],
    element("h3", "", details.articles.length ? "Articles" : "No articles"),
    details.articles.map((article, position) => articleView(article, position, view)),
    others.length && [element("h3", "", "Skipped titles"), ...skippedView(others)],
  );
  return element(
    "div",
    "side",
    question.sides.length > 1 && element("p", "heading", nameView(side.file), badgeView(side)),
    answers,
    sources,
  );
}

function openedView(question) {
  const reasons = question.sides.flatMap(({ change, file }) =>
    (change?.reasons ?? []).map((reason) => element("li", "", nameView(file), " ", reason)),
  );
  return element(
    "div",
    "opened",
    reasons.length && element("ul", "reasons", reasons),
    element(
      "div",
      question.sides.length > 1 ? "sides several" : "sides",
      question.sides.map((side) => sideView(question, side)),
    ),
  );
}

function badgeView({ found, answers }) {
  return (
    answers && element("span", `badge ${!found ? "none" : found < answers ? "some" : "all"}`, `${found} of ${answers}`)
  );
}

function rowView(question, support) {
  const badges = question.sides.map(badgeView).filter(Boolean);
  const names = files.length > 1 ? question.sides.map(({ file }) => nameView(file)) : [];
  const summary = element(
    "summary",
    "",
    badges.length &&
      element(
        "span",
        "badges",
        badges.flatMap((badge, position) => [position && "→", badge]),
      ),
    textView("span", "text", files[question.sides[0].file], question.text),
    support,
    element("span", "labels", names, element("code", "", question.id)),
  );
  summary.addEventListener("click", (event) => {
    event.preventDefault(); // the address decides what is open
    toggle(question);
  });
  return element("details", "", summary);
}
