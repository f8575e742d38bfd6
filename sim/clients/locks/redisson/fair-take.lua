-- KEYS[4]: a counter when fencing. ARGV[4]: how late a waiter may be.
-- Refused: how long to sleep. Granted: nil, or {fencing number}.
local counter, grace = KEYS[4], tonumber(ARGV[4])
local free = redis.call('EXISTS', lock) == 0

if (free and (not head or head == owner)) or redis.call('HEXISTS', lock, owner) == 1 then
  if head == owner then
    redis.call('LPOP', queue)
    redis.call('HDEL', deadlines, owner)
  end
  redis.call('HINCRBY', lock, owner, 1)
  redis.call('PEXPIRE', lock, ttl)
  return counter and { redis.call('INCR', counter) }
end

local sleep = free and redis.call('HGET', deadlines, head) - now or redis.call('PTTL', lock)
if redis.call('HSET', deadlines, owner, now + sleep + grace) == 1 then
  redis.call('RPUSH', queue, owner)
end
return sleep
