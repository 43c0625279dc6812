// The focus must be sent somewhere when the control that has it is about to go.

export const focusSettings = () => document.getElementById("settings")?.focus();

export const focusView = () => document.getElementById("view")?.focus();
