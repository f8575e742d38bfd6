/** Why a typed number, time or list was not understood. */
export const typed = {
  noNumber: "Give a number, such as 20 or 1,500.",
  noTime: "Give a time, such as 500 ms, 1.5 s or 2 min.",
  noTimes: "Give times with commas between them, such as 500 ms, 1.5 s, 2 min.",
  notTime: "“{{found}}” is not a time. Write it like 500 ms, 1.5 s or 2 min.",
  decimalComma: "Is the comma in {{found}} a decimal point? If so, write {{point}}. If not, leave it out.",
  noUnit: "Is {{found}} in seconds or milliseconds? Add the unit, as in {{found}} s.",
  minutesOrMs: "Is that minutes or milliseconds? Write {{amount}} min or {{amount}} ms.",
  oneOrTwo: "Is {{found}} one time or several? Write {{one}} for one, or {{several}} for several.",
  sharedUnit: "Has {{found}} the same unit as {{last}}? Give each time its own unit.",
  tooSmall: "This must be at least {{limit}}.",
  tooBig: "This can be at most {{limit}}.",
  fraction: "Give a whole number.",
  fractionOfMs: "The shortest step of time is 1 ms. Give a whole number of them.",
  inUse: "Still in use: {{value}}.",
} as const;
