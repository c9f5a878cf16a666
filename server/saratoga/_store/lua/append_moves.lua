-- Stores and announces the waiting moves of many seats. A seat's moves go in all or none.
-- Returns one letter a seat: Stored, Closed, Replaced, or Mismatched with the stored log.
local call, time, outcomes = redis.call, now(), {}

local function append(race, player, socket, stored, moves)
  local gate = call('HGET', PREFIX .. 'race:' .. race, player) or ''
  local owner, starts_at, ends_at = string.match(gate, '^(%S+) (%d+) (%d+)$')
  if not owner or time < tonumber(starts_at) or time >= tonumber(ends_at) then
    return 'C'
  end
  if owner ~= socket then
    return 'R'
  end
  local log = PREFIX .. 'log:' .. race .. ':' .. player
  if call('LLEN', log) ~= stored then
    return 'M'
  end
  local ms = string.format('%d ', time - starts_at)
  for index = 1, #moves do
    moves[index] = ms .. moves[index]
  end
  call('RPUSH', log, unpack(moves))
  local news = string.format('%s,%d,', player, stored) .. table.concat(moves, ',')
  call('PUBLISH', PREFIX .. 'news:' .. race, news)
  return 'S'
end

for index, seat in ipairs(cmsgpack.unpack(ARGV[1])) do
  outcomes[index] = append(unpack(seat))
end
return table.concat(outcomes)
