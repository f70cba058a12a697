// Send what the marker has entered, one request at a time, and say so when that fails.
import { $, say, showLocalTimes } from "./page.js";
import { ask, randomId } from "./session.js";

export const desk = {
  view: null, // the answer on screen, as the server described it
  visit: "", // what is saved in one visit is undone as one
  busy: false, // another answer is on its way
  refusal: null, // why the last save failed
};
let unsent = null; // a mark, a comment or both
let sending = null; // the promise of the save that is under way

export const isSaved = () => !unsent && !sending;

// What every change names, so that the server can tell whether it was made on an old view.
export const onScreen = () => ({ place: desk.view.place, seen: desk.view.seen, visit: desk.visit });

export function beginVisit() {
  desk.visit = randomId();
}

export function complain(problem) {
  const overrulable = Boolean(problem.conflict && problem.mark);
  $("trouble").hidden = false;
  $("why").textContent = problem.error ?? problem.message ?? "";
  if (problem.conflict) $("why").innerHTML = problem.conflict;
  if (unsent) $("why").prepend("Not saved. ");
  $("retry").hidden = !(unsent && (overrulable || problem.passing));
  $("retry").textContent = overrulable ? "Replace it with mine" : "Try again";
  $("discard").hidden = !unsent && !problem.conflict;
  $("discard-words").textContent = problem.conflict ? "Show it as it is now" : "Drop my change";
  say(unsent ? "Not saved" : "", "none");
  showLocalTimes();
  if (problem.needsReason) $("comment").focus();
}

export function change(changes) {
  unsent = { ...unsent, ...changes };
  if (!desk.refusal?.conflict) flush();
}

// Resolves to whether all is saved.
export function flush() {
  if (isSaved()) return Promise.resolve(true);
  sending ??= send().finally(() => {
    sending = null;
  });
  return sending;
}

async function send() {
  while (unsent) {
    const sent = unsent;
    unsent = null;
    say("Saving…");
    try {
      const reply = await ask("save", { ...onScreen(), ...sent });
      desk.view.mark = reply.mark;
      desk.view.seen.mark = reply.mark.version;
      $("progress").innerHTML = reply.progress;
    } catch (problem) {
      const overtaken = unsent && !problem.conflict && !problem.passing;
      unsent = { ...sent, ...unsent };
      if (overtaken) continue;
      desk.refusal = problem;
      complain(problem);
      return false;
    }
  }
  dropUnsent();
  document.dispatchEvent(new Event("saved"));
  say("Saved", "full");
  return true;
}

export function retry() {
  if (desk.refusal?.conflict) desk.view.seen.mark = desk.refusal.mark;
  flush();
}

// Returns what was dropped.
export function dropUnsent() {
  const dropped = unsent;
  unsent = null;
  desk.refusal = null;
  $("trouble").hidden = true;
  return dropped;
}

setInterval(() => desk.refusal?.passing && flush(), 3000);
