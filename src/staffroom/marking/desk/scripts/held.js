// The list of held work: open one for marking, and go through its questions.
import { say } from "./page.js";
import { ask, given, signIn } from "./session.js";

document.addEventListener("click", async (event) => {
  const handle = event.target.closest("button[data-handle]")?.dataset.handle;
  if (!handle) return;
  say("Opening it…");
  try {
    await ask("by_hand", { place: handle });
    const query = new URLSearchParams({ a: given.assignment, queue: "student", of: handle });
    location.assign(`mark?${query}`);
  } catch (problem) {
    say(problem.error, "none");
  }
});

await signIn();
document.querySelector("button[data-handle]")?.focus({ preventScroll: true });
