const RETURNS_AFTER = 2; // other questions, before a missed one comes back
const EARLIER_EVERY = 3; // questions, one is from an earlier lesson
const STORED = "lowrank-practice-missed";

const byId = (id) => document.getElementById(id);
const topics = JSON.parse(byId("topics").textContent);

// Reading what was typed

const DECIMAL = String.raw`\d+\.?\d*(?:e[+-]?\d+)?|\.\d+`;
const TERM = new RegExp(`^([+-]?)(${DECIMAL})?(?:\\*?√(${DECIMAL}))?$`);

function term(text) {
  const [, sign, factor, root] = TERM.exec(text) ?? [];
  if (!factor && !root) return Number.NaN;
  return Number(`${sign}${factor ?? 1}`) * Math.sqrt(root ?? 1);
}

/** What the text may mean: nothing, one number, or two for such as 1,414. */
function readings(typed) {
  if (/[²³]|\d\s+\d|\d[¼-¾⅐-⅞]/.test(typed)) return [];
  const text = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replace(/[⁄÷]/g, "/")
    .replace(/(sqrt|√)\s*\(([\d.,\s]+)\)/g, "√$2")
    .replace(/sqrt/g, "√")
    .replace(/\s/g, "");
  const spellings = [text.replaceAll(",", ".")];
  if (/^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text)) spellings.push(text.replaceAll(",", ""));
  return spellings
    .map((spelling) => spelling.split("/").map(term))
    .filter((terms) => terms.length <= 2)
    .map(([top, bottom = 1]) => top / bottom)
    .filter(Number.isFinite);
}

function judge(part, typed) {
  if (!typed.trim()) return { state: "", html: "○ Not answered yet." };
  const values = readings(typed);
  if (!values.length) return { state: "", html: "○ Type one number, such as 3/5, 0.6 or sqrt(2)." };
  const near = (target, slack = 1) =>
    values.some((value) => Math.abs(value - target.value) <= slack * target.within);
  if (near(part.answer)) return { state: "right", html: "✓ Right." };
  const slip = part.slips.find((each) => near(each));
  if (slip) {
    const name = element("b", { textContent: `A common slip: ${slip.name}.` });
    return { state: "wrong", html: `✗ ${name.outerHTML} ${slip.hint}` };
  }
  const close = near(part.answer, 10) ? "Close, but not" : "Not";
  return { state: "wrong", html: `✗ ${close} right. Try again, or look at the working.` };
}

// Choosing what to ask

/** The keys of the topics that are to come back. A browser may refuse to store them. */
function storedMisses() {
  try {
    return new Set(JSON.parse(localStorage.getItem(STORED)));
  } catch {
    return new Set();
  }
}

function setMissed(topic, missed) {
  topic.missed = missed;
  const keys = storedMisses();
  keys[missed ? "add" : "delete"](topic.key);
  try {
    localStorage.setItem(STORED, JSON.stringify([...keys]));
  } catch {
    // They still come back while the page is open.
  }
}

let turn = 0;
let current;
const tally = { tried: 0, right: 0 };

function nextTopic() {
  const chosen = topics.find((topic) => topic.key === byId("topic").value);
  if (chosen) return chosen;
  const oldestFirst = [...topics].sort((a, b) => a.asked - b.asked);
  const due = oldestFirst.find((topic) => topic.missed && turn - topic.asked >= RETURNS_AFTER);
  const earlier = (turn + 1) % EARLIER_EVERY === 0;
  return due ?? oldestFirst.find((topic) => topic.earlier === earlier) ?? oldestFirst[0];
}

// The page

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function field(part, index) {
  const name = `part${index}`;
  const options = part.options.map((html, value) =>
    element(
      "label",
      { className: "option" },
      element("input", { type: "radio", name, value }),
      element("span", { innerHTML: `(${String.fromCharCode(97 + value)}) ${html}` }),
    ),
  );
  // Not a number pad: those of phones lack the minus sign or the slash.
  const box = element("input", { type: "text", name, spellcheck: false, autocapitalize: "off" });
  box.setAttribute("aria-labelledby", `${name}-label`);
  return element(
    "fieldset",
    {},
    element("legend", { id: `${name}-label`, innerHTML: part.label }),
    ...(options.length ? options : [box]),
    element("p", { className: "verdict", role: "status" }),
  );
}

function highlight(button) {
  for (const id of ["check", "next"]) byId(id).classList.toggle("main", id === button);
}

function ask(topic) {
  turn += 1;
  topic.asked = turn;
  topic.draw = (topic.draw + 1) % topic.draws.length;
  const draw = topic.draws[topic.draw];
  current = { topic, draw, counted: false };
  byId("title").textContent = topic.title;
  byId("from").textContent = [
    topic.earlier ? `From ${topic.lesson}.` : "",
    topic.missed ? "You missed one like this before." : "",
  ].join(" ");
  byId("prompt").innerHTML = draw.prompt;
  byId("parts").replaceChildren(...draw.parts.map(field));
  byId("working").hidden = true;
  highlight("check");
  showTally();
  if (turn > 1) byId("title").focus();
}

/** Only the first try at a draw counts. */
function count(right) {
  if (current.counted) return;
  current.counted = true;
  tally.tried += 1;
  tally.right += Number(right);
  setMissed(current.topic, !right);
  showTally();
}

function showTally() {
  const missed = topics.filter((topic) => topic.missed).length;
  byId("tally").textContent = [
    tally.tried ? `Right at the first try: ${tally.right} of ${tally.tried}.` : "",
    missed ? `To come back: ${missed}.` : "",
  ].join(" ");
}

function check(event) {
  event.preventDefault();
  const typed = new FormData(event.target);
  const states = current.draw.parts.map((part, index) => {
    const { state, html } = judge(part, typed.get(`part${index}`) ?? "");
    const verdict = byId("parts").children[index].lastChild;
    Object.assign(verdict, { className: `verdict ${state}`, innerHTML: html });
    return state;
  });
  if (states.includes("wrong")) count(false);
  if (states.every((state) => state === "right")) {
    count(true);
    highlight("next");
  }
}

function showWorking() {
  const answers = current.draw.parts.map((part) => part.answer.text).join("; ");
  byId("working").innerHTML = current.draw.working;
  byId("working").append(element("p", {}, element("b", { textContent: `Answer: ${answers}` })));
  byId("working").hidden = false;
  byId("working").scrollIntoView({ block: "nearest" });
  count(false);
}

const misses = storedMisses();
for (const topic of topics) {
  topic.missed = misses.has(topic.key);
  topic.asked = -RETURNS_AFTER - Math.random();
  topic.draw = Math.floor(Math.random() * topic.draws.length);
}
document.querySelector("form").addEventListener("submit", check);
byId("show").addEventListener("click", showWorking);
byId("again").addEventListener("click", () => ask(current.topic));
byId("next").addEventListener("click", () => ask(nextTopic()));
byId("topic").addEventListener("change", () => ask(nextTopic()));
byId("waiting").remove();
byId("practice").hidden = false;
ask(nextTopic());
