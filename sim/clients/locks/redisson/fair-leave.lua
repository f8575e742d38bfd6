-- ARGV[4]: the prefix of each waiter's channel.
redis.call('HDEL', deadlines, owner)
local removed = redis.call('LREM', queue, 1, owner)

-- The wake-up that was meant for this waiter passes to the next.
local successor = redis.call('LINDEX', queue, 0)
if head == owner and successor and redis.call('EXISTS', lock) == 0 then
  redis.call('PUBLISH', ARGV[4] .. successor, 0)
end
return removed
