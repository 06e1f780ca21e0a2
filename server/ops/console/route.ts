// The address after "#/" names a page, and then what is open on it: "#/species/collector/duck".
import { signal } from "@preact/signals";

function current(): { page: string; subject: string } {
  const [page = "", ...rest] = location.hash.replace(/^#\/?/, "").split("/");
  try {
    return { page, subject: decodeURIComponent(rest.join("/")) };
  } catch {
    return { page, subject: "" };
  }
}

export const route = signal(current());
addEventListener("hashchange", () => {
  route.value = current();
});

export function linkTo(page: string, subject?: string): string {
  return `#/${page}${subject ? `/${subject.split("/").map(encodeURIComponent).join("/")}` : ""}`;
}
