// The marking page: what each key and button does.
import * as editor from "./editor.js";
import { $, address, say } from "./page.js";
import * as panel from "./panel.js";
import { toggleQuestion, turnPicture, zoomBy } from "./reading.js";
import { desk, dropUnsent, isSaved, onScreen, retry } from "./saving.js";
import { ask, given, session, signIn } from "./session.js";
import * as travel from "./travel.js";

const { whenSaved } = travel;
const onAnswer = (work) => () => desk.view && whenSaved(work);

const actions = {
  next() {
    panel.enterScore();
    whenSaved(travel.forward);
  },
  back: () => whenSaved(travel.backward),
  again: () => whenSaved(travel.startOver),
  undo: () => whenSaved(travel.undo),
  publish: () => !desk.view && $("publish") && whenSaved(travel.publish),

  zero: () => panel.setMark(desk.view?.rubric.zero),
  full: () => panel.setMark(desk.view?.rubric.full),
  clear: () => panel.setMark(""),
  keep() {
    if (!desk.view?.mark.recheck || !isSaved()) return;
    panel.setMark(desk.view.mark.given);
    whenSaved(travel.refresh);
  },
  score: () => $("typed").select(),
  comment: () => $("comment").focus(),
  reuse(button) {
    panel.reuseComment(button.textContent);
    $("answer").focus();
  },
  share: onAnswer(async () => desk.view.twins && travel.show(await ask("share", onScreen()))),
  retry() {
    $("answer").focus();
    retry();
  },
  discard() {
    const outdated = desk.refusal?.conflict && !desk.refusal.mark;
    const comment = $("comment").value;
    panel.abandonTyping();
    dropUnsent();
    whenSaved(async () => {
      const stored = desk.view?.mark.comment;
      await travel.refresh();
      if (outdated && comment !== stored) panel.typeComment(comment); // it was not at fault
    });
  },

  add: onAnswer(() => editor.openEditor({ adding: true })),
  edit: onAnswer(() => editor.openEditor({ adding: false })),
  addRow: editor.addRow,
  removeRow: editor.removeRow,
  publishAll: editor.publishAll,
  discardDraft: editor.discardDraft,
  closeEditor: () => $("editing").close(),

  fold: toggleQuestion,
  zoomIn: () => zoomBy(1),
  zoomOut: () => zoomBy(-1),
  turn: turnPicture,
  notebook: onAnswer(async () => {
    $("notebook").innerHTML = (await ask("notebook", onScreen())).notebook;
    $("reading").showModal();
    $("asked-here")?.scrollIntoView({ block: "center" });
  }),
  names: onAnswer(() => {
    session.names = !session.names;
    return travel.refresh();
  }),
  review: () =>
    whenSaved(() => {
      const q = desk.view?.question ?? session.question;
      const query = new URLSearchParams({ a: given.assignment, q, ...given.selected });
      if (q) location.assign(`${given.base}/review?${query}`);
    }),
  regrade: onAnswer(async () => {
    say("Regrading…");
    await travel.refresh((await ask("regrade", onScreen())).said);
  }),
  help: () => $("helping").showModal(),
};

// The arrows, the space bar and the page keys are not here: they only scroll.
const KEYS = {
  enter: "next",
  b: "back",
  u: "undo",
  p: "publish",
  0: "zero",
  f: "full",
  x: "clear",
  k: "keep",
  s: "score",
  c: "comment",
  i: "share",
  a: "add",
  e: "edit",
  q: "fold",
  z: "zoomIn",
  "shift+z": "zoomOut",
  t: "turn",
  o: "notebook",
  n: "names",
  r: "review",
  g: "regrade",
  "?": "help",
};

// Each of the next three returns whether it used the key.
function keyInScore({ key, repeat }) {
  if (key === "Tab") panel.enterScore();
  if (key === "Enter" && !repeat) actions.next();
  if (key === "Escape") {
    panel.dropScore();
    $("answer").focus();
    if (desk.refusal) actions.discard();
  }
  return key === "Enter" || key === "Escape";
}

function keyInComment({ key, target, ctrlKey, metaKey, repeat }) {
  const offered = target.closest("#offered");
  const atEnd = target === $("comment") && target.selectionStart === target.value.length;
  if (key === "Escape") $("answer").focus();
  else if (key === "Enter" && (ctrlKey || metaKey)) repeat || actions.next();
  else if (key === "ArrowDown" && offered) target.nextElementSibling?.focus();
  else if (key === "ArrowUp" && offered) (target.previousElementSibling ?? $("comment")).focus();
  else if (key === "ArrowDown" && atEnd) $("offered").firstElementChild?.focus();
  else return false;
  return true;
}

function keyWhileMarking(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  // The top row of some keyboards gives digits only with Shift.
  const digit = event.key !== "?" && event.code.match(/^Digit(\d)$/)?.[1];
  const key = digit || event.key.toLowerCase();
  if (key === "enter" && event.target.matches("button, a, summary")) return false;
  let act = actions[(event.shiftKey && KEYS[`shift+${key}`]) || KEYS[key]];
  if (/^[1-9]$/.test(key)) act = () => panel.toggleItem(Number(key));
  if (key === "escape" && $("discard").offsetParent) act = actions.discard;
  if (act && !event.repeat) act();
  return Boolean(act);
}

document.addEventListener("keydown", (event) => {
  if ($("reading").open && event.key.toLowerCase() === "o") return $("reading").close();
  if (document.querySelector("dialog[open]") || event.isComposing) return;
  let handle = keyWhileMarking;
  if (event.target === $("typed")) handle = keyInScore;
  if ($("commenting").contains(event.target)) handle = keyInComment;
  if (handle(event)) event.preventDefault();
});
document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-do]");
  if (!button) return;
  actions[button.dataset.do](button);
  // After a click, Enter must go on and not press the button again.
  if (event.detail && document.activeElement === button && !button.closest("dialog")) {
    $("answer").focus();
  }
});
// Leaving a comment saves it, which is not what this button is for.
$("discard").addEventListener("mousedown", (event) => event.preventDefault());
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => desk.view && $("answer").focus());
}
addEventListener("beforeunload", (event) => {
  if (!isSaved() || panel.hasUnenteredText()) event.preventDefault();
});

await signIn();
const first = address.searchParams.get("at");
whenSaved(() => (first ? travel.open(first) : travel.forward()));
