-- For backups: returns each key's type, time to live, size and, within ARGV[1] items in all, its
-- contents. If ARGV[2] names a deadline, the last key holds it, and it is returned first.
local budget, count, found = tonumber(ARGV[1]), #KEYS, {false}
local sizes = {hash = 'HLEN', list = 'LLEN', set = 'SCARD', zset = 'ZCARD'}
local readers = {
  string = function(key) return {redis.call('GET', key)} end,
  hash = function(key) return redis.call('HGETALL', key) end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  zset = function(key) return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
}
if ARGV[2] then
  found[1], count = redis.call('ZSCORE', KEYS[count], ARGV[2]), count - 1
end
for index = 1, count do
  local key, items = KEYS[index], false
  local kind = redis.call('TYPE', key).ok
  local size = sizes[kind] and redis.call(sizes[kind], key) or 0
  if readers[kind] and size <= budget then
    budget, items = budget - size, readers[kind](key)
  end
  found[index + 1] = {kind, redis.call('PTTL', key), size, items}
end
return found
