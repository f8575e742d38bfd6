-- KEYS: stock, stamp. ARGV: token, command, its value if it has one.
if ARGV[2] == 'GET' then
  redis.call('SET', KEYS[2], ARGV[1])
elseif redis.call('GET', KEYS[2]) ~= ARGV[1] then
  return redis.error_reply('FENCED another client has read since')
end
return redis.call(ARGV[2], KEYS[1], unpack(ARGV, 3))
