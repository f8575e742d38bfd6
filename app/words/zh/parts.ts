import type { parts as en } from "../en/parts";
import type { Translation } from "../translation";

export const parts: Translation<typeof en> = {
  files: "程序：{{names}}",
  packages: "你安装的包：{{names}}",
  shipped: "Lockstep 自带的包：{{names}}",
  embedded: "场景里含有 {{names}} 的全文，拿到场景的人都能看到。",
};
