import type { Locator } from "@playwright/test";

export async function drop(target: Locator, text: string, name: string) {
  const dataTransfer = await target.page().evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { text, name },
  );
  await target.dispatchEvent("drop", { dataTransfer });
}
