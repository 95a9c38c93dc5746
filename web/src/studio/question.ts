import { box, element } from "../dom";

/** Asks before anything is lost. Gives one of `answers`, or nothing for Cancel, which has the focus. */
export function ask<Answer extends string>(text: string, ...answers: Answer[]): Promise<Answer | undefined> {
  const buttons = answers.map((value, index) =>
    element("button", { value, className: index ? "plain" : "primary" }, value),
  );
  const cancel = element("button", { className: "plain", autofocus: true }, "Cancel");
  const form = element(
    "form",
    { method: "dialog" },
    element("p", {}, text),
    box("actions", ...buttons, cancel),
  );
  const dialog = document.body.appendChild(element("dialog", { ariaLabel: text }, form));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(answers.find((answer) => answer === dialog.returnValue));
    };
  });
}
