import type { Locator, Page } from "@playwright/test";

/** The Lab in English, as a user works it. */
export class LabPage {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  select(name: string): Locator {
    return this.page.getByRole("combobox", { name, exact: true });
  }

  /** The editor's alert stays in the page while it is empty, so that a screen reader hears it change. */
  alerts(): Promise<string[]> {
    return this.page.getByRole("alert").filter({ hasText: /\S/ }).allInnerTexts();
  }

  async settled(): Promise<void> {
    await this.page.locator("main[aria-busy=false]").waitFor();
  }

  async choose(name: string, value: string): Promise<void> {
    await this.select(name).selectOption(value);
    await this.settled();
  }

  async press(name: string): Promise<void> {
    await this.button(name).click();
    await this.settled();
  }

  async offer(content: object | string, name = "mine.json"): Promise<void> {
    const isRaw = typeof content === "string" || Buffer.isBuffer(content);
    const buffer = Buffer.from(isRaw ? content : JSON.stringify(content));
    await this.page.locator("input[type=file]").setInputFiles({ name, mimeType: "application/json", buffer });
  }

  async open(content: object | string, name?: string): Promise<void> {
    await this.offer(content, name);
    await this.settled();
  }

  /** Presses Step until it has no more to do, and returns each step's sentence. */
  stepToEnd(): Promise<string[]> {
    return this.button("Step").evaluate(async (step: HTMLElement) => {
      const sentences = [];
      while (step.ariaDisabled !== "true") {
        step.click();
        // React renders a click's update in a microtask.
        await Promise.resolve();
        sentences.push(document.querySelector("[data-testid=caption]")?.textContent ?? "");
      }
      return sentences;
    });
  }

  async showBuyers(): Promise<void> {
    const closed = this.page.getByTestId("outcome").locator("details:not([open]) > summary");
    if ((await closed.count()) > 0) await closed.click();
    await this.page.getByTestId("hash").waitFor();
  }
}
