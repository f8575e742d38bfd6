import { isIP, isIPv4, isIPv6 } from "./dns";
import { connectArguments, Socket } from "./socket";

function dial(values: unknown[], event: "connect" | "secureConnect"): Socket {
  const [options, listener] = connectArguments(values);
  const socket = new Socket(options);
  if (event === "secureConnect") Object.assign(socket, { encrypted: true, authorized: true });
  if (listener) socket.once(event, listener as () => void);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options);
}

const connect = (...values: unknown[]): Socket => dial(values, "connect");

export const net = { Socket, Stream: Socket, connect, createConnection: connect, isIP, isIPv4, isIPv6 };

/** The model has no eavesdropper, so a secure connection is a plain one. */
export const tls = { connect: (...values: unknown[]): Socket => dial(values, "secureConnect") };
