module.exports = require('entity-wasm').Entity;
