-- KEYS: a race's audience, and its channel. Sets one process's count, and announces the total.
local key, channel = unpack(KEYS)
local process, count, keep_ms = unpack(ARGV)
if count == '0' then
  redis.call('HDEL', key, process)
else
  redis.call('HSET', key, process, count)
  redis.call('PEXPIRE', key, keep_ms)
end
local total = 0
for _, part in ipairs(redis.call('HVALS', key)) do
  total = total + part
end
redis.call('SPUBLISH', channel .. CHANNEL_SUFFIX, '#' .. total)
