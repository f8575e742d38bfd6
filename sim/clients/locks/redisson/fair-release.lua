-- ARGV[4]: the prefix of each waiter's channel.
-- Returns nil to a non-owner, 0 while holds remain, 1 once the lock is free.
if redis.call('EXISTS', lock) == 1 then
  if redis.call('HEXISTS', lock, owner) == 0 then
    return nil
  end
  if redis.call('HINCRBY', lock, owner, -1) > 0 then
    redis.call('PEXPIRE', lock, ttl)
    return 0
  end
  redis.call('DEL', lock)
end
if head then
  redis.call('PUBLISH', ARGV[4] .. head, 0)
end
return 1
