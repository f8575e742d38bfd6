const returning = (...expressions: string[]): string[] =>
  expressions.map((expression) => `return {${expression}}`);
const lines = (text: string): string[] => text.trim().split(/\n\s*/);

/** Scripts whose reply must be the same here and in Redis. Each runs with KEYS {k} and ARGV {10, 锁🔒, 0x10}. */
export const SNIPPETS: Readonly<Record<string, readonly string[]>> = {
  numbers: returning(
    ...lines(`
      10/2 .. '', tostring(10/2), 7/2 .. '', 1/3 .. '', 2^53 .. '', 1e14 .. '', 1e15 .. '', 123456789012345 .. ''
      2147483647 + 1, -2147483648 - 1, 65536 * 65536, 0xffffffff, 1700000000000 + 30000 .. ''
      #('x'):rep(65536) * #('x'):rep(65536), ('x'):len() + 2147483647, #'a' % #'' ~= 0
      0.1 + 0.2 .. '', 1e-5 .. '', 0.0001 .. '', 1e100 .. '', -1.5 .. '', 1/0 .. '', -1/0 .. ''
      5 % 3, -5 % 3, 5 % -3, 5.5 % 2 .. '', 5 % 0 ~= 5 % 0, 2^10, -2^2
      ARGV[1] + 1, ARGV[1] * ARGV[1] .. '', ARGV[3] + 0, -ARGV[1], '2147483647' + '1', ' 5 ' + 0
      ARGV[1] == 10, ARGV[1] + 0 == 10, 1 == 1.0, '10' < '9'
      tostring(tonumber('')), tostring(tonumber('1x')), tonumber('1e2'), tonumber('.5') * 2, tonumber('5.'), tonumber('4294967296')
      tostring(tonumber(nil)), tostring(tonumber(false)), tostring(tonumber('inf')), tostring(tonumber('1 2'))
      tonumber('ff', 16), tonumber('0xFF', 16), tonumber('101', 2), tostring(tonumber('2', 2)), tonumber('1.5', 10) * 2
      math.floor(1e12 + 0.5) .. '', math.ceil(-1.5), math.abs(-2^40), math.max(1, '3', 2), math.min(2, -1)
      math.fmod(-5, 3), math.pow(2, 40), math.sqrt(16) .. '', math.pi .. '', math.huge > 1e308, _VERSION`),
  ),
  "loops and tables": lines(String.raw`
    local r = {} for i = 2147483646, 2147483649 do r[#r + 1] = i .. '' end return r
    local r = {} for i = 1, 2, 0.5 do r[#r + 1] = i .. '' end return r
    local r = {} for i, v in ipairs({'a', 'b', nil, 'd'}) do r[i] = i * 2147483647 .. v end return r
    local r = {} for k, v in pairs({'a', 'b', 'c', x = 'd'}) do r[#r + 1] = k .. v end return r
    local t = {1, 2, 3, x = 4} for k in pairs(t) do t[k] = nil end return next(t) == nil
    local t = {} t[1.0] = 'a' t[2^40] = 'b' return {t[1], t[1099511627776], #t}
    local t = {['\1\35'] = 1, ['\18\3'] = 2} return {t['\1\35'], t['\18\3'], '\n' < ' '}
    local t = {1, 2} table.insert(t, 3) table.insert(t, 1, 0) return {table.remove(t), table.remove(t, 1), t, table.getn(t)}
    return {select('#', table.remove({})), table.concat({1, 2.5, 'x'}, ', '), table.concat({}), table.concat({1, 2, 3}, '', 2, 3)}
    return {unpack(ARGV, 2)}
    return {select('#', unpack({}, 1, 3)), select(2, 'a', 'b'), select(-1, 'a', 'b'), rawget({5}, 1), rawequal('a', 'a')}
    local goto = 1 return goto
    local function f(n) if n == 0 then return 0 end return 1 + f(n - 1) end return f(100)
    ARGV[1] = 'changed' KEYS[2] = 'added' return {ARGV[1], #KEYS, type(_G.redis), tostring(table.unpack), tostring(math.type)}`),
  strings: returning(
    ...lines(`
      ARGV[2], #ARGV[2], ARGV[2] == '锁🔒', ARGV[2]:sub(1, 3), ARGV[2]:upper(), ARGV[2]:byte(1, -1)
      ('hello'):sub(2, -2), ('hello'):sub(-100, 2^31 - 1), ('hello'):sub(0), ('hello'):sub(4, 2), ('hello'):sub(1.9, 2.9), ('hello'):sub(1, 0)
      ('aB'):lower(), ('ab'):reverse(), ('ab'):rep(3), ('ab'):rep(-1), string.char(72, 105), string.len(10/2), ('a'):byte(0)
      string.format('%d|%5d|%-5d|%05d|%+d|%.3d|%i', 1700000000000, 42, 42, -42, 42, 7, -3.9)
      string.format('%s|%5s|%-5s|%.2s|%s|%%|锁%s', 10/2, 'a', 'b', 'xyz', 1e15, ARGV[2])
      string.format('%x|%X|%04x|%f|%.0f|%.0f|%.2f|%8.3f|%.0f', 2^40, 255, 10, 1.5, 0.5, 2.5, 0.125, -1, 1e22)
      string.format('%e|%.2E|%g|%g|%g|%.17g|%G|%05g', 12345.678, 0.00012, 1e6, 100000, 1e-5, 0.1, 1e-10, 1/0)
      ('a.b'):find('.', 1, true), ('a)b'):find(')'), ('abc'):find('', 10), ('abc'):find('b', -2)
      ('uuid-1:42'):match('^(.-):(%d+)$')
      ('f(a(b))c'):match('%b()'), ('THE (q) x'):match('%f[%l]%l'), ('abab'):match('(ab)%1'), ('abc'):match('()b()')
      ('abc'):gsub('%w*', 'x'), ('abc'):gsub('', '-'), ('abc'):gsub('%w', '%0%0', 2), ('ab'):gsub('(a)(b)', '%2%1%%')
      ('a b'):gsub('%w', {a = 1}), ('a b'):gsub('%w', function(c) return c == 'b' and c:upper() end)`),
  ),
  bytes: lines(String.raw`
    redis.call('SET', 'k', '\255\0\233' .. ARGV[2]:sub(1, 4)) return {redis.call('STRLEN', 'k'), redis.call('GET', 'k'):byte(1, -1)}
    redis.call('SET', 'k', ARGV[2]:sub(1, 1)) redis.call('APPEND', 'k', ARGV[2]:sub(2)) return redis.call('GET', 'k')
    redis.call('SADD', 'k', '\254', '\255', '\237\178\128', '\128') return redis.call('SCARD', 'k')
    redis.call('ZADD', 'k', 0, '\255', 0, '🔒', 0, '～', 0, '\128', 0, 'z') return {redis.call('ZRANK', 'k', '🔒'), redis.call('ZRANK', 'k', '\128')}`),
  "bit operations": returning(
    ...lines(`
      bit.tobit(2^32 + 5), bit.tobit(2^31), bit.tobit(2.5), bit.tobit(-3.5), bit.tobit('7'), bit.tobit(2^60), bit.bnot(0)
      bit.band(0xff, 0x3c, 0xf), bit.bor(1, 2, 2^31), bit.bxor(5, 3), bit.band(-1), bit.bswap(0x12345680)
      bit.lshift(1, 31), bit.lshift(1, 33), bit.rshift(-1, 0), bit.rshift(-256, 8), bit.arshift(-256, 8)
      bit.rol(0x80000001, 1), bit.ror(3, 1), bit.rol(5, 0), bit.ror(5, -1)
      bit.tohex(-2), bit.tohex(255, -4), bit.tohex(0x12345, 2), bit.tohex(1, 0), bit.tohex(1, 20)
      bit.band()
      bit.lshift(1, 'x')`),
  ),
  "JSON texts": returning(
    ...lines(String.raw`
      cjson.encode({1, 'a', true, cjson.null, {}, {x = {0.1}}}), cjson.encode(nil), cjson.encode(1700000000000123), cjson.encode(1e-7)
      cjson.encode('"/\\\0\1\8\9\10\12\13\31\127' .. ARGV[2]), #cjson.encode('\255')
      cjson.encode({[3] = 1}), cjson.encode({[10] = 1}), cjson.encode({[0] = 1}), cjson.encode({[1.5] = 1}), #cjson.encode({1, a = 2})
      cjson.encode({1, 2, 3, 4, 5, [12] = 6}), cjson.decode(cjson.encode({owner = 'A', count = 2})).count
      type(cjson.null), tostring(cjson.null), cjson.null, cjson.decode('null') == cjson.null, cjson.decode('[null,1]'), cjson.decode(5)
      cjson.encode({[11] = 1})
      cjson.encode({[true] = 1})
      cjson.encode({type})
      cjson.encode(1/0)
      cjson.encode()
      cjson.encode(1, 2)
      cjson.decode(false)
      cjson.decode('')
      cjson.decode('{"a":null}').a.b
      redis.pcall('SET', 'k', cjson.null)`),
  ),
  replies: lines(String.raw`
    return
    return false
    return true
    return {3.99, -3.99, -0.5, 2^53, '3.99'}
    return {1, false, true, nil, 2}
    return {1, {2, {}}, {ok = 'FINE'}, {err = 'BAD thing'}, x = 1}
    return {err = 'A b', ok = 'c'}
    return {{err = 1}, {ok = true}, {ok = 'two\r\nlines'}, {err = 'TWO\r\nlines'}, tostring}
    return 1, 2
    return {redis.status_reply('DONE'), redis.error_reply('MY fault'), redis.error_reply('word'), redis.error_reply('-MY fault\n')}
    return {redis.error_reply(1), redis.status_reply(), redis.error_reply('MY fault').err, redis.error_reply('')}
    return {redis.replicate_commands()}
    redis.log('note')
    return (pcall(redis.log, 'loud', 'note')) or (pcall(redis.log, 4, 'note'))
    redis.log(redis.LOG_DEBUG, 'note') return {redis.sha1hex(''), redis.sha1hex(ARGV[2])}`),
  commands: lines(`
    local got = redis.call('GET', 'k') return {got == false, got == nil, type(got)}
    local set = redis.call('set', 'k', 'v') return {set == 'OK', set.ok, set}
    local r = {} for i, n in ipairs({3.0, 10/2, -7, 1.5, 2^53, 1700000000000}) do redis.call('SET', 'k', n) r[i] = redis.call('GET', 'k') end return r
    redis.call('SET', 'k', 2147483647) return redis.call('INCR', 'k') + 1 .. ''
    redis.call('RPUSH', 'k', ARGV[2], 2) return {redis.call('LRANGE', 'k', 0, -1), redis.call('TYPE', 'k')}
    redis.call('SET', 'k', 'v') return redis.call('PEXPIRE', 'k', 1.5)
    redis.call('SET', 'k', 'v') return redis.pcall('INCR', 'k')
    redis.call('SET', 'k', 'v') return {redis.pcall('INCR', 'k').err, pcall(redis.call, 'INCR', 'k')}
    return redis.call()
    return redis.call('GET')
    return redis.call('SET', 'k', nil)
    return redis.pcall('SET', 'k', {})
    return redis.call('EVAL', 'return 1', 0)`),
  errors: [
    "local a = 1\n\nlocal function f()\n  return redis.call('INCRBY', 'k', 'x') + 1\nend\nreturn (f())",
    ...lines(`
      error('boom')
      error('boom', 0)
      error(42)
      error({err = 'MY fault'})
      error(redis.error_reply('MY fault'))
      assert(false)
      assert(nil, 'why')
      return {pcall(error, 'x')}
      return {pcall(function() return 1, 2 end)}
      return {xpcall(function() error('x') end, function(e) return 'got ' .. e end)}
      x = 1
      redis = nil
      string.len = nil
      table.insert(math, 1)
      return missing
      return require('os')
      return io
      local t return t.x
      local t = {} return t.x.y
      local t = {} t.f()
      local n = ARGV[9] return n + 1
      return ARGV[2] + 1
      local s = false return 'a' .. s
      return 1 < '2'
      return {} < {}
      return #5
      local t = {} t[nil] = 1
      return tonumber()
      return ('x'):rep()
      return math.floor('x')
      return ipairs(nil)
      return unpack({}, 1, 1e6)
      return table.concat({{}})
      return ('a'):match('[a')
      return ('a'):match('(a')
      return ('a'):gsub('a', '%2')`),
  ],
};

/** Redis cannot compile these. The two compilers word their refusals differently. */
export const MALFORMED = [
  ...["return 1 +", "local a\nif a then", "return 'open", "\n\nlocal 1", "x y", "return 3x"],
  // Valid in Lua 5.3.
  ...[
    "return 7 // 2",
    "return 1 & 1",
    "return 1 | 1",
    "return ~1",
    "return 1 << 1",
    "return 1 >> 1",
    "goto a ::a::",
  ],
];
