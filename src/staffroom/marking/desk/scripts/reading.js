// Make an answer readable: fold the question away, zoom, and turn a picture.
import { $, say } from "./page.js";

const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 3, 4];
let zoom = 1;

function setZoom(factor) {
  const pane = $("answer");
  const scrolled = pane.scrollTop / zoom;
  zoom = factor;
  pane.style.setProperty("--zoom", zoom);
  pane.scrollTop = scrolled * zoom;
  $("zoom").textContent = `${100 * zoom}%`;
}

export function zoomBy(steps) {
  setZoom(ZOOMS[ZOOMS.indexOf(zoom) + steps] ?? zoom);
}

export function resetView() {
  setZoom(1);
  $("answer").scrollTo(0, 0);
}

function setFolded(folded) {
  $("question").hidden = folded;
  $("fold").setAttribute("aria-pressed", folded);
  sessionStorage.setItem("folded", folded);
}

export const toggleQuestion = () => setFolded(!$("question").hidden);

function heightInView(element) {
  const [own, pane] = [element, $("answer")].map((each) => each.getBoundingClientRect());
  return Math.min(own.bottom, pane.bottom) - Math.max(own.top, pane.top);
}

// The picture that is most in view is drawn again, since CSS would turn it without making room.
export function turnPicture() {
  const pictures = [...$("answer").querySelectorAll("img, canvas")];
  const [picture] = pictures.sort((a, b) => heightInView(b) - heightInView(a));
  if (!picture) return say("This answer has no picture to turn.");
  const width = picture.naturalWidth ?? picture.width;
  const height = picture.naturalHeight ?? picture.height;
  if (!width) return say("That picture has not loaded.");
  const turned = Object.assign(document.createElement("canvas"), { width: height, height: width });
  const pen = turned.getContext("2d");
  pen.translate(height, 0);
  pen.rotate(Math.PI / 2);
  pen.drawImage(picture, 0, 0, width, height);
  picture.replaceWith(turned);
  turned.scrollIntoView({ block: "nearest" });
}

setFolded(sessionStorage.getItem("folded") === "true");
