-- KEYS: buckets' deadlines. ARGV: how far ahead to look, and the most to take from each.
-- Returns the time, then a member and its deadline for each found.
local found = {now()}
local horizon = string.format('%d', found[1] + ARGV[1])
for _, key in ipairs(KEYS) do
  local due = redis.call('ZRANGEBYSCORE', key, '-inf', horizon, 'WITHSCORES', 'LIMIT', 0, ARGV[2])
  for _, item in ipairs(due) do
    found[#found + 1] = item
  end
end
return found
