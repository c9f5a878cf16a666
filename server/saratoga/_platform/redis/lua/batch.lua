-- Runs commands in order, and returns their replies. `NOW key` gives the time at that key's node.
local replies = {}
for index, command in ipairs(cmsgpack.unpack(ARGV[1])) do
  replies[index] = command[1] == 'NOW' and now() or redis.call(unpack(command))
end
return replies
