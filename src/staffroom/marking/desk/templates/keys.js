// What each key and button does.
const canMark = () => view?.markable && !busy;

function setMark(ticks, typed = "") {
  if (!canMark()) return;
  tick(ticks ?? []);
  $("typed").value = ticks ? "" : typed;
  change({ mark: "new", ticks, typed });
}

// Taking back the last item leaves the answer unmarked. A zero is always given on purpose.
const markAsTicked = () => setMark(ticked().length ? ticked() : null);

const inView = (work) => () => view && whenSaved(work);

const actions = {
  next: () => whenSaved(forward),
  back: () => whenSaved(backward),
  zero: () => setMark(view?.rubric.zero, "0"),
  full: () => setMark(view?.rubric.full, view?.points),
  confirm() {
    if (!canMark() || !view.recheck) return;
    change({ mark: "confirm" });
    whenSaved(() => open(view.place));
  },
  score: () => $("typed").select(),
  comment: () => $("comment").focus(),
  reuse(button) {
    if (!canMark()) return;
    $("comment").value = [...$("comment").value.split("\n").slice(0, -1), button.textContent].join("\n");
    change({ comment: $("comment").value });
    $("answer").focus();
    offerComments();
  },
  share: inView(async () => view.twins && show(await ask("share", seen()))),
  undo: () =>
    whenSaved(async () => {
      const left = view?.place;
      show(await ask("undo"));
      visit = randomId();
      ahead.length = 0;
      if (left !== view.place && trail.at(-1) === view.place) trail.pop();
    }),
  add: inView(() => editRubric(true)),
  edit: inView(() => editRubric(false)),
  addRow: () => addRow(),
  removeRow(button) {
    button.closest("tr").remove();
    withdrawAgreement();
    $("apply").focus();
  },
  publishAll,
  cancel: () => $("editing").close(),
  notebook: inView(async () => {
    $("notebook").innerHTML = (await ask("notebook")).notebook;
    $("reading").showModal();
    $("asked-here")?.scrollIntoView({ block: "center" });
  }),
  names: inView(() => {
    session.names = !session.names;
    return open(view.place);
  }),
  review: () =>
    whenSaved(() => {
      const q = view?.question ?? session.question;
      if (q) location = `${given.base}/review?${new URLSearchParams({ a: given.assignment, q, ...given.selected })}`;
    }),
  regrade: inView(async () => {
    say("Regrading…");
    const { said } = await ask("regrade");
    await open(view.place);
    say(said);
  }),
  again() {
    skipped.clear();
    whenSaved(forward);
  },
  retry() {
    if (refusal?.conflict) view.version = refusal.version;
    $("answer").focus();
    flush();
  },
  discard() {
    unsaved = refusal = null;
    whenSaved(() => open(view.place));
  },
  rename() {
    $("name").value = session.marker ?? "";
    $("naming").showModal();
  },
  help: () => $("helping").showModal(),
};

const KEYS = {
  enter: "next", arrowright: "next", arrowleft: "back", 0: "zero", f: "full", k: "confirm",
  s: "score", c: "comment", i: "share", u: "undo", a: "add", e: "edit", o: "notebook",
  n: "names", r: "review", g: "regrade", "?": "help",
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-do]");
  if (!button) return;
  // After a click, Enter must go on and not press the button again.
  if (event.detail && view && !button.closest("dialog")) $("answer").focus();
  actions[button.dataset.do](button);
});
$("items").addEventListener("click", (event) => canMark() || event.preventDefault());
$("items").addEventListener("change", markAsTicked);
$("typed").addEventListener("input", () => setMark(null, $("typed").value));
$("panel").addEventListener("beforeinput", (event) => canMark() || event.preventDefault());
$("comment").addEventListener("input", () => {
  change({ comment: $("comment").value });
  offerComments();
});
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => view && $("answer").focus());
}

// In a field or among the earlier comments. Returns whether the key was used.
function keyWhileTyping({ key, target, ctrlKey, metaKey }) {
  const offered = target.closest("#offered");
  if (key === "Escape") $("answer").focus();
  else if (key === "Enter" && (ctrlKey || metaKey || target === $("typed"))) actions.next();
  else if (key === "ArrowDown" && offered) target.nextElementSibling?.focus();
  else if (key === "ArrowUp" && offered) (target.previousElementSibling ?? $("comment")).focus();
  else if (key === "ArrowDown" && target === $("comment") && target.selectionStart === target.value.length) {
    $("offered").firstElementChild?.focus();
  } else return false;
  return true;
}

function keyWhileMarking(event) {
  // The top row of some keyboards gives digits only with Shift.
  const key = event.key === "?" ? "?" : (event.code.match(/^Digit(\d)$/)?.[1] ?? event.key.toLowerCase());
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  if (key === "enter" && event.target.matches("button, a, summary")) return false;
  const box = /^[1-9]$/.test(key) && boxes()[key - 1];
  if (event.repeat) return Boolean(box || KEYS[key]);
  if (box && canMark()) {
    box.checked = !box.checked;
    markAsTicked();
  } else if (KEYS[key]) actions[KEYS[key]]();
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  if ($("reading").open && event.key.toLowerCase() === "o") $("reading").close();
  else if (!document.querySelector("dialog[open]") && !event.isComposing) {
    const typing = event.target.matches("textarea, #typed, #offered *");
    if (typing ? keyWhileTyping(event) : keyWhileMarking(event)) event.preventDefault();
  }
});

function start() {
  if (!session.marker) return actions.rename();
  $("marker").textContent = session.marker;
  if (!view) whenSaved(() => (query.has("at") ? open(query.get("at")) : forward()));
}

$("naming").addEventListener("submit", () => localStorage.setItem("marker", (session.marker = $("name").value.trim())));
$("naming").addEventListener("close", start);
start();
