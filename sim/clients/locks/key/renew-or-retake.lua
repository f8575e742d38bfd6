-- KEYS: lock. ARGV: token, TTL in ms.
-- A missing key passes for the caller's own, although others may have held it in between.
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then
  return 0
end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
