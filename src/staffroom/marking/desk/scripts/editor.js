// The rubric's editor. A change that moves scores is shown first, and saved on a second press.
// What is typed stays with the window until it is saved or discarded.
import { $, say } from "./page.js";
import { desk } from "./saving.js";
import { ask, session } from "./session.js";
import { refresh, whenSaved } from "./travel.js";

let basis = ""; // the version of the rubric that the rows were made from
let agreement = "";

const draftKey = () => `rubric ${session.assignment}/${desk.view.question}`;
const fields = (row) => [...row.querySelectorAll("[name]")];

function typedItems() {
  return [...$("rows").children].map((row) => ({
    id: row.dataset.id,
    ...Object.fromEntries(fields(row).map((field) => [field.name, field.value])),
  }));
}

function showShortfall() {
  const points = typedItems().map((item) => Number(item.points.replace(",", ".")));
  const most = Number(points.reduce((sum, each) => (each > 0 ? sum + each : sum), 0).toFixed(6));
  const full = desk.view.rubric.points;
  $("shortfall").hidden = most === 0 || most >= full;
  $("shortfall").textContent =
    `The items fall short: together they earn ${most} of ${full} points.`;
}

function withdrawAgreement() {
  agreement = "";
  $("moves").replaceChildren();
  $("apply").textContent = "Save";
}

function edited() {
  sessionStorage.setItem(draftKey(), JSON.stringify({ basis, items: typedItems() }));
  withdrawAgreement();
  showShortfall();
}

function appendRow(item) {
  const row = $("row").content.firstElementChild.cloneNode(true);
  row.dataset.id = item.id ?? "";
  for (const field of fields(row)) field.value = item[field.name] ?? "";
  $("rows").append(row);
  return row;
}

function fill() {
  const draft = JSON.parse(sessionStorage.getItem(draftKey()));
  basis = draft?.basis ?? desk.view.seen.rubric;
  $("rows").replaceChildren();
  for (const item of (draft ?? desk.view.rubric).items) appendRow(item);
  $("restored").hidden = !draft;
  withdrawAgreement();
  showShortfall();
}

export const addRow = () => fields(appendRow({}))[0].focus();

export async function openEditor({ adding }) {
  await refresh();
  fill();
  $("editing").showModal();
  if (adding || !$("rows").children.length) addRow();
}

export function removeRow(button) {
  button.closest("tr").remove();
  edited();
  $("apply").focus();
}

export function publishAll() {
  for (const [, text, published] of [...$("rows").children].map(fields)) {
    published.value ||= text.value;
  }
  edited();
}

export function discardDraft() {
  sessionStorage.removeItem(draftKey());
  fill();
}

async function save() {
  const reply = await ask("rubric", {
    question: desk.view.question,
    items: typedItems(),
    seen: { rubric: basis },
    agreed: agreement,
  });
  if (reply.agreement) {
    agreement = reply.agreement;
    $("moves").innerHTML = reply.moves;
    $("apply").textContent = "Save and move them";
    return;
  }
  sessionStorage.removeItem(draftKey());
  $("editing").close();
  await whenSaved(() => refresh(reply.said));
}

function showProblem(problem) {
  withdrawAgreement();
  $("moves").textContent = `Not saved. ${problem.error}`;
  if (!problem.conflict) return;
  basis = problem.rubric;
  $("moves").innerHTML = problem.conflict;
  $("apply").textContent = "Replace it with mine";
}

$("editor").addEventListener("input", edited);
$("editor").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input, textarea")) return;
  event.preventDefault();
  if (!event.repeat) $("editor").requestSubmit();
});
$("editor").addEventListener("submit", async (event) => {
  event.preventDefault();
  if ($("editor").ariaBusy === "true") return;
  $("editor").ariaBusy = true;
  await save().catch(showProblem);
  $("editor").ariaBusy = false;
});
$("editing").addEventListener("close", () => {
  if (desk.view && sessionStorage.getItem(draftKey())) {
    say("Your edit of the rubric is not saved. Press E to go on with it.", "some");
  }
});
