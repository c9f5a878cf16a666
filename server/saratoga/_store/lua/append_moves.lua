-- Stores and announces the waiting moves of many seats. A seat's moves go in all or none.
-- Returns one letter a seat: Stored, Closed, Replaced, or Mismatched with what is stored.
local call, format, time, outcomes = redis.call, string.format, now(), {}
local RACE, LOG, NEWS = PREFIX .. 'race:', PREFIX .. 'log:', PREFIX .. 'news:'

local function why_not(gate, expected)
  local owner = string.match(gate or '', '^%S+')
  if not owner then
    return 'C'
  end
  return owner == string.match(expected, '^%S+') and 'M' or 'R'
end

-- The two instants are those in `expected`, sent apart because parsing them here is slow.
local function append(race, player, expected, starts_at, ends_at, stored, moves)
  local gate = call('HGET', RACE .. race, player)
  if gate ~= expected then
    return why_not(gate, expected)
  end
  if time < starts_at or time >= ends_at then
    return 'C'
  end
  local log = LOG .. race .. ':' .. player
  if call('LLEN', log) ~= stored then
    return 'M'
  end
  for index = 1, #moves do
    moves[index] = format('%d %s', time - starts_at, moves[index])
  end
  call('RPUSH', log, unpack(moves))
  local entries = moves[2] and table.concat(moves, ',') or moves[1]
  call('PUBLISH', NEWS .. race, format('%s,%d,%s', player, stored, entries))
  return 'S'
end

local batch = cmsgpack.unpack(ARGV[1])
for first = 1, #batch, 7 do
  outcomes[#outcomes + 1] = append(unpack(batch, first, first + 6))
end
return table.concat(outcomes)
