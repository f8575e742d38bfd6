import Redis from "ioredis";
import Redlock from "redlock";

export default function setup({ urls }) {
  const redlock = new Redlock(urls.map((url) => new Redis(url).on("error", () => {})));
  return (work) => redlock.using(["orders"], 10_000, (signal) => work({ signal }));
}
