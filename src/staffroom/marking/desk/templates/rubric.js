// The rubric's editor. A change that moves scores is shown first, and saved on a second press.
let agreed = null;
let editedVersion = "";

function withdrawAgreement() {
  agreed = null;
  $("moves").replaceChildren();
  $("apply").textContent = "Save";
}

const fields = (row) => [...row.querySelectorAll("[name]")];

function addRow(item = {}) {
  const row = $("row").content.firstElementChild.cloneNode(true);
  row.dataset.id = item.id ?? "";
  for (const field of fields(row)) field.value = item[field.name] ?? "";
  $("rows").append(row);
  if (!item.id) fields(row)[0].focus();
}

async function editRubric(adding) {
  await open(view.place);
  editedVersion = view.rubric.version;
  $("rows").replaceChildren();
  view.rubric.items.forEach((item) => addRow(item));
  withdrawAgreement();
  $("editing").showModal();
  if (adding || !view.rubric.items.length) addRow();
}

function publishAll() {
  for (const [, text, published] of [...$("rows").children].map(fields)) published.value ||= text.value;
}

$("editor").addEventListener("input", withdrawAgreement);
$("editor").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("textarea")) return;
  event.preventDefault();
  if (!event.repeat) $("editor").requestSubmit();
});
$("editor").addEventListener("submit", async (event) => {
  event.preventDefault();
  if ($("editor").ariaBusy === "true") return;
  $("editor").ariaBusy = true;
  const items = [...$("rows").children].map((row) => ({
    id: row.dataset.id,
    ...Object.fromEntries(fields(row).map((field) => [field.name, field.value])),
  }));
  try {
    const reply = await ask("rubric", { question: view.question, items, version: editedVersion, agreed });
    if (reply.done) {
      $("editing").close();
      await whenSaved(() => open(view.place));
      say(`Rubric saved. Scores moved: ${reply.moves}.`, "full");
    } else {
      agreed = reply.moves;
      $("moves").innerHTML = reply.html;
      $("apply").textContent = `Save and move ${reply.moves}`;
    }
  } catch (problem) {
    $("moves").textContent = `Not saved. ${problem.error}`;
  } finally {
    $("editor").ariaBusy = false;
  }
});
