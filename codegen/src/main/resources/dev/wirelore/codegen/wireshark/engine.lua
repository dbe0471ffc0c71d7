
local fields, layouts = {}, { client = {}, server = {} }

local function field(kind, filter, label, names)
  if not fields[filter] then
    fields[filter] = names and ProtoField[kind](filter, label, base.DEC, names) or ProtoField[kind](filter, label)
  end
  return fields[filter]
end

local prefix = proto.name:lower()
local id_field, name_field = field("uint32", prefix .. ".id", "id"), field("string", prefix .. ".name", "name")
local rest_field, error_field = field("bytes", prefix .. ".rest", "(rest)"), field("string", prefix .. ".error", "error")

local function message(side, id, name, members)
  layouts[side][id] = layouts[side][id] or {}
  table.insert(layouts[side][id], { name = name, members = members })
end

-- Lua 5.2 has only doubles, so expressions are exact up to 53 bits.
local function bitwise(method)
  return function(a, b) return Int64[method](Int64.new(a), Int64.new(b)):tonumber() end
end
local function truth(test) return function(a, b) return test(a, b) and 1 or 0 end end
local operators = {
  ["||"] = truth(function(a, b) return a ~= 0 or b ~= 0 end), ["&&"] = truth(function(a, b) return a ~= 0 and b ~= 0 end),
  ["=="] = truth(function(a, b) return a == b end), ["!="] = truth(function(a, b) return a ~= b end),
  ["<"] = truth(function(a, b) return a < b end), ["<="] = truth(function(a, b) return a <= b end),
  [">"] = truth(function(a, b) return a > b end), [">="] = truth(function(a, b) return a >= b end),
  ["|"] = bitwise("bor"), ["^"] = bitwise("bxor"), ["&"] = bitwise("band"),
  ["<<"] = function(a, b) return a * 2 ^ b end, [">>"] = function(a, b) return math.floor(a / 2 ^ b) end,
  ["+"] = function(a, b) return a + b end, ["-"] = function(a, b) return a - b end, ["*"] = function(a, b) return a * b end,
  ["/"] = function(a, b) return (math.modf(a / b)) end, ["%"] = math.fmod,
  rotate = function(a, by, width)
    local split = 2 ^ (width - by % width)
    return a % split * 2 ^ (by % width) + math.floor(a % 2 ^ width / split)
  end,
}

local function evaluate(expr, slots, input)
  if type(expr) == "number" then return expr end
  if expr.input then return input end
  if expr.slot then return slots[expr.slot] end
  return operators[expr[1]](evaluate(expr[2], slots, input), evaluate(expr[3], slots, input), expr.width)
end

-- A cursor has the buffer `tvb`, its bytes as `raw`, the next `bit`, and the byte at which it must `stop`.
local function position(c) return math.ceil(c.bit / 8) end

local function take(c, length)
  local at = position(c)
  if length < 0 or at + length > c.stop then error("the body ends inside a field", 0) end
  c.bit = (at + length) * 8
  return at
end

local function accept(c, bytes)
  local at = position(c)
  return at + #bytes <= c.stop and c.raw:sub(at + 1, at + #bytes) == bytes and take(c, #bytes)
end

local function byte(c) return c.raw:byte(take(c, 1) + 1) end

-- Gives an Int64.
local function read_number(c, t)
  local value = Int64.new(0)
  local function put(part, shift) value = value:bor(Int64.new(part):lshift(shift)) end
  if t.coding == "BYTES" then
    for i = 0, t.width - 1 do put(byte(c), 8 * (t.big and t.width - 1 - i or i)) end
    if t.signed then value = value:lshift(64 - 8 * t.width):arshift(64 - 8 * t.width) end
  elseif t.coding == "BITS" then
    if c.bit + t.width > c.stop * 8 then error("the body ends inside a field", 0) end
    for i = 0, t.width - 1 do put(math.floor(c.raw:byte(math.floor((c.bit + i) / 8) + 1) / 2 ^ ((c.bit + i) % 8)) % 2, i) end
    c.bit = c.bit + t.width
  elseif t.coding == "VARINT" then
    for shift = 0, 63, 7 do
      local part = byte(c)
      put(part % 128, shift)
      if part < 128 then break end
    end
  else
    local function sextet()
      local part = byte(c)
      if part < 64 or part > 127 then error("this byte cannot be part of a number", 0) end
      return part - 64
    end
    if t.coding == "B64" then
      for i = t.width - 1, 0, -1 do put(sextet(), 6 * i) end
    else
      local first = sextet()
      if first < 8 or first > 55 then error("this byte cannot start a VL64", 0) end
      put(first % 4, 0)
      for i = 1, math.floor(first / 8) - 1 do put(sextet(), 6 * i - 4) end
      if first % 8 >= 4 then value = -value end
    end
  end
  return value
end

local function size(c, t, slots)
  if t.fixed then return t.fixed end
  if t.count then return evaluate(t.count, slots) end
  if t.prefix then return read_number(c, t.prefix):tonumber() end
  local found = t.stop and c.raw:find(t.stop, position(c) + 1, true)
  if found and found <= c.stop then return found - 1 - position(c) end
  if t.required then error("the body ends before a closing byte", 0) end
  return c.stop - position(c)
end

local function present(c, bits)
  c.ended = c.ended or (bits ~= nil and c.bit + bits > c.stop * 8)
  return not c.ended
end

-- Of variants that read as far, the one with the fewest implausible values is taken.
local function weigh(c, odd) c.oddities = c.oddities + (odd and 1 or 0) end

local function text_key(bytes)
  if #bytes > 6 then return -1 end
  local key = #bytes
  for i = 1, #bytes do key = key * 256 + bytes:byte(i) end
  return key
end

local function skip_padding(c, m)
  local stop, stray = math.min(c.bit + m.pad, c.stop * 8), false
  for bit = c.bit, m.zero and stop - 1 or -1 do
    stray = stray or math.floor(c.raw:byte(math.floor(bit / 8) + 1) / 2 ^ (bit % 8)) % 2 == 1
  end
  weigh(c, stray)
  c.bit = stop
end

local encodings = { ["UTF-8"] = ENC_UTF_8, ["ISO-8859-1"] = ENC_ISO_8859_1, GBK = ENC_GB18030 }
local read_members, read_value

local function read_sized(c, f, t, slots)
  local length = size(c, t, slots)
  if f.lead and t.fixed and t.charset then length = math.min(length, c.stop - position(c)) end
  local at = take(c, length)
  if t.consumed then accept(c, t.stop) end
  if not t.charset then return c.raw:sub(at + 1, at + length) end
  local zero = t.padded and c.raw:find("\0", at + 1, true)
  if zero then length = math.min(length, zero - 1 - at) end
  local bytes = c.raw:sub(at + 1, at + length)
  if f.slot then slots[f.slot] = text_key(bytes) end
  weigh(c, f.digits and not bytes:find("^%-?%d*$") or bytes:find("[^\t\n\r -\255]"))
  return length == 0 and "" or c.tvb(at, length):string(encodings[t.charset] or ENC_ASCII)
end

local function read_array(c, f, t, slots, tree)
  local function entry()
    local before = c.bit
    read_value(c, f, t.element, slots, tree)
    if c.bit == before and not c.ended then error("no entry starts here", 0) end
  end
  if t.again then
    repeat entry() until not accept(c, t.again)
  elseif t.to_end or t.stop then
    while c.stop - position(c) >= t.least and c.raw:sub(position(c) + 1, position(c) + 1) ~= t.stop do entry() end
    if t.consumed and not accept(c, t.stop) and t.required then error("the body ends before a closing byte", 0) end
  else
    for _ = 1, size(c, t, slots) do
      if not present(c, t.fixed and f.lead and t.lead or nil) then break end
      entry()
    end
  end
end

function read_value(c, f, t, slots, tree)
  if t.element then return read_array(c, f, t, slots, tree) end
  local from = math.floor(c.bit / 8)
  local function range() return c.tvb(math.min(from, c.tvb:len() - 1), position(c) - from) end
  local hidden = f.secret and not proto.prefs.secrets
  if t.members then
    local outer, branch = c.stop, tree and tree:add(range(), f.name)
    if t.boxed then
      local length = read_number(c, { coding = "VARINT" }):tonumber()
      c.stop = math.min(outer, position(c) + length)
    end
    read_members(c, t.members, {}, not hidden and branch or nil)
    if t.boxed then c.bit, c.stop = c.stop * 8, outer end
    if branch then branch:set_len(position(c) - from) end
    return
  end
  local value
  if t.coding then
    value = read_number(c, t)
    if f.unscramble then value = Int64.new(evaluate(f.unscramble, slots, value:tonumber()) % 2 ^ (8 * t.width)) end
    local number = value:tonumber()
    if f.slot then slots[f.slot] = number end
    weigh(c, f.least and (number < f.least or number > f.most))
    weigh(c, t.usual and not t.usual[number])
    value = not t.wide and value:tonumber() or t.signed and value or UInt64.new(value:lower(), value:higher() % 2 ^ 32)
  elseif t.real then
    local bytes = c.tvb(take(c, t.real), t.real)
    value = t.big and bytes:float() or bytes:le_float()
  else
    value = read_sized(c, f, t, slots)
  end
  if tree and hidden then tree:add(range(), f.name .. ": (masked)") elseif tree then tree:add(t.shown, range(), value) end
end

local function read_keyed(c, block, slots, tree)
  local seen = {}
  while position(c) < c.stop do
    local match
    for _, entry in ipairs(block.keyed) do
      if not seen[entry] and accept(c, entry[1]) then match = entry break end
    end
    if match then
      seen[match] = true
      read_value(c, match[2], match[2].type, slots, tree)
    elseif block.protobuf then
      local varint = { coding = "VARINT" }
      local kind = read_number(c, varint):tonumber() % 8
      if kind == 0 then read_number(c, varint)
      else take(c, kind == 2 and read_number(c, varint):tonumber() or kind == 1 and 8 or kind == 5 and 4 or -1) end
    else
      return
    end
  end
end

function read_members(c, members, slots, tree)
  for _, m in ipairs(members) do
    if not present(c, m.lead) then return end
    if m.type then read_value(c, m, m.type, slots, tree)
    elseif m.pad then skip_padding(c, m)
    elseif m.keyed then read_keyed(c, m, slots, tree)
    elseif m.test then read_members(c, evaluate(m.test, slots, c.stop - position(c)) ~= 0 and m.yes or m.no, slots, tree)
    elseif m.literal and not accept(c, m.literal) or m.rule and evaluate(m.rule, slots, c.stop - position(c)) == 0 then
      error("the layout does not fit", 0)
    end
  end
end

local function dissect(tvb, id, body, stop, variants, tree)
  local function run(layout, into)
    local c = { tvb = tvb, raw = tvb:raw(), bit = body * 8, stop = stop, oddities = 0 }
    local ok, problem = pcall(read_members, c, layout.members, {}, into)
    return (ok and 2 ^ 50 or 0) + (position(c) * 2 + (c.ended and 1 or 2)) * 2 ^ 24 - c.oddities, position(c), not ok and problem
  end
  local best, best_score = variants[1], -1
  for _, layout in ipairs(#variants > 1 and variants or {}) do
    local score = run(layout, nil)
    if score > best_score then best, best_score = layout, score end
  end
  local node = tree:add(proto, tvb(), best.name)
  node:add(id_field, tvb(0, body), id)
  node:add(name_field, tvb(0, body), best.name)
  local _, reached, problem = run(best, node)
  if problem then node:add(error_field, tvb(), problem)
  elseif reached < stop then node:add(rest_field, tvb(reached, stop - reached)) end
  return best.name
end

local unknown = { { name = "(unknown)", members = {} } }

function proto.dissector(tvb, info, tree)
  local from_server = info.src_port == info.match_uint
  info.cols.protocol = proto.name
  local at = 0
  while at < tvb:len() do
    local length, id, body, stop = frame(tvb, at, from_server)
    if length == 0 then
      tree:add(error_field, tvb(at), "an impossible length")
      break
    elseif not length or length > tvb:len() - at then
      info.desegment_offset = at
      info.desegment_len = length and length - (tvb:len() - at) or DESEGMENT_ONE_MORE_SEGMENT
      break
    end
    local variants = layouts[from_server and "server" or "client"][id] or unknown
    info.cols.info:append(" " .. dissect(tvb(at, length):tvb(), id, body, stop, variants, tree))
    at = at + length
  end
  return tvb:len()
end

local function register()
  local list, bound = {}, usual_ports
  for _, each in pairs(fields) do table.insert(list, each) end
  proto.fields = list
  proto.prefs.ports = Pref.range("Server ports", usual_ports, "The TCP ports of the game's servers", 65535)
  proto.prefs.secrets = Pref.bool("Show secrets", false, "Show passwords, tickets and keys")
  local tcp = DissectorTable.get("tcp.port")
  tcp:add_for_decode_as(proto)
  if bound ~= "" then tcp:add(bound, proto) end
  function proto.prefs_changed()
    if bound ~= "" then tcp:remove(bound, proto) end
    bound = proto.prefs.ports
    if bound ~= "" then tcp:add(bound, proto) end
  end
end

