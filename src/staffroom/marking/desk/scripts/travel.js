// Go from one answer to another, and put it on screen.
import { $, address, say } from "./page.js";
import { finishTyping, showPanel } from "./panel.js";
import { resetView } from "./reading.js";
import { beginVisit, complain, desk, dropUnsent, flush } from "./saving.js";
import { ask, session } from "./session.js";

const PULSE_MS = 20000;

const trail = []; // the answers left behind
const ahead = []; // those that Back has left
const skipped = new Set();
let seenAtEnd = null; // the version of the rubric that the last page shows
let undoAgreement = "";

// Keys do nothing meanwhile, so that none lands on an answer that has not been seen.
export async function whenSaved(work) {
  if (desk.busy || !finishTyping()) return;
  setBusy(true);
  try {
    if (await flush()) await work();
  } catch (problem) {
    complain(problem);
  } finally {
    setBusy(false);
  }
}

function setBusy(busy) {
  desk.busy = busy;
  $("desk").ariaBusy = busy;
}

export function show(reply) {
  const left = desk.view;
  dropUnsent();
  undoAgreement = "";
  desk.view = reply.end ? null : reply;
  $("desk").hidden = !desk.view;
  $("end").hidden = Boolean(desk.view);
  $("progress").innerHTML = reply.progress ?? "";
  say(reply.said ?? "");
  if (desk.view) showAnswer(desk.view, left);
  else showEnd(reply);
  history.replaceState(null, "", address);
}

function showAnswer(view, left) {
  address.searchParams.set("at", view.place);
  if (view.asked !== left?.asked) $("question").innerHTML = view.asked;
  if (view.answer !== left?.answer) $("written").innerHTML = view.answer;
  // A PDF stays at its page from one of a student's questions to the next.
  if (view.files !== left?.files) $("files").innerHTML = view.files;
  if (view.place !== left?.place) {
    beginVisit();
    resetView();
  }
  $("names").setAttribute("aria-pressed", session.names);
  showPanel();
  $("answer").focus();
  if (view.question === left?.question && view.seen.rubric !== left.seen.rubric) {
    say("The rubric has changed: read its items again.", "none");
  }
}

function showEnd(reply) {
  address.searchParams.delete("at");
  seenAtEnd = reply.seen;
  $("end").innerHTML = reply.end;
  $("end").querySelector(".onward > *").focus();
}

export const open = async (place) => show(await ask("show", { place }));

export async function refresh(said) {
  if (desk.view) await open(desk.view.place);
  else show(await ask("end", { skipped: [...skipped] }));
  if (said) say(said, "full");
}

export async function forward() {
  const left = desk.view;
  if (left?.mark.open) skipped.add(left.place);
  else skipped.delete(left?.place);
  if (ahead.length) await open(ahead.pop());
  else show(await ask("next", { place: left?.place, skipped: [...skipped] }));
  if (left) trail.push(left.place);
  if (left?.mark.open && session.queue !== "review") {
    say("The last answer was passed over without a mark.", "some");
  }
}

export function startOver() {
  skipped.clear();
  return forward();
}

export async function backward() {
  const left = desk.view;
  if (trail.length) {
    await open(trail.pop());
    if (left) ahead.push(left.place);
  } else if (session.queue === "review" && left) {
    const reply = await ask("next", { place: left.place, way: -1 });
    if (reply.end) say("This is the first.");
    else show(reply);
  }
}

export async function undo() {
  const reply = await ask("undo", { agreed: undoAgreement });
  if (reply.agreement) {
    undoAgreement = reply.agreement;
    say("", "some");
    $("status").innerHTML =
      `Your last act was to edit the rubric, and marks were given since. ${reply.moves} ` +
      "Press U again to undo it.";
    return;
  }
  if (!reply.place) return refresh(reply.said);
  if (reply.place !== desk.view?.place && reply.place === trail.at(-1)) trail.pop();
  ahead.length = 0;
  await open(reply.place);
  beginVisit();
  say(reply.said);
}

export async function publish() {
  await refresh((await ask("publish", { seen: seenAtEnd })).said);
}

setInterval(async () => {
  if (!desk.view || desk.busy) return;
  const reply = await ask("pulse", { place: desk.view.place }).catch(() => null);
  if (reply && desk.view) $("progress").innerHTML = reply.progress;
}, PULSE_MS);
addEventListener("pagehide", () => ask("leave", {}, { keepalive: true }).catch(() => null));
