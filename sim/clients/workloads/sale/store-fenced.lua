-- KEYS: stock, highest number seen. ARGV: fencing number, command, its value if it has one.
if tonumber(ARGV[1]) < tonumber(redis.call('GET', KEYS[2]) or 0) then
  return redis.error_reply('FENCED a newer holder has been here')
end
redis.call('SET', KEYS[2], ARGV[1])
return redis.call(ARGV[2], KEYS[1], unpack(ARGV, 3))
