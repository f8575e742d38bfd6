import type { typed as en } from "../en/typed";
import type { Translation } from "../translation";

export const typed: Translation<typeof en> = {
  noNumber: "请输入数字，例如 20 或 1500。",
  noTime: "请输入时间，例如 500 毫秒、1.5 秒或 2 分钟。",
  noTimes: "请输入时间，用逗号或顿号隔开，例如 500 毫秒、1.5 秒、2 分钟。",
  notTime: "“{{found}}”不是时间。请写成 500 毫秒、1.5 秒或 2 分钟这样的形式。",
  decimalComma: "{{found}} 里的逗号是小数点吗？是的话请写 {{point}}，不是的话请去掉逗号。",
  noUnit: "{{found}} 是秒还是毫秒？请加上单位，例如 {{found}} 秒。",
  minutesOrMs: "这是分钟还是毫秒？请写 {{amount}} 分钟或 {{amount}} 毫秒。",
  oneOrTwo: "{{found}} 是一个时间还是多个？一个请写 {{one}}，多个请写 {{several}}。",
  sharedUnit: "{{found}} 的单位和 {{last}} 一样吗？请给每个时间都写上单位。",
  tooSmall: "不能小于 {{limit}}。",
  tooBig: "不能大于 {{limit}}。",
  fraction: "请输入整数。",
  fractionOfMs: "时间最小以 1 毫秒为单位，请输入整数毫秒。",
  inUse: "当前仍是 {{value}}。",
};
