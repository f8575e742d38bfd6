/** The editor for a user's own lock code. */
export const editor = {
  label: "Your code: {{name}}",
  file: "File",
  masters: "Masters for your code",
  from: {
    label: "Start from…",
    packages: "A working lock",
    earlier: "Your earlier code",
    kept_one: "{{name}}, {{count}} line, {{time}}",
    kept_other: "{{name}}, {{count}} lines, {{time}}",
  },
  hint: "It runs in this page, on simulated servers. You can also drop a .ts or .js file here.",
  how: "How to write it",
  bundled:
    "This code was bundled with its imports. To change it, edit your own files and run Lockstep again.",
  real: "Code in the page never leaves its sandbox. To try it on real Redis, save it as a file, export this scenario, and run:",
  mend: "Mend the code here. Any run below is the one from before.",
  running: "Running…",
  start: {
    setup: "Runs once in each service. urls has an address for each master.",
    request: "Runs once for each request. work() reads the stock and writes the order.",
    token: "Tells this request’s lock from any later holder’s.",
    take: "One command takes the lock and sets its expiry, so a crash cannot leave it locked.",
    release: "Deletes the key only if it is still ours, in one step.",
    reconnects: "The client reconnects by itself, so its errors are only logged.",
    masters: "A lock needs more than half of the masters. Their number is a setting of the lock.",
    using: "Takes the lock for 1 s, extends it while the work goes on, and releases it.",
    signal: "The signal is aborted if an extension fails, and the work then stops.",
    refresh: "The mutex renews itself while it is held.",
    lost: "Without this, a lost lock throws where nothing can catch it, and the process ends.",
  },
} as const;
