-- KEYS: stock. Returns what is left after the sale, or nil if there was nothing to sell.
if tonumber(redis.call('GET', KEYS[1]) or 0) <= 0 then
  return nil
end
return redis.call('DECR', KEYS[1])
