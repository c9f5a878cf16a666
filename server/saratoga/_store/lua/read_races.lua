-- Returns the time, and for each id: the race's deadline and JSON, and each seat's name, tag and
-- end of log.
local function read(id)
  local deadline = redis.call('ZSCORE', PREFIX .. 'deadlines', id)
  local race = redis.call('HGET', PREFIX .. 'race:' .. id, 'race')
  local seats = {}
  for index, seat in ipairs(race and cjson.decode(race).seats or {}) do
    local account = PREFIX .. 'player:' .. (seat.ghost_of or seat.id)
    local player = redis.call('HMGET', account, 'name', 'tag')
    local log = PREFIX .. 'log:' .. id .. ':' .. seat.id
    seats[index] = {player[1], player[2], redis.call('LLEN', log), redis.call('LINDEX', log, -1)}
  end
  return {deadline, race, seats}
end

local races = {}
for index, id in ipairs(ARGV) do
  races[index] = read(id)
end
return {now(), races}
