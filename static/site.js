"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];

function showCandidate(id) {
  all("[data-candidate]").forEach((part) => (part.hidden = part.dataset.candidate !== id));
  all("[data-column]").forEach((column) => column.classList.toggle("chosen", column.dataset.column === id));
  document.querySelector(".comparison th:has(:checked)").scrollIntoView({ block: "nearest", inline: "end" });
}

function stepCandidate(by) {
  const choices = all("input[name=candidate]");
  return choices[choices.findIndex((choice) => choice.checked) + by];
}

function openDialog(dialog) {
  // A comment belongs only to the verdict that its dialog saves.
  dialog.querySelectorAll("textarea").forEach((field) => (field.disabled = false));
  dialog.showModal();
  dialog.dispatchEvent(new Event("opened"));
}

function keyInDialog(event, dialog) {
  const { key, target } = event;
  const stops = [...dialog.querySelectorAll("input[type=search], .found a")];
  const step = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (step && stops.includes(target)) stops[stops.indexOf(target) + step]?.focus();
  else if (key === "Enter" && target === stops[0]) stops[1]?.focus();
  else if (key === "Enter" && target.dataset.enter && !event.shiftKey) document.getElementById(target.dataset.enter).click();
  else if (key === "Escape" && target === stops[0]) dialog.close();
  else return;
  event.preventDefault();
}

// A key presses the visible control that names it in aria-keyshortcuts, so the page is the one list of keys.
document.addEventListener("keydown", (event) => {
  const dialog = document.querySelector("dialog[open]");
  if (dialog) return dialog.matches(".sheet") && !event.isComposing && keyInDialog(event, dialog);
  if (event.key === "Escape") document.querySelector(".menu[open] > summary")?.click();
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
  if (target.dataset.maxBytes) target.setCustomValidity(target.files[0]?.size > target.dataset.maxBytes ? target.dataset.tooLarge : "");
});

document.addEventListener("click", ({ target }) => {
  all(".menu[open]").forEach((menu) => (menu.open = menu.contains(target)));
  const opener = target.closest("[data-opens]");
  if (opener) openDialog(document.getElementById(opener.dataset.opens));
  target.closest("[data-closes]")?.closest("dialog").close();
  const mark = target.closest(".mark");
  if (mark) all("input[name=candidate]").find((choice) => choice.value === mark.dataset.column)?.click();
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

document.addEventListener(
  "close",
  ({ target }) => target.matches(".sheet") && target.querySelectorAll("textarea").forEach((field) => (field.disabled = true)),
  true,
);

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const aborted = detail.xhr.status === 0;
  if (!aborted && detail.xhr.status !== 204) document.getElementById("trouble").hidden = detail.xhr.status < 400;
});
document.addEventListener("htmx:sendError", () => (document.getElementById("trouble").hidden = false));

// A swap takes the focus away with the old case. Give it to the new one, and read out what happened.
document.addEventListener("htmx:afterSettle", ({ target: desk }) => {
  if (desk.id !== "desk") return;
  desk.focus({ preventScroll: true });
  scrollTo(0, 0);
  const parts = all(".outcome .notice, #desk h1");
  document.getElementById("announcer").textContent = parts.map((part) => part.textContent).join(" ");
});
