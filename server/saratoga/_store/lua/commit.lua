-- Runs a transaction's writes if all its reads still give what they gave, and the time is within
-- its period, if it has one. Returns 1 if so.
local reads, writes, period = cmsgpack.unpack(ARGV[1])
if period then
  local time = now()
  if time < period[1] or time > period[2] then
    return 0
  end
end
for _, read in ipairs(reads) do
  if tostring(redis.call(unpack(read, 2)) or '') ~= read[1] then
    return 0
  end
end
for _, write in ipairs(writes) do
  redis.call(unpack(write))
end
return 1
