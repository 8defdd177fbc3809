"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];

function showCandidate(id) {
  all("[data-candidate]").forEach((part) => (part.hidden = part.dataset.candidate !== id));
  all("[data-column]").forEach((column) => column.classList.toggle("chosen", column.dataset.column === id));
}

function stepCandidate(by) {
  const choices = all("input[name=candidate]");
  return choices[choices.findIndex((choice) => choice.checked) + by];
}

// A key presses the visible control that names it in aria-keyshortcuts, so the page is the one list of keys.
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("select, textarea, input:not([type=radio])");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const control = step
    ? stepCandidate(step)
    : all("[aria-keyshortcuts]").find(
        (each) => each.getAttribute("aria-keyshortcuts") === event.key.toLowerCase() && !each.closest("[hidden]"),
      );
  if (!control) return;
  event.preventDefault();
  control.click();
  if (control.type === "radio") control.focus();
});

document.addEventListener("change", ({ target }) => {
  if (target.name === "candidate") showCandidate(target.value);
});

document.addEventListener("click", ({ target }) => {
  const toggle = target.closest("#originals");
  if (toggle) {
    toggle.setAttribute("aria-pressed", toggle.getAttribute("aria-pressed") === "false");
    all("[data-view]").forEach((view) => (view.hidden = !view.hidden));
  }
  const cell = target.closest(".comparison tbody td");
  if (cell && getSelection().isCollapsed) all("input[name=candidate]")[cell.cellIndex - 2]?.click();
  if (target.dataset.copy) {
    const field = document.getElementById(target.dataset.copy);
    field.select();
    navigator.clipboard.writeText(field.value).then(() => (target.textContent = "Copied"));
  }
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const aborted = detail.xhr.status === 0;
  if (!aborted) document.getElementById("trouble").hidden = detail.xhr.status < 400;
});
document.addEventListener("htmx:sendError", () => (document.getElementById("trouble").hidden = false));

// A swap takes the focus away with the old case. Give it to the new one, and read out what happened.
document.addEventListener("htmx:afterSettle", () => {
  const desk = document.getElementById("desk");
  if (!desk) return;
  desk.focus({ preventScroll: true });
  const parts = all(".outcome .notice, #desk h1");
  document.getElementById("announcer").textContent = parts.map((part) => part.textContent).join(" ");
});
