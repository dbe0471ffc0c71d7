
-- Arithmetic that wraps at 64 bits. Lua 5.2 has only doubles, so a value is a Lua number where
-- that is exact, and an Int64 otherwise. Each value thus has one form, and == compares any two.
local EXACT = 2 ^ 53

local function is_small(value) return type(value) == "number" end
local function widened(value) return is_small(value) and Int64.new(value) or value end
local function roughly(value) return is_small(value) and value or value:tonumber() end
local function table_key(value) return is_small(value) and value or tostring(value) end

local function narrowed(wide)
  local number = wide:tonumber()
  return -EXACT < number and number < EXACT and number or wide
end

-- Int64's own lower() and higher() give the halves of a negative number's magnitude, and not its bits.
local function halves(value)
  local wide = widened(value)
  return wide:lshift(32):rshift(32):tonumber(), wide:rshift(32):tonumber()
end

local function wrapping(operation)
  return function(a, b)
    local result = is_small(a) and is_small(b) and operation(a, b)
    if result and -EXACT < result and result < EXACT then return result end
    return narrowed(operation(widened(a), widened(b)))
  end
end

local function bitwise(method)
  return function(a, b) return narrowed(Int64[method](widened(a), widened(b))) end
end

local function shift(method)
  return function(a, b) return narrowed(Int64[method](widened(a), (is_small(b) and b or halves(b)) % 64)) end
end

local function less(a, b)
  if is_small(a) and is_small(b) then return a < b end
  return widened(a) < widened(b)
end

local plus, minus = wrapping(function(a, b) return a + b end), wrapping(function(a, b) return a - b end)
local times = wrapping(function(a, b) return a * b end)
local bit_or, bit_and, bit_xor = bitwise("bor"), bitwise("band"), bitwise("bxor")
local shift_left, shift_right, shift_right_unsigned = shift("lshift"), shift("arshift"), shift("rshift")

local operators = {
  ["=="] = function(a, b) return a == b and 1 or 0 end,
  ["!="] = function(a, b) return a == b and 0 or 1 end,
  ["<"] = function(a, b) return less(a, b) and 1 or 0 end,
  ["<="] = function(a, b) return less(b, a) and 0 or 1 end,
  [">"] = function(a, b) return less(b, a) and 1 or 0 end,
  [">="] = function(a, b) return less(a, b) and 0 or 1 end,
  ["|"] = bit_or, ["^"] = bit_xor, ["&"] = bit_and, ["<<"] = shift_left, [">>"] = shift_right,
  ["+"] = plus, ["-"] = minus, ["*"] = times,
  -- The processor traps on the smallest number divided by -1.
  ["/"] = function(a, b) return b == -1 and minus(0, a) or narrowed(widened(a) / widened(b)) end,
  ["%"] = function(a, b) return b == -1 and 0 or narrowed(widened(a) % widened(b)) end,
}

local function lowest_bits(value, width) return bit_and(value, shift_right_unsigned(-1, -width)) end
local function sign_extended(value, width) return shift_right(shift_left(value, -width), -width) end

local function count_ones(value)
  local ones = 0
  for _, half in ipairs({ halves(value) }) do
    local left = half
    while left > 0 do ones, left = ones + left % 2, math.floor(left / 2) end
  end
  return ones
end
