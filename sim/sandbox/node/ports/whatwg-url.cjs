module.exports = require("whatwg-url-minimum");
