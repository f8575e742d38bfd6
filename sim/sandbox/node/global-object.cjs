// The port of streams asks a package for AbortController, which is a global here.
module.exports = globalThis;
