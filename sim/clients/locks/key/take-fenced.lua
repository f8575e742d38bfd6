-- KEYS: lock, counter. ARGV: token, then any options for SET.
-- Returns the fencing number, or nil if the lock is taken.
if not redis.call('SET', KEYS[1], ARGV[1], 'NX', unpack(ARGV, 2)) then
  return nil
end
return redis.call('INCR', KEYS[2])
