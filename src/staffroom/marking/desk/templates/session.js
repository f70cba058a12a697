// The answer in view, and the saving of what is done to it.
const $ = (id) => document.getElementById(id);
const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const query = address.searchParams;
const session = {
  assignment: given.assignment,
  selected: given.selected,
  queue: query.get("queue") ?? "question",
  question: query.get("q"),
  names: query.has("names"),
  marker: given.account || localStorage.getItem("marker"),
  tab: randomId(),
};
let view = null; // the answer as the server last described it
let visit = ""; // what is saved in one visit is undone as one
let unsaved = null; // what was changed and is not yet sent
let saving = null; // the promise of the save that is under way
let refusal = null; // why the last save failed
let busy = false;
let shownQuestion = "";
let shownRubric = "";
const trail = []; // the answers left behind
const ahead = []; // those that Back has left
const skipped = new Set();

async function ask(action, body = {}, options = {}) {
  let response;
  try {
    response = await fetch(`${given.base}/api/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-XSRFToken": given.xsrf },
      body: JSON.stringify({ ...session, place: view?.place, ...body }),
      ...options,
    });
  } catch {
    throw { error: "The desk's server does not answer. Is it still running?", passing: true };
  }
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  if (reply?.error || reply?.conflict) throw reply;
  if (response.status === 403) throw { error: "You are not logged in, or may not mark. Open the desk's address again." };
  throw { error: `The server failed (${response.status}). Its terminal says why.`, passing: true };
}

function say(words, tone = "") {
  $("status").textContent = words;
  $("status").className = tone;
}

function complain(problem, unsent = false) {
  $("trouble").hidden = false;
  $("why").textContent = problem.error ?? problem.message ?? "";
  if (problem.conflict) $("why").innerHTML = problem.conflict;
  if (unsent) $("why").prepend("Not saved. ");
  $("retry").hidden = !unsent || problem.workChanged || problem.needsReason;
  $("retry").textContent = problem.conflict ? "Replace it with mine" : "Try again";
  $("discard").hidden = !unsent && !problem.conflict;
  $("discard").textContent = problem.conflict ? "Show it as it is now" : "Drop my change";
  say(unsent ? "Not saved" : "", "none");
  showLocalTimes();
  if (problem.needsReason && busy) $("comment").focus(); // not in the middle of typing a score
}

const boxes = () => [...$("items").querySelectorAll("input")];
const ticked = () => boxes().filter((box) => box.checked).map((box) => box.value);
function tick(ticks) {
  for (const box of boxes()) box.checked = ticks.includes(box.value);
}

function showState(state) {
  Object.assign(view, state);
  $("standing").innerHTML = state.html.standing;
  $("preview").innerHTML = state.html.preview;
  $("progress").innerHTML = state.progress;
  showLocalTimes();
  if (unsaved) return; // the controls are ahead of the server
  if (shownRubric !== state.rubric.html) $("items").innerHTML = shownRubric = state.rubric.html;
  tick(state.ticks);
  if (document.activeElement !== $("typed")) $("typed").value = state.typed;
  if ($("comment").value.trim() !== state.comment) $("comment").value = state.comment;
}

function show(reply) {
  unsaved = refusal = null;
  $("trouble").hidden = true;
  $("desk").hidden = Boolean(reply.end);
  $("end").hidden = !reply.end;
  say(reply.said ?? "");
  if (reply.place !== view?.place) visit = randomId();
  view = reply.end ? null : reply;
  if (view) query.set("at", view.place);
  else query.delete("at");
  history.replaceState(null, "", address);
  if (!view) {
    $("end").innerHTML = reply.end;
    $("progress").innerHTML = reply.progress ?? "";
    $("end").querySelector(".onward > *").focus();
    return;
  }
  if (shownQuestion !== view.html.question) $("question").innerHTML = shownQuestion = view.html.question;
  $("answer").innerHTML = view.html.answer;
  $("answer").scrollTop = 0;
  $("answer").focus();
  $("panel").inert = !view.markable;
  $("comment-label").textContent = view.isTest ? "Reason" : "Comment";
  $("comment").value = view.comment;
  $("names").setAttribute("aria-pressed", session.names);
  showState(reply);
  offerComments();
}

function offerComments() {
  const typing = $("comment").value.split("\n").at(-1).toLowerCase().split(/\s+/);
  const fitting = view.comments.filter(
    (text) => !$("comment").value.includes(text) && typing.every((word) => text.toLowerCase().includes(word)),
  );
  $("offered").replaceChildren(
    ...fitting.slice(0, 6).map((text) => {
      const button = Object.assign(document.createElement("button"), { textContent: text, title: text });
      button.dataset.do = "reuse";
      return button;
    }),
  );
}

const seen = () => ({ work: view.work, version: view.version, visit });

function change(changes) {
  unsaved = { ...unsaved, ...changes };
  if (!refusal?.conflict) flush();
}

// One save at a time, each with all that changed meanwhile. Resolves to whether all is saved.
function flush() {
  if (!unsaved && !saving) return Promise.resolve(true);
  return (saving ??= sendChanges().finally(() => (saving = null)));
}

async function sendChanges() {
  while (unsaved) {
    const sent = unsaved;
    unsaved = null;
    say("Saving…");
    try {
      showState(await ask("save", { ...seen(), ...sent }));
    } catch (problem) {
      const overtaken = unsaved && !problem.conflict && !problem.passing;
      unsaved = { ...sent, ...unsaved };
      if (overtaken) continue;
      complain((refusal = problem), true);
      return false;
    }
  }
  refusal = null;
  $("trouble").hidden = true;
  say("Saved", "full");
  return true;
}

// Keys do nothing meanwhile, so that none lands on an answer that has not been seen.
async function whenSaved(work) {
  if (busy) return;
  $("desk").ariaBusy = busy = true;
  try {
    if (await flush()) await work();
  } catch (problem) {
    complain(problem);
  } finally {
    $("desk").ariaBusy = busy = false;
  }
}

const open = async (place) => show(await ask("show", { place }));

async function forward() {
  const left = view;
  if (left?.open) skipped.add(left.place);
  else skipped.delete(left?.place);
  if (ahead.length) await open(ahead.pop());
  else show(await ask("next", { skipped: [...skipped] }));
  if (left) trail.push(left.place);
  if (left?.open && session.queue !== "review") say("The last answer was passed over without a mark.", "some");
}

async function backward() {
  const left = view;
  if (trail.length) {
    await open(trail.pop());
    if (left) ahead.push(left.place);
  } else if (session.queue === "review" && left) {
    const reply = await ask("next", { way: -1 });
    if (reply.end) say("This is the first.");
    else show(reply);
  }
}

setInterval(() => refusal?.passing && flush(), 3000);
setInterval(async () => {
  const reply = view && !busy && (await ask("pulse").catch(() => null));
  if (reply && view) $("progress").innerHTML = reply.progress;
}, 20000);
addEventListener("beforeunload", (event) => (unsaved || saving) && event.preventDefault());
addEventListener("pagehide", () => ask("leave", {}, { keepalive: true }).catch(() => {}));
