-- Stores and announces the waiting moves of many seats. A seat's moves go in all or none.
-- KEYS: for each seat its race and its log, then its bucket's deadlines if the last move decides.
-- ARGV: one flat list, which costs less than a table a seat. See `MoveQueue.load`.
-- Returns the time, and a letter a seat: Stored, Closed, Replaced, or Mismatched with the log.
local call, format, time = redis.call, string.format, now()
local batch = cmsgpack.unpack(ARGV[1])
local SETTLE_WITHIN_MS = 1000

local function append(race, log, first, last, player, socket, starts_at, backdate_ms, stored)
  local gate = call('HMGET', race, player, 'ends_at')
  if gate[1] ~= socket then
    return gate[1] and gate[2] and 'R' or 'C' -- Without an end, the field holds a packed log.
  end
  local elapsed, count = time - starts_at, last - first + 1
  if elapsed < 0 or time >= gate[2] + 0 then
    return 'C'
  end
  local stamp = format('%d ', elapsed > backdate_ms and elapsed - backdate_ms or 0)
  for index = first, last do
    batch[index] = stamp .. batch[index]
  end
  if call('RPUSH', log, unpack(batch, first, last)) ~= stored + count then
    call('RPOP', log, count) -- So rare that undoing is cheaper than asking first.
    return 'M'
  end
  local lines = count == 1 and batch[first] or table.concat(batch, ',', first, last)
  call('SPUBLISH', log .. CHANNEL_SUFFIX, format('%s,%d,%s', player, stored, lines))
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

local keys, outcomes, key, at = KEYS, {}, 1, 1
while batch[at] do
  local race, decisive, last = keys[key], batch[at + 5], at + 6 + batch[at + 6]
  local outcome = append(race, keys[key + 1], at + 7, last, unpack(batch, at, at + 4))
  key, at = key + 2, last + 1
  if decisive then
    if outcome == 'S' then
      flag(race, keys[key], decisive[1], decisive[2])
    end
    key = key + 1
  end
  outcomes[#outcomes + 1] = outcome
end
return {time, table.concat(outcomes)}
