const { deserialize, serialize } = require("@ungap/structured-clone");

module.exports = (value) => deserialize(serialize(value));
