
-- A cursor lies over a `buffer`. It has the next `bit`, and the byte at which it must `stop`.
local function new_buffer(tvb) return { tvb = tvb, raw = tvb:raw(), inflated = {} } end

local function position(c) return math.ceil(c.bit / 8) end
local function remaining(c) return c.stop - position(c) end

-- Wireshark allows no range to start at the end, not even an empty one.
local function span(buffer, from, to) return buffer.tvb(math.min(from, buffer.tvb:len() - 1), to - from) end

-- `missing` is how many more bytes would have to follow. Inside a block of a known size, none would help.
local function fail(c, why, missing)
  error({ why = why, missing = c.confined == 0 and missing or 0 }, 0)
end

local function take(c, wanted)
  local at, length = position(c), roughly(wanted)
  if length < 0 then fail(c, "an impossible length") end
  if at + length > c.stop then fail(c, "the body ends inside a field", at + length - c.stop) end
  c.bit = math.floor(at + length) * 8
  return at
end

local function next_is(c, bytes)
  local at = position(c)
  return at + #bytes <= c.stop and c.buffer.raw:sub(at + 1, at + #bytes) == bytes
end

local function accept(c, bytes)
  local found = next_is(c, bytes)
  take(c, found and #bytes or 0)
  return found
end

-- After the first no, the answer stays no: a later and smaller field must not be read from the wrong place.
local function present(c, bits)
  c.ended = c.ended or (bits ~= nil and c.bit + bits > c.stop * 8)
  return not c.ended
end

local function byte(c) return c.buffer.raw:byte(take(c, 1) + 1) end

local function bit_at(c, index, from_top)
  local place = from_top and 7 - index % 8 or index % 8
  return math.floor(c.buffer.raw:byte(math.floor(index / 8) + 1) / 2 ^ place) % 2
end

local codings = {}

function codings.BYTES(c, t)
  local at, value = take(c, t.width), 0
  for i = 1, t.width do
    value = plus(times(value, 256), c.buffer.raw:byte(at + (t.big and i or t.width + 1 - i)))
  end
  return t.signed and sign_extended(value, t.width * 8) or value
end

function codings.BITS(c, t)
  if c.bit + t.width > c.stop * 8 then fail(c, "the body ends inside a field", 1) end
  local value = 0
  for i = 1, t.width do
    value = plus(times(value, 2), bit_at(c, c.bit + (t.big and i - 1 or t.width - i), t.big))
  end
  c.bit = c.bit + t.width
  return t.signed and sign_extended(value, t.width) or value
end

local function varint(c)
  local value = 0
  for place = 0, 63, 7 do
    local part = byte(c)
    if place == 63 and part > 1 then fail(c, "a varint runs past 64 bits") end
    value = plus(value, shift_left(part % 128, place))
    if part < 128 then return value end
  end
end

function codings.VARINT(c, t)
  local value = varint(c)
  return t.zigzag and bit_xor(shift_right_unsigned(value, 1), minus(0, bit_and(value, 1))) or value
end

local function sextet(c, at)
  local part = c.buffer.raw:byte(at + 1)
  if part < 64 or part > 127 then fail(c, "this byte cannot be part of a number") end
  return part - 64
end

function codings.B64(c, t)
  local at, value = take(c, t.width), 0
  for i = 0, t.width - 1 do value = value * 64 + sextet(c, at + i) end
  return value
end

function codings.VL64(c)
  local first = sextet(c, take(c, 1))
  if first < 8 or first > 55 then fail(c, "this byte cannot start a VL64") end
  local more = math.floor(first / 8) - 1
  local at, value = take(c, more), 0
  for i = more - 1, 0, -1 do value = value * 64 + sextet(c, at + i) end
  value = value * 4 + first % 4
  return first % 8 >= 4 and 0 - value or value
end

local function read_number(c, t) return codings[t.coding](c, t) end
