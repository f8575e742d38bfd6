export const parts = {
  files: "Program: {{names}}",
  packages: "Your packages: {{names}}",
  shipped: "Lockstep's copies of packages: {{names}}",
  embedded: "The scenario holds the text of {{names}}. Whoever you share it with can read that.",
} as const;
