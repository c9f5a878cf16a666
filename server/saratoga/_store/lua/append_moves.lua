-- Stores and announces the waiting moves of many seats. A seat's moves go in all or none.
-- KEYS: for each seat its race and its log, then its bucket's deadlines if the last move decides.
-- Returns the time, and a letter a seat: Stored, Closed, Replaced, or Mismatched with the log.
local call, format, time = redis.call, string.format, now()
local SETTLE_WITHIN_MS = 1000

local function append(race, log, player, socket, starts_at, stored, moves)
  local gate = call('HMGET', race, player, 'ends_at')
  if gate[1] ~= socket then
    return gate[1] and gate[2] and 'R' or 'C' -- Without an end, the field holds a packed log.
  end
  local elapsed = time - starts_at
  if elapsed < 0 or time >= gate[2] + 0 then
    return 'C'
  end
  for index = 1, #moves do
    moves[index] = format('%d %s', elapsed, moves[index])
  end
  if call('RPUSH', log, unpack(moves)) ~= stored + #moves then
    call('RPOP', log, #moves) -- So rare that undoing is cheaper than asking first.
    return 'M'
  end
  local lines = moves[2] and table.concat(moves, ',') or moves[1]
  call('SPUBLISH', log, format('%s,%d,%s', player, stored, lines))
  return 'S'
end

-- The new version fails any transaction that read the race without this move. The deadline has
-- some process settle the result, should this one die first.
local function flag(race, deadlines, name, closes)
  call('HINCRBY', race, 'version', 1)
  call('ZADD', deadlines, 'LT', format('%d', time + SETTLE_WITHIN_MS), name)
  if closes then
    call('HSET', race, 'ends_at', format('%d', time))
  end
end

local batch, outcomes, key = cmsgpack.unpack(ARGV[1]), {}, 1
for first = 1, #batch, 6 do
  local race, decisive = KEYS[key], batch[first + 5]
  local outcome = append(race, KEYS[key + 1], unpack(batch, first, first + 4))
  key = key + 2
  if decisive then
    if outcome == 'S' then
      flag(race, KEYS[key], decisive[1], decisive[2])
    end
    key = key + 1
  end
  outcomes[#outcomes + 1] = outcome
end
return {time, table.concat(outcomes)}
