-- Returns every key with its type, time to live and contents, as of one instant.
local readers = {
  string = function(key) return {redis.call('GET', key)} end,
  hash = function(key) return redis.call('HGETALL', key) end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  zset = function(key) return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
}
local snapshot = {}
for index, key in ipairs(redis.call('KEYS', PREFIX .. '*')) do
  local kind = redis.call('TYPE', key).ok
  snapshot[index] = {string.sub(key, #PREFIX + 1), kind, redis.call('PTTL', key), readers[kind](key)}
end
return snapshot
