-- Returns the time, the race's deadline and JSON, and each seat's name, tag and end of log.
local id = ARGV[1]
local deadline = redis.call('ZSCORE', PREFIX .. 'deadlines', id)
local race = redis.call('HGET', PREFIX .. 'race:' .. id, 'race')
local seats = {}
for index, seat in ipairs(race and cjson.decode(race).seats or {}) do
  local player = redis.call('HMGET', PREFIX .. 'player:' .. (seat.ghost_of or seat.id), 'name', 'tag')
  local log = PREFIX .. 'log:' .. id .. ':' .. seat.id
  seats[index] = {player[1], player[2], redis.call('LLEN', log), redis.call('LINDEX', log, -1)}
end
return {now(), deadline, race, seats}
