// An event on a TV: kept current, and drawn as large as the screen holds.
import { confetti } from "../../web/static/confetti.js";
import { fitText, holds } from "../../web/static/fit.js";
import "../../web/static/refreshing.js";

const box = /** @type {HTMLElement} */ (document.getElementById("fitted"));
const celebration = confetti();
let fittedFor = "";

function arrange() {
  const crowned = !!box.querySelector(".crowning");
  if (!crowned) celebration.remove();
  else if (!celebration.isConnected) document.body.append(celebration);

  const tables = box.querySelectorAll(".table-cards > li").length;
  // Otherwise the size only shrinks, so that a changing score does not make everything jump.
  const scene = [innerWidth, innerHeight, crowned, tables, box.querySelectorAll("li, .side").length].join();
  if (scene === fittedFor && holds(box)) return;
  fittedFor = scene;
  box.style.setProperty("--columns", String(tables === 3 ? 3 : Math.ceil(Math.sqrt(tables))));
  fitText(
    box,
    Math.min(innerWidth, innerHeight) / 20,
    parseFloat(getComputedStyle(box).getPropertyValue("--small")),
  );
}

arrange();
document.fonts.addEventListener("loadingdone", () => {
  fittedFor = "";
  arrange();
});
for (const kind of ["resize", "refreshed", "storage"]) addEventListener(kind, arrange);
