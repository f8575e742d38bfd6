// What `npm start` does before it serves.
import { say } from "./process.mjs";

// npm keeps an option that comes before `--`. Serving without it would pass Lockstep's own servers off as the user's.
if (process.env.npm_config_redis_url !== undefined) {
  say({
    en: "npm kept --redis-url for itself. Put -- before it:\n\n  npm start -- --redis-url URL\n",
    zh: "--redis-url 被 npm 自己拿走了。请在它前面加上 --：\n\n  npm start -- --redis-url URL\n",
  });
  process.exit(2);
}
await import("./build.mjs");
