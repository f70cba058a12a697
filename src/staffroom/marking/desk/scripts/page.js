// What every page of the desk does.
export const $ = (id) => document.getElementById(id);

// The token has been traded for a cookie, and must not stay in the history.
export const address = new URL(location);
address.searchParams.delete("token");
history.replaceState(null, "", address);

export function showLocalTimes() {
  const style = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, style);
  }
}

// `tone` is a class of base.css, such as "full" or "none".
export function say(words, tone = "") {
  $("status").textContent = words;
  $("status").className = tone;
}

showLocalTimes();
