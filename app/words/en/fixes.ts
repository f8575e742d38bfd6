export const fixes = {
  title: "What would fix it?",
  scope:
    "Each line runs this scenario with one change. A change that helps is then searched, on a few buyers and with one added fault at a time. Several faults together may still break it.",
  nothing: "This run has no violation to fix. Other faults may still break the lock.",
  starting: "Finding changes to try…",
  progress: "Tried {{done}} of {{total}} changes…",
  done_one: "Tried {{count}} change.",
  done_other: "Tried {{count}} changes.",
  stopped: "Stopped before every change was tried.",
  failed: "The changes could not be tried: {{reason}}",
  again: "Start again",
  group: "{{name}} ({{count}})",
  result: {
    fixes: {
      name: "Works",
      help: "No violation is left. The search found neither this failure again nor a new one.",
    },
    contains: {
      name: "Stops the harm",
      help: "The lock still fails, but the shop is spared. The search found neither this harm again nor a new one.",
    },
    mishap: {
      name: "Helps, but not all goes well",
      help: "The search found neither this failure again nor a new one, but something else goes wrong in this run.",
    },
    opens: {
      name: "Opens another failure",
      help: "This failure is gone, but the design fails where it did not before.",
    },
    outlasts: {
      name: "Only outlasts this run",
      help: "The failure comes back when the fault or the work is longer, or the fault strikes at another moment.",
    },
    untested: { name: "Not put to the test", help: "A fault that fired before no longer does." },
    inconclusive: { name: "Inconclusive", help: "The run, or the search after it, did not show either way." },
    stopped: { name: "Could not be run", help: "The run stopped with an error." },
    fails: { name: "Fails", help: "A violation remains, and no harm to the shop is prevented." },
  },
  still: "In this run: {{violations}}.",
  shift: {
    adds: "{{harm}} is new under: {{threats}}.",
    ends: "{{harm}} ends under: {{threats}}.",
    leaves: "{{harm}} remains under: {{threats}}.",
    undecided: "The search could not tell under: {{threats}}.",
  },
  cost: {
    worstWaitMs: "longest wait {{before}} → {{after}}",
    medianWaitMs: "median wait {{before}} → {{after}}",
    commands: "commands {{before}} → {{after}}",
    turnedAway: "turned away {{before}} → {{after}}",
    sold: "sold {{before}} → {{after}}",
    same: "Waits, commands and sales are as before.",
    none: "none",
  },
  beside: "Compare",
  besideOf: "Compare: {{change}}",
  apply: "Apply",
  applyOf: "Apply: {{change}}",

  why: {
    title: "Why each violation happened",
    nothing: "This run has no violation.",
    of: "{{kind}} at {{time}}",
    more_one: "Explain the last of this kind",
    more_other: "Explain more of this kind ({{count}} left)",
    failed: "They could not be explained: {{reason}}",
  },
} as const;
