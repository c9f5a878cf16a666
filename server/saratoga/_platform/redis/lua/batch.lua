-- Runs commands in order, and returns their replies.
local replies = {}
for index, command in ipairs(cmsgpack.unpack(ARGV[1])) do
  replies[index] = redis.call(unpack(command))
end
return replies
