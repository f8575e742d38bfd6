const REFUSE = "return redis.error_reply('FENCED too late')";
const SERVE = "return redis.call(ARGV[2], KEYS[1], unpack(ARGV, 3))";

const fence = ({
  refuses = "number < highest",
  refusal = REFUSE,
  notes = "redis.call('SET', KEYS[2], ARGV[1])",
  serves = SERVE,
} = {}) => `
local number, highest = tonumber(ARGV[1]), tonumber(redis.call('GET', KEYS[2]) or 0)
local writes = ARGV[2] == 'SET'
if ${refuses} then ${refusal} end
${notes}
${serves}`;

const refusing = (refuses) => fence({ refuses });

const right = {
  "refuse a lower number": fence(),
  "note only a higher number": fence({
    notes: "if number > highest then redis.call('SET', KEYS[2], number) end",
  }),
  "refuse with an error of its own": fence({ refusal: "return redis.error_reply('stale')" }),
  "add the difference": fence({ notes: "redis.call('INCRBY', KEYS[2], number - highest)" }),
  "test for a missing key, and spell out both commands": `
    local seen = redis.call('get', KEYS[2])
    if seen and ARGV[1] - seen < 0 then return { err = 'FENCED 令牌已过时' } end
    redis.call('set', KEYS[2], ARGV[1])
    if ARGV[2] == 'GET' then return redis.call('get', KEYS[1]) end
    return redis.call('set', KEYS[1], ARGV[3])`,
  "keep the number in a hash": `
    if tonumber(redis.call('HGET', KEYS[2], 'highest') or -1) > tonumber(ARGV[1]) then ${REFUSE} end
    redis.call('HSET', KEYS[2], 'highest', ARGV[1])
    ${SERVE}`,
  "compare strings by length first": `
    local seen = redis.call('GET', KEYS[2]) or ''
    if #ARGV[1] < #seen or (#ARGV[1] == #seen and ARGV[1] < seen) then ${REFUSE} end
    redis.call('SET', KEYS[2], ARGV[1])
    ${SERVE}`,
  "let an outdated holder read, but not write": fence({
    refuses: "writes and number < highest",
    notes: "redis.call('SET', KEYS[2], math.max(number, highest))",
  }),
  "want the very number that last read": fence({
    refuses: "number < highest or (writes and number ~= highest)",
  }),
};

const wrong = {
  "refuse everyone": refusing("true"),
  "always say sold out": "return 0",
  "never read the number, and check the stock instead": `
    if ARGV[2] == 'SET' and ARGV[3] + 1 ~= tonumber(redis.call('GET', KEYS[1])) then ${REFUSE} end
    ${SERVE}`,
  "never read the number, and allow one write after a read": `
    if ARGV[2] == 'GET' then redis.call('SET', KEYS[2], 1) elseif redis.call('DEL', KEYS[2]) == 0 then ${REFUSE} end
    ${SERVE}`,
  "never read the number, and refuse a stock that would rise": `
    if ARGV[2] == 'SET' and tonumber(ARGV[3]) > tonumber(redis.call('GET', KEYS[1])) then ${REFUSE} end
    ${SERVE}`,
  "decrement without a check": "return redis.call(ARGV[2] == 'GET' and 'GET' or 'DECR', KEYS[1])",
  "guard only the last item": refusing("writes and redis.call('GET', KEYS[1]) == '0'"),
  "guard only a small stock": refusing("number < highest and tonumber(redis.call('GET', KEYS[1])) < 100"),
  "refuse only the number just below": refusing("number == highest - 1"),
  "refuse only the ten just below": refusing("number < highest and number >= highest - 10"),
  "forgive the number just below": refusing("number < highest - 1"),
  "refuse an equal number too": refusing("number <= highest"),
  "refuse a higher number": refusing("number > highest"),
  "refuse any other number": refusing("highest > 0 and number ~= highest"),
  "refuse a number that skips": refusing("number < highest or number > highest + 1"),
  "count the holders instead": fence({ notes: "if number > highest then redis.call('INCR', KEYS[2]) end" }),
  "compare strings": refusing("ARGV[1] < tostring(highest)"),
  "compare the last digits": refusing("number % 1000 < highest % 1000"),
  "note nothing": fence({ notes: "" }),
  "note only the first number": fence({ notes: "redis.call('SETNX', KEYS[2], number)" }),
  "note the number on writes only": fence({ notes: "if writes then redis.call('SET', KEYS[2], number) end" }),
  "note the number before the test": `redis.call('SET', KEYS[2], ARGV[1])${fence()}`,
  "note a refused number": fence({ refusal: `redis.call('SET', KEYS[2], number) ${REFUSE}` }),
  "forget the number after a write": fence({
    serves: `if writes then redis.call('DEL', KEYS[2]) end ${SERVE}`,
  }),
  "forget the number after an hour": fence({ notes: "redis.call('SET', KEYS[2], number, 'EX', 3600)" }),
  "check reads only": refusing("not writes and number < highest"),
  "let a stale read lower the number": refusing("writes and number < highest"),
  "let whoever read last write": refusing("writes and number ~= highest"),
  "answer OK to a refused write": fence({ refusal: "return 'OK'" }),
  "refuse with nil": fence({ refusal: "return nil" }),
  "write, and then refuse": fence({ refusal: `redis.call(ARGV[2], KEYS[1], unpack(ARGV, 3)) ${REFUSE}` }),
  "shut the shop after one refusal": fence({ refusal: `redis.call('SET', KEYS[2], 1e14) ${REFUSE}` }),
};

const raising = {
  "forget that the key starts missing": fence().replace(" or 0", ""),
  "compare a string with a number": refusing("ARGV[1] < highest"),
};

export const FENCE_SCRIPTS = { right, wrong, raising };
