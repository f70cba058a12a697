// The controls of the mark. A mark is a list of items, a score as text, or "" for none.
// An item counts as it is pressed, a score when it is entered, and a comment when it is left.
import { $, say, showLocalTimes } from "./page.js";
import { change, desk, isSaved } from "./saving.js";
import { ask } from "./session.js";

const MAX_OFFERED = 6;
const PREVIEW_DELAY_MS = 200;

let shownMark = ""; // ahead of the server's while a save is under way
let commentIsEdited = false;
let previewTimer;

const boxes = () => [...$("items").querySelectorAll("input")];
const typedScore = () => (Array.isArray(shownMark) ? "" : shownMark);
const scoreIsEdited = () => $("typed").value.trim() !== typedScore();
const canType = () => Boolean(desk.view?.markable) && !desk.busy;

export const hasUnenteredText = () => Boolean(desk.view) && (commentIsEdited || scoreIsEdited());

function showMark(mark) {
  shownMark = mark;
  for (const box of boxes()) box.checked = Array.isArray(mark) && mark.includes(box.value);
  $("typed").value = typedScore();
}

function showSaved() {
  const { mark } = desk.view;
  $("standing").innerHTML = mark.standing;
  showLocalTimes();
  if (!scoreIsEdited()) showMark(mark.given);
  if (commentIsEdited) return;
  $("comment").value = mark.comment;
  $("preview").innerHTML = mark.preview;
}

export function showPanel() {
  const { view } = desk;
  commentIsEdited = false;
  $("panel").inert = !view.markable;
  $("items").innerHTML = view.rubric.html;
  $("comment-label").textContent = view.isTest ? "Reason" : "Comment";
  showMark(view.mark.given);
  showSaved();
  offerComments();
}

// After a refusal the controls show what is not stored, so no key may build on them.
function canMark() {
  const { refusal } = desk;
  if (!refusal || refusal.passing || refusal.needsReason) return canType();
  say("Nothing is saved until you settle the message above.", "none");
  return false;
}

export function setMark(mark) {
  if (!canMark()) return;
  showMark(mark);
  change({ mark });
}

// Taking back the last item leaves the answer unmarked. A zero is always given on purpose.
export function toggleItem(number) {
  const box = boxes()[number - 1];
  if (!box || !canMark()) return;
  if (typedScore()) {
    say(`It has the typed score ${typedScore()}. Press X to clear that, then give items.`, "none");
    return;
  }
  const ticked = boxes().filter((each) => each.checked !== (each === box));
  setMark(ticked.length ? ticked.map((each) => each.value) : "");
}

export function enterScore() {
  if (!canType() || !scoreIsEdited()) return;
  showMark($("typed").value.trim());
  change({ mark: shownMark });
}

export function dropScore() {
  if (scoreIsEdited()) say("The score was not entered, so nothing changed.", "some");
  $("typed").value = typedScore();
}

function enterComment() {
  if (!commentIsEdited) return;
  commentIsEdited = false;
  change({ comment: $("comment").value });
}

// Before the answer is left. False while a score is half typed.
export function finishTyping() {
  if (!desk.view) return true;
  enterComment();
  if (!scoreIsEdited()) return true;
  say("Press Enter to store the score, or Esc to drop it.", "none");
  $("typed").focus();
  return false;
}

export function abandonTyping() {
  commentIsEdited = false;
  $("typed").value = typedScore();
}

export function typeComment(text) {
  $("comment").value = text;
  commentEdited();
}

export function reuseComment(text) {
  if (!canType()) return;
  typeComment([...$("comment").value.split("\n").slice(0, -1), text].join("\n"));
  enterComment();
}

function commentEdited() {
  commentIsEdited = true;
  if (isSaved()) say("The comment is saved when you leave it.");
  offerComments();
  clearTimeout(previewTimer);
  previewTimer = setTimeout(async () => {
    const comment = $("comment").value;
    const reply = await ask("preview", { comment }).catch(() => null);
    if (reply && comment === $("comment").value) $("preview").innerHTML = reply.preview;
  }, PREVIEW_DELAY_MS);
}

function offerComments() {
  const typed = $("comment").value;
  const words = typed.split("\n").at(-1).toLowerCase().split(/\s+/);
  const fitting = desk.view.comments.filter(
    (text) => !typed.includes(text) && words.every((word) => text.toLowerCase().includes(word)),
  );
  const buttons = fitting.slice(0, MAX_OFFERED).map((text) => {
    const button = document.createElement("button");
    button.textContent = text;
    button.title = text;
    button.dataset.do = "reuse";
    return button;
  });
  $("offered").replaceChildren(...buttons);
}

document.addEventListener("saved", showSaved);
$("items").addEventListener("click", (event) => {
  const number = boxes().indexOf(event.target) + 1;
  if (!number) return;
  event.target.checked = !event.target.checked; // as it was, so that a click is just its key
  toggleItem(number);
});
$("panel").addEventListener("beforeinput", (event) => canType() || event.preventDefault());
$("comment").addEventListener("input", commentEdited);
$("commenting").addEventListener("focusout", (event) => {
  if (!$("commenting").contains(event.relatedTarget)) enterComment();
});
