-- A node's heartbeat. It claims the first `wanted` keys and gives up the rest, all in one step.
-- It returns, for each wanted key, the address of another node that holds it, and then the
-- addresses of all the nodes that are alive.
local name, url, lease, wanted = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])

redis.call('SET', 'afterglow:node:' .. name, url, 'PX', lease)
redis.call('SADD', 'afterglow:nodes', name)
redis.call('PEXPIRE', 'afterglow:nodes', lease)

local urls, nodes = {}, {}
for _, node in ipairs(redis.call('SMEMBERS', 'afterglow:nodes')) do
  urls[node] = redis.call('GET', 'afterglow:node:' .. node)
  if urls[node] then
    table.insert(nodes, urls[node])
  else
    redis.call('SREM', 'afterglow:nodes', node)
  end
end

local holders = {}
for index, key in ipairs(KEYS) do
  local holder = redis.call('GET', key)
  if index > wanted then
    if holder == name then
      redis.call('DEL', key)
    end
  elseif holder and holder ~= name and urls[holder] then
    holders[index] = urls[holder]
  else
    redis.call('SET', key, name, 'PX', lease)
    holders[index] = false
  end
end
return { holders, nodes }
