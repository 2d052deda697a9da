"use strict";

// Pressing an entity hides the other entities' marks, and pressing it again shows all.
const buttons = document.querySelectorAll(".verdicts button");
for (const button of buttons) {
  button.addEventListener("click", () => {
    const alone = button.ariaPressed !== "true";
    for (const other of buttons) other.ariaPressed = alone && other === button;
    for (const mark of document.querySelectorAll("[data-entity]")) {
      mark.classList.toggle("off", alone && mark.dataset.entity !== button.value);
    }
  });
}

// Each click loads the page anew, so bring what was clicked back into its pane.
if (matchMedia("(min-width: 1100px)").matches) {
  for (const row of document.querySelectorAll('.rows [aria-current="true"]')) row.scrollIntoView({ block: "nearest" });
}
