import { ADMIN_TOKEN } from "../support/server.js";

export { settles } from "./controls.js";
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const field = (within, name) => within.getByLabel(name, { exact: true });
export const goTo = (page, name) => page.getByRole("navigation").getByRole("link", { name, exact: true }).click();

export async function signIn(browser, name) {
  const page = await browser.open("/console", { viewport: { width: 1280, height: 800 } });
  return signInOn(page, name);
}

export async function signInOn(page, name) {
  await field(page, "Operator token").fill(ADMIN_TOKEN);
  await field(page, "Your name").fill(name);
  await button(page, "Sign in").click();
  await button(page, "Sign out").waitFor();
  return page;
}

export async function confirm(page, label) {
  await button(page.getByRole("dialog"), label).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export async function save(page) {
  await button(page, "Save and apply").click();
  await page.getByRole("region", { name: "Unsaved changes" }).waitFor({ state: "detached" });
}

export async function openSpecies(page, name) {
  await goTo(page, "Species");
  await page.getByRole("link", { name }).click();
  await page.getByRole("heading", { name }).waitFor();
}

/** What a screen reader says about a control that is marked as invalid. */
export async function faultOf(control) {
  await control.and(control.page().locator('[aria-invalid="true"]')).waitFor();
  return control.evaluate((element) => document.getElementById(element.getAttribute("aria-describedby")).textContent);
}
