-- A token bucket, kept as the instant at which it will be full again.
-- ARGV: the ms that one token takes to come back, and the most tokens. Returns the ms to wait.
local time, interval, burst = now(), tonumber(ARGV[1]), tonumber(ARGV[2])
local owed = math.max(0, (redis.call('GET', KEYS[1]) or 0) - time) + interval
if owed > interval * burst then
  return owed - interval * burst
end
redis.call('SET', KEYS[1], string.format('%d', time + owed), 'PX', string.format('%d', owed))
return 0
