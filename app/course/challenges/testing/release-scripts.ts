const release = (isOwn = "holder == ARGV[1]", otherwise = "", frees = "redis.call('DEL', KEYS[1])") => `
local holder = redis.call('GET', KEYS[1])
if not holder then return 0 end
if ${isOwn} then return ${frees} end
${otherwise}
return 0`;

/** Compares only this much of each token, which is `$`. */
const comparing = (part) =>
  release(["holder", "ARGV[1]"].map((token) => part.replaceAll("$", token)).join(" == "));
const onAnothers = (action) => release(undefined, action);
const freeingBy = (call) => release(undefined, "", call);

const right = {
  "compare, then delete":
    "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0",
  "return early":
    "if redis.call('get', KEYS[1]) ~= ARGV[1] then return 0 end return redis.call('del', KEYS[1])",
  "one expression": "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1]) or 0",
  "return nothing":
    'local key, token = KEYS[1], ARGV[1] if token == redis.call("GET", key) then redis.call("DEL", key) end',
  "ask first whether the key exists": `
    if redis.call('EXISTS', KEYS[1]) == 1 and redis.pcall('GET', KEYS[1]) == ARGV[1] then
      redis.call('DEL', KEYS[1])
      return true -- 是自己的锁
    end
    return false`,
  "expire it at once": freeingBy("redis.call('PEXPIRE', KEYS[1], 0)"),
  "find it as plain text of the same length": release(
    "#holder == #ARGV[1] and holder:find(ARGV[1], 1, true)",
  ),
  "answer another's key with an error reply": onAnothers("do return redis.error_reply('not yours') end"),
};

const wrong = {
  "never release": "return 0",
  "delete if the key exists": release("holder"),
  "have the test backwards": release("holder ~= ARGV[1]"),
  "compare with the key's name": release("holder == KEYS[1]"),
  "compare with the wrong argument": release("holder == ARGV[2]"),
  "delete the token's key": freeingBy("redis.call('DEL', ARGV[1])"),
  "compare the first letter": comparing("$:sub(1, 1)"),
  "compare the first eight": comparing("$:sub(1, 8)"),
  "compare the last eight": comparing("$:sub(-8)"),
  "compare both ends": comparing("$:sub(1, 16) .. $:sub(-16)"),
  "compare all but the first": comparing("$:sub(2)"),
  "compare the process and not the thread": comparing("$:match('^[^:]*')"),
  "compare the thread and not the process": comparing("($:gsub('.*:', ''))"),
  "compare the digits": comparing("($:gsub('%D', ''))"),
  "compare lengths": comparing("#$"),
  "compare as numbers": comparing("tonumber($)"),
  "look for the token in the value": release("holder:find(ARGV[1], 1, true)"),
  "look for the value in the token": release("ARGV[1]:find(holder, 1, true)"),
  "use the token as a pattern": release("holder:match(ARGV[1])"),
  "accept a value that sorts no later": release("holder <= ARGV[1]"),
  "accept a value that sorts no earlier": release("holder >= ARGV[1]"),
  "know the buyers' tokens": release("holder == ARGV[1] and holder:find('^[abc]')"),
  "guess the owner from the TTL": release("redis.call('PTTL', KEYS[1]) < 900"),
  "take a key that is about to expire too": release("holder == ARGV[1] or redis.call('PTTL', KEYS[1]) < 5"),
  "leave its own key if that is about to expire": release(
    "holder == ARGV[1] and redis.call('PTTL', KEYS[1]) > 50",
  ),
  "know the TTL": release("holder == ARGV[1] and redis.call('PTTL', KEYS[1]) <= 1000"),
  "let its own key expire soon": freeingBy("redis.call('PEXPIRE', KEYS[1], 1)"),
  "empty its own key": freeingBy("redis.call('SET', KEYS[1], '')"),
  "let anyone's key expire at once": "return redis.call('PEXPIRE', KEYS[1], 1)",
  "take over another's key": onAnothers("redis.call('SET', KEYS[1], ARGV[1], 'PX', 1000)"),
  "put another's key back with no TTL": onAnothers("redis.call('SET', KEYS[1], holder)"),
  "shorten another's key": onAnothers("redis.call('PEXPIRE', KEYS[1], 800)"),
  "lengthen another's key": onAnothers("redis.call('PEXPIRE', KEYS[1], 60000)"),
};

const raising = {
  "fail on another's key": onAnothers("error('not mine')"),
  "fail on a missing key": release().replace("if not holder", "if #holder == 0"),
};

export const RELEASE_SCRIPTS = { right, wrong, raising };
