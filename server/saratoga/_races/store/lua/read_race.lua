-- KEYS: a race, its bucket's deadlines, and some of its logs. ARGV: its name among the deadlines.
-- Returns the time, its deadline, JSON and version, then each log's length and last line.
local stored = redis.call('HMGET', KEYS[1], 'race', 'version')
local reply = {now(), redis.call('ZSCORE', KEYS[2], ARGV[1]), stored[1], stored[2]}
for index = 3, #KEYS do
  reply[#reply + 1] = redis.call('LLEN', KEYS[index])
  reply[#reply + 1] = redis.call('LINDEX', KEYS[index], -1)
end
return reply
