-- KEYS: lock. ARGV: token.
-- Nothing can come between the GET and the DEL: Redis runs a script as one command.
if redis.call('GET', KEYS[1]) ~= ARGV[1] then
  return 0
end
return redis.call('DEL', KEYS[1])
