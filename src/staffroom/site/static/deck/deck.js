// Whatever an instructor's edits make of a slide, its type shrinks until all of it shows.
const SMALLEST_PIXELS = 12;
// A figure less wide than this, for its height, is larger with its words beside it than beneath.
const WIDTH_OF_TALL = 1.9;

function overflows(box) {
  return box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
}

function fit(box) {
  box.style.fontSize = "";
  let pixels = Number.parseFloat(getComputedStyle(box).fontSize);
  while (overflows(box) && pixels > SMALLEST_PIXELS) {
    pixels -= 1;
    box.style.fontSize = `${pixels}px`;
  }
}

function fitAllIn(root) {
  for (const image of root.querySelectorAll(".kept img")) {
    const isTall = image.naturalWidth < WIDTH_OF_TALL * image.naturalHeight;
    image.closest(".body").classList.toggle("tall", isTall);
  }
  root.querySelectorAll("h2, .body").forEach(fit);
}

for (const event of ["ready", "slidechanged", "fragmentshown", "fragmenthidden"]) {
  window.Reveal.on(event, () => fitAllIn(window.Reveal.getCurrentSlide()));
}
window.addEventListener("load", () => fitAllIn(document));
// As an "application", a deck would be closed to a screen reader's own keys.
window.Reveal.on("ready", () => {
  window.Reveal.getRevealElement().setAttribute("role", "main");
  window.Reveal.getSlidesElement().removeAttribute("role");
});
window.Reveal.on("pdf-ready", () => fitAllIn(document));
