// The list of blanks. One key zeroes those that are ticked, and have been on screen to their end.
import { $, say } from "./page.js";
import { ask, randomId, signIn } from "./session.js";

const blanks = [...document.querySelectorAll(".entry")];
const batches = []; // what each key has zeroed, for undoing
let busy = false;

const box = (blank) => blank.querySelector("input");
const hasBeenSeen = (blank) => !blank.querySelector(".edge:not(.seen)");
const ready = () => blanks.filter((b) => box(b).checked && !box(b).disabled && hasBeenSeen(b));

function showCount() {
  $("count").textContent = ready().length;
}

function setZeroed(batch, zeroed) {
  for (const blank of batch) {
    blank.classList.toggle("zeroed", zeroed);
    box(blank).disabled = zeroed;
  }
}

const actions = {
  async zero() {
    const chosen = ready();
    const shown = chosen.map(({ dataset }) => ({ ...dataset, seen: JSON.parse(dataset.seen) }));
    const { zeroed } = await ask("zero_blanks", { shown, visit: randomId() });
    const batch = chosen.filter((blank) => zeroed.includes(blank.dataset.handle));
    if (batch.length) batches.push(batch);
    setZeroed(batch, true);
    const changed = chosen.length - batch.length;
    if (changed)
      say(`Zeroed: ${batch.length}. Changed since, and left: ${changed}. Reload.`, "none");
    else say(`Zeroed: ${batch.length}.`, "full");
  },
  async undo() {
    if (!batches.length) return say("Nothing was zeroed on this page.");
    const reply = await ask("undo");
    if (!reply.said) return say("Your last act was in another window. Undo it there.", "none");
    setZeroed(batches.pop(), false);
    say(reply.said);
  },
};

async function act(name) {
  if (busy) return;
  busy = true;
  await actions[name]().catch((problem) => say(`Not saved. ${problem.error}`, "none"));
  busy = false;
  showCount();
}

await signIn();

const watcher = new IntersectionObserver(
  (sightings) => {
    for (const each of sightings) if (each.isIntersecting) each.target.classList.add("seen");
    showCount();
  },
  { root: $("entries") },
);
for (const edge of document.querySelectorAll(".edge")) watcher.observe(edge);

$("entries").focus();
$("entries").addEventListener("change", showCount);
document.addEventListener("click", (event) => {
  const name = event.target.closest("button[data-do]")?.dataset.do;
  if (name) act(name);
});
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || $("naming").open) return;
  if (event.key === "0" || event.code === "Digit0") act("zero");
  if (event.key.toLowerCase() === "u") act("undo");
});
