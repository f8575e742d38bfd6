// The servers have a password, to keep other users of this computer out. The relay gives it for the program.

import { encodeFrame } from "../../sim/servers/connection/resp";
import { keyword } from "../../sim/servers/redis/commands/definition";
import type { Command } from "../../sim/trace/protocol";
import { PROGRAM_USER } from "../proxy/local-server";

export const LOGGED_IN = "+OK\r\n";

const encode = (command: Command): Buffer => Buffer.from(encodeFrame(command, 2), "latin1");

export const logIn = (password: string): Buffer => encode(["AUTH", PROGRAM_USER, password]);

/** The command as the server gets it. Any credentials of the program's own will do, and go no further. */
export function asProgram(command: Command, password: string): Buffer {
  const name = keyword(command[0] ?? "");
  if (name === "AUTH") return logIn(password);
  const at = name === "HELLO" ? command.findIndex((word) => keyword(word) === "AUTH") : -1;
  return encode(at < 0 ? command : command.toSpliced(at + 1, 2, PROGRAM_USER, password));
}
