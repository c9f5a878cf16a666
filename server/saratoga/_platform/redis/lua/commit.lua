-- Runs a transaction's writes if all its reads still give what they gave. Returns 1 if so.
local call, reads, replies, writes = redis.call, unpack(cmsgpack.unpack(ARGV[1]))
for index = 1, #reads do
  if tostring(call(unpack(reads[index])) or '') ~= replies[index] then
    return 0
  end
end
for index = 1, #writes do
  call(unpack(writes[index]))
end
return 1
