// Who is marking in this window, and the requests that they make.
import { $, address } from "./page.js";

export const given = JSON.parse($("given").textContent);
export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const session = {
  assignment: given.assignment,
  selected: given.selected,
  queue: address.searchParams.get("queue") ?? "question",
  question: address.searchParams.get("q"),
  of: address.searchParams.get("of"), // the handle of the student, in a queue of one's questions
  names: address.searchParams.has("names"),
  // A new window starts with the last name that was typed, and from then on keeps its own.
  marker: given.account || sessionStorage.getItem("marker") || localStorage.getItem("marker"),
  tab: randomId(),
};

// A problem that is `passing` may go away by itself, so the request is worth repeating.
export async function ask(action, body = {}, options = {}) {
  let response;
  try {
    response = await fetch(`${given.base}/api/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-XSRFToken": given.xsrf },
      body: JSON.stringify({ ...session, ...body }),
      ...options,
    });
  } catch {
    throw { error: "The desk's server does not answer. Is it still running?", passing: true };
  }
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  if (reply?.error || reply?.conflict) throw reply;
  if (response.status === 403) {
    throw { error: "You are not logged in, or may not mark. Open the desk's address again." };
  }
  throw { error: `The server failed (${response.status}). Its terminal says why.`, passing: true };
}

function askName() {
  $("name").value = session.marker ?? "";
  $("naming").showModal();
}

// Resolves once the marker has a name.
export function signIn() {
  $("marker").addEventListener("click", askName);
  $("naming").addEventListener("submit", () => {
    session.marker = $("name").value.trim();
    localStorage.setItem("marker", session.marker);
  });
  return new Promise((resolve) => {
    function requireName() {
      if (!session.marker) return askName();
      sessionStorage.setItem("marker", session.marker);
      $("marker").textContent = session.marker;
      resolve();
    }
    $("naming").addEventListener("close", requireName);
    requireName();
  });
}
