// Rolldown prints a table of its plugins' timings whenever a build is slow, as it is on a small computer.
export const BUILD_CHECKS = { bundlerTimings: false };
