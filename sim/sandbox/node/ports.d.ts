// With the slash, a name leads to the port in node_modules, and not to Node's own module.
declare module "events/" {
  export { EventEmitter } from "node:events";
}
