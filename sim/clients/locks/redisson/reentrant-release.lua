-- KEYS: lock. ARGV: owner, TTL in ms, channel, and "lenient" for Redisson 3.6.5.
-- Returns nil to a non-owner, 0 while holds remain, 1 once the lock is free.
local lock = KEYS[1]
local owner, ttl, channel = ARGV[1], ARGV[2], ARGV[3]
local lenient = ARGV[4] == 'lenient'

if redis.call('HEXISTS', lock, owner) == 1 then
  if redis.call('HINCRBY', lock, owner, -1) > 0 then
    redis.call('PEXPIRE', lock, ttl)
    return 0
  end
  redis.call('DEL', lock)
elseif not lenient or redis.call('EXISTS', lock) == 1 then
  return nil
end
redis.call('PUBLISH', channel, 0)
return 1
