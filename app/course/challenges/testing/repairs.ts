/** For each challenge with knobs, the values of every setting that wins. */
export const WINNING_SETTINGS = {
  "open-for-business": [["set-nx-px", undefined]],
  "slow-work": [["watchdog", 1000]],
  "survive-the-crash": [[2, 1, "always"]],
};

const release = (otherwise = "") => `
if redis.call('GET', KEYS[1]) == ARGV[1] then
  return redis.call('DEL', KEYS[1])
end
${otherwise}
return 0`;

const NUMBERS = ["tonumber(ARGV[1])", "tonumber(redis.call('GET', KEYS[2]) or 0)"];
const fence = ({
  refuses = NUMBERS.join(" < "),
  refusal = "redis.error_reply('FENCED too late')",
  notes = "true",
} = {}) => `
if ${refuses} then return ${refusal} end
if ${notes} then redis.call('SET', KEYS[2], ARGV[1]) end
return redis.call(ARGV[2], KEYS[1], unpack(ARGV, 3))`;

const STOCK = "tonumber(redis.call('GET', KEYS[1]))";
const buy = (sale = "redis.call('DECR', KEYS[1])", soldOut = `${STOCK} <= 0`) => `
if ${soldOut} then return nil end
return ${sale}`;

/**
 * For each challenge with a script: what an answer is, its outcome, its text, and the faults that it takes to
 * break it, if more than one. The hints lead to the first.
 */
export const SCRIPT_ANSWERS = {
  "write-the-release": [
    ["compare, then delete", "won", release()],
    ["never release", "drill", "return 0"],
    ["an error as it runs", "script-failed", "return missing"],
    ["delete if the key exists", "broken", release().replace("== ARGV[1]", "")],
    ["let anyone's key expire at once", "broken", "return redis.call('PEXPIRE', KEYS[1], 1)"],
    ["guess the owner from the TTL", "broken", release().replace(/'GET'(.*)== ARGV\[1]/, "'PTTL'$1< 900")],
    ["take over another's key", "broken", release("redis.call('SET', KEYS[1], ARGV[1], 'PX', 1000)")],
    ["shorten another's key", "drill", release("redis.call('PEXPIRE', KEYS[1], 800)")],
    ["lengthen another's key", "drill", release("redis.call('PEXPIRE', KEYS[1], 60000)")],
    ["fail on another's key", "script-failed", release("error('not mine')")],
    ["fail on a missing key", "script-failed", release("local holder = redis.call('GET', KEYS[1]):lower()")],
  ],
  "write-the-fence": [
    ["refuse a lower number", "won", fence()],
    ["refuse everyone", "drill", fence({ refuses: "true" })],
    ["refuse an equal number too", "drill", fence({ refuses: NUMBERS.join(" <= ") })],
    ["note the number on writes only", "broken", fence({ notes: "ARGV[2] == 'SET'" })],
    ["compare strings", "drill", fence({ refuses: "ARGV[1] < (redis.call('GET', KEYS[2]) or '0')" })],
    ["forget that the key starts missing", "script-failed", fence().replace(" or 0", "")],
    ["answer OK to a refused write", "broken", fence({ refusal: "'OK'" })],
    [
      "decrement without a check",
      "broken",
      "return redis.call(ARGV[2] == 'GET' and 'GET' or 'DECR', KEYS[1])",
    ],
    [
      "guard only the last item",
      "broken",
      fence({ refuses: "ARGV[2] == 'SET' and redis.call('GET', KEYS[1]) == '0'" }),
    ],
    [
      "let a stale read lower the number",
      "broken",
      fence({ refuses: `ARGV[2] == 'SET' and ${NUMBERS.join(" < ")}` }),
      2,
    ],
    [
      "shut the shop after one refusal",
      "drill",
      fence({ refusal: "redis.call('SET', KEYS[2], 1000) and nil" }),
    ],
    ["always say sold out", "drill", "return 0"],
  ],
  "no-lock-at-all": [
    ["check, then decrement", "won", buy()],
    ["sell nothing", "drill", "return nil"],
    ["sell at a stock of 0", "broken", buy(undefined, `${STOCK} < 0`)],
    ["keep the last item back", "drill", buy(undefined, `${STOCK} <= 1`)],
    ["return 0 for sold out", "broken", buy().replace("nil", "0")],
    ["never write", "broken", buy("1")],
    ["empty the shelf at the first sale", "drill", buy("redis.call('SET', KEYS[1], 0)")],
    [
      "leave the stock negative",
      "drill",
      "local left = redis.call('DECR', KEYS[1]) return left >= 0 and left",
    ],
    [
      "decrement, and put it back if there was none",
      "won",
      "local left = redis.call('DECR', KEYS[1]) if left >= 0 then return left end redis.call('INCR', KEYS[1])",
    ],
    ["compare a string with a number", "script-failed", buy(undefined, "redis.call('GET', KEYS[1]) <= 0")],
  ],
};
