-- Returns the time, races whose deadline has come, the next deadline, and lapsed processes.
local time = now()
local deadlines = PREFIX .. 'deadlines'
local later = redis.call('ZRANGEBYSCORE', deadlines, time + 1, '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
return {
  time,
  redis.call('ZRANGEBYSCORE', deadlines, '-inf', time, 'LIMIT', 0, ARGV[1]),
  later[2] or false,
  redis.call('ZRANGEBYSCORE', PREFIX .. 'processes', '-inf', time),
}
