-- KEYS: lock, queue, deadlines. ARGV: owner, TTL in ms, the client's clock, and more below.
local lock, queue, deadlines = KEYS[1], KEYS[2], KEYS[3]
local owner, ttl, now = ARGV[1], ARGV[2], tonumber(ARGV[3])

-- A waiter that has missed its deadline is taken for dead.
local head = redis.call('LINDEX', queue, 0)
while head and tonumber(redis.call('HGET', deadlines, head)) <= now do
  redis.call('LPOP', queue)
  redis.call('HDEL', deadlines, head)
  head = redis.call('LINDEX', queue, 0)
end

