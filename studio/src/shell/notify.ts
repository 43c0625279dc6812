import { notifications } from "@mantine/notifications";
import { problemsOf } from "../api/client";
import { EditError } from "../document/edit";
import { capitalise } from "./format";

export function notify(message: string) {
  notifications.show({ message, withBorder: true, role: "status" });
}

export function notifyFailure(error: unknown) {
  const [problem] =
    error instanceof EditError ? [{ message: error.message, hint: undefined }] : problemsOf(error);
  const message = capitalise(problem?.message ?? "Something went wrong");
  notifications.show({
    id: message,
    title: problem?.hint && message,
    message: problem?.hint ? capitalise(problem.hint) : message,
    color: "red",
    withBorder: true,
    autoClose: 8000,
  });
}
