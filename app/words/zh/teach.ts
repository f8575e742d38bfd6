import type { teach as en } from "../en/teach";
import type { Translation } from "../translation";

export const teach: Translation<typeof en> = {
  title: "这场秒杀会怎样收场？",
  hidden: "结论已隐藏。",
  predict: "一步步往下走，先猜猜结果。",
  wouldTell: "这组对比会透露结论。",
  reveal: "揭晓",
  panel: {
    heading: "用于课堂、幻灯片或博客",
    hide: "隐藏结论",
    hideHint: "点“揭晓”之前，不显示标题、事故经过和尚未发生的事。",
    fromStep: "从第 {{step}} 步开始",
    link: "复制课堂链接",
    plainLink: "复制实验室链接",
    embed: "复制嵌入代码",
    preview: "预览嵌入效果",
    hideHere: "在当前页面隐藏结论",
    local: "这个地址只能在本机打开。要分享给别人，请先把 Lockstep 部署到网站上。",
    how: "部署方法（英文）",
  },
  copied: { link: "链接已复制。", embed: "嵌入代码已复制，粘贴到网页的 HTML 里即可。" },
  embed: {
    frameTitle: "Lockstep：{{title}}",
    openInLab: "在实验室打开",
    newTab: "在新标签页中打开",
    library: "去 Lockstep 的场景库看看",
  },
};
