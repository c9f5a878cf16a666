-- Runs commands in order, and returns their replies. For what a full Redis would refuse otherwise.
local replies = {}
for index, command in ipairs(cmsgpack.unpack(ARGV[1])) do
  replies[index] = redis.call(unpack(command))
end
return replies
