export { FAULT_KINDS } from "../faults";
