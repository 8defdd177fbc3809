"use strict";

// A link marked data-dialog opens its entry over the page, so that the case or the list beneath stays as it is.
{
  let dialog;

  function makeDialog() {
    const made = document.createElement("dialog");
    made.className = "panel entry-dialog";
    made.setAttribute("aria-labelledby", "editor-title");
    made.addEventListener("htmx:afterSettle", ({ target }) => {
      if (target.matches("dialog, dialog > *")) focusNextStep();
    });
    return document.body.appendChild(made);
  }

  function focusNextStep() {
    if (!dialog.open) dialog.showModal();
    const fields = [...dialog.querySelectorAll("#entry-fields input:enabled")];
    (fields.find((field) => !field.value) ?? fields.at(-1) ?? dialog.querySelector("[data-close]")).focus();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-dialog]");
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      if (!dialog?.isConnected) dialog = makeDialog();
      htmx.ajax("GET", link.href, { source: dialog, target: dialog, swap: "innerHTML" });
    }
    if (event.target.closest("[data-close]")) dialog.close();
    const question = event.target.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  });

  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-submit-on-change] select")) target.form.requestSubmit();
  });
}
