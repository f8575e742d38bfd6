// Made by app/package/sandbox-assets.ts.
declare module "virtual:sandbox/runtime" {
  /** QuickJS, in base 64. */
  export const wasm: string;
  /** The code of node/main.ts as `main`, and of each file in node/ports under its name. */
  export const scripts: Readonly<Record<string, string>>;
  /** For each shipped package, its code, and the other shipped packages that it requires. */
  export const packages: Readonly<
    Record<string, () => Promise<{ readonly code: string; readonly needs: readonly string[] }>>
  >;
}
