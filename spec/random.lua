-- Lehmer's generator, which gives the same numbers on every Lua.
return function(seed)
  local state = seed * 7919.0 % 2147483647
  local random = {}
  function random.number(low, high)
    state = state * 48271 % 2147483647
    return low + (high - low) * (state / 2147483647)
  end
  function random.integer(low, high) return math.floor(random.number(low, high + 1)) end
  function random.pick(list) return list[random.integer(1, #list)] end
  function random.vector(size)
    return { x = random.number(-size, size), y = random.number(-size, size), z = random.number(-size, size) }
  end
  return random
end
