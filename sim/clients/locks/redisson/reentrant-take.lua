-- KEYS: lock, and a counter when fencing. ARGV: owner, TTL in ms.
-- Refused: how long to sleep. Granted: nil, or {fencing number}.
local lock, counter = KEYS[1], KEYS[2]
local owner, ttl = ARGV[1], ARGV[2]

if redis.call('EXISTS', lock) == 1 and redis.call('HEXISTS', lock, owner) == 0 then
  return redis.call('PTTL', lock)
end
redis.call('HINCRBY', lock, owner, 1)
redis.call('PEXPIRE', lock, ttl)
return counter and { redis.call('INCR', counter) }
