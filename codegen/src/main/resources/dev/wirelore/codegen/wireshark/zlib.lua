
-- Wireshark inflates a zlib stream, but does not say where it ends, whether it is whole, or
-- beforehand how much it holds. So the stream is first walked, by RFC 1950 and RFC 1951.
local CODE_LENGTH_ORDER = { 16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15 }

local function damaged(c) fail(c, "the zlib block is damaged") end

local function next_bit(c)
  if c.bit >= c.stop * 8 then fail(c, "the body ends inside a zlib block", 1) end
  c.bit = c.bit + 1
  return bit_at(c, c.bit - 1)
end

local function next_bits(c, width)
  local value = 0
  for place = 0, width - 1 do value = value + next_bit(c) * 2 ^ place end
  return math.floor(value)
end

-- For each length of code, the symbols that have it.
local function huffman_code(lengths, first, count)
  local code = {}
  for length = 0, 15 do code[length] = {} end
  for symbol = 0, count - 1 do table.insert(code[lengths[first + symbol] or 0], symbol) end
  return code
end

local function next_symbol(c, code)
  local rank = 0
  for length = 1, 15 do
    rank = rank * 2 + next_bit(c)
    if rank < #code[length] then return code[length][rank + 1] end
    rank = rank - #code[length]
  end
  damaged(c)
end

local fixed_lengths = {}
for symbol = 0, 317 do
  fixed_lengths[symbol] = symbol < 144 and 8 or symbol < 256 and 9 or symbol < 280 and 7 or symbol < 288 and 8 or 5
end
local fixed_literals, fixed_distances = huffman_code(fixed_lengths, 0, 288), huffman_code(fixed_lengths, 288, 30)

local function dynamic_codes(c)
  local literals = next_bits(c, 5) + 257
  local distances = next_bits(c, 5) + 1
  local lengths, filled = {}, 0
  for i = 1, next_bits(c, 4) + 4 do lengths[CODE_LENGTH_ORDER[i]] = next_bits(c, 3) end
  local code = huffman_code(lengths, 0, 19)
  lengths = {}
  while filled < literals + distances do
    local symbol = next_symbol(c, code)
    local length = symbol < 16 and symbol or symbol == 16 and lengths[filled - 1] or 0
    local run = symbol < 16 and 1 or symbol == 18 and 11 + next_bits(c, 7) or 3 + next_bits(c, symbol - 14)
    for _ = 1, run do lengths[filled], filled = length, filled + 1 end
  end
  return huffman_code(lengths, 0, literals), huffman_code(lengths, literals, distances)
end

local function coded_block_size(c, literals, distances)
  local size, symbol = 0, next_symbol(c, literals)
  while symbol ~= 256 do
    if symbol < 256 then
      size = size + 1
    else
      local extra = math.floor((symbol - 261) / 4)
      size = size + (symbol == 285 and 258 or symbol < 265 and symbol - 254
        or 3 + (4 + (symbol - 261) % 4) * 2 ^ extra + next_bits(c, extra))
      next_bits(c, math.floor(next_symbol(c, distances) / 2) - 1)
    end
    symbol = next_symbol(c, literals)
  end
  return size
end

local function block_size(c)
  local kind = next_bits(c, 2)
  if kind == 1 then return coded_block_size(c, fixed_literals, fixed_distances) end
  if kind == 2 then return coded_block_size(c, dynamic_codes(c)) end
  if kind == 3 then damaged(c) end
  local size = codings.BYTES(c, { width = 2 })
  if size + codings.BYTES(c, { width = 2 }) ~= 0xFFFF then damaged(c) end
  take(c, size)
  return size
end

local function adler32(bytes)
  local low, high = 1, 0
  for i = 1, #bytes do
    low = (low + bytes:byte(i)) % 65521
    high = (high + low) % 65521
  end
  return high * 65536 + low
end

local function check_room(c, size)
  if c.inflated + size > limits.packet_bytes then
    fail(c, "over the limit of " .. limits.packet_bytes .. " inflated bytes in one packet")
  end
end

local function unpack_stream(c)
  local from, size = position(c), 0
  local header = codings.BYTES(c, { width = 2, big = true })
  if header % 31 ~= 0 or header >= 0x8000 or bit_and(header, 0x0F20) ~= 0x0800 then damaged(c) end
  repeat
    local last = next_bit(c)
    size = size + block_size(c)
    check_room(c, size)
  until last == 1
  local checksum = codings.BYTES(c, { width = 4, big = true })
  local content = { tvb = c.buffer.tvb, raw = "", inflated = {} }
  if size > 0 then
    local packed = span(c.buffer, from, position(c))
    local ok, range = pcall(packed.uncompress, packed, "Inflated")
    if not (ok and range) then damaged(c) end
    content = new_buffer(range:tvb())
  end
  if #content.raw ~= size or adler32(content.raw) ~= checksum then damaged(c) end
  return { content = content, length = position(c) - from }
end

-- Reads one stream and gives a buffer of its content. A frame is read several times, but inflated once.
local function inflate(c)
  local from = position(c)
  local stream = c.buffer.inflated[from] or unpack_stream(c)
  c.buffer.inflated[from], c.bit = stream, from * 8
  take(c, stream.length)
  check_room(c, #stream.content.raw)
  c.inflated = c.inflated + #stream.content.raw
  return stream.content
end
