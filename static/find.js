// The box takes pasted notes of several lines, so Enter must be told to ask. Shift and Enter begin a new line.
document.getElementById("question")?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});
