import { useSyncExternalStore } from "react";

export type Route = { page: "home" } | { page: "pipeline" | "dataset"; name: string };

const addressOf = (page: string) => (name: string) =>
  `#/${page}/${encodeURIComponent(name).replaceAll("%2F", "/")}`;

export const addresses = {
  home: "#/",
  pipeline: addressOf("pipeline"),
  dataset: addressOf("dataset"),
};

function subscribe(changed: () => void) {
  addEventListener("hashchange", changed);
  return () => removeEventListener("hashchange", changed);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  const [, page, name = ""] = /^#\/(pipeline|dataset)\/(.+)$/.exec(hash) ?? [];
  if (page !== "pipeline" && page !== "dataset") return { page: "home" };
  try {
    return { page, name: decodeURIComponent(name) };
  } catch {
    return { page, name };
  }
}
