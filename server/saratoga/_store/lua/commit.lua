-- Runs a transaction's writes if all its reads still give what they gave. Returns 1 if so.
local reads, writes = cmsgpack.unpack(ARGV[1])
for _, read in ipairs(reads) do
  if tostring(redis.call(unpack(read, 2)) or '') ~= read[1] then
    return 0
  end
end
for _, write in ipairs(writes) do
  redis.call(unpack(write))
end
return 1
