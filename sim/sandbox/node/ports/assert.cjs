exports.assert = require("assert/");
exports.isDeepStrictEqual = require("assert/build/internal/util/comparisons").isDeepStrictEqual;
