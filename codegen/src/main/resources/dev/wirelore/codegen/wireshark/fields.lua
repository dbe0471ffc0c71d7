
-- The fields of Wireshark's tree, and how values are written in them.
local fields = {}

local function field(kind, path, label, names)
  local filter = proto.name:lower() .. "." .. path
  fields[#fields + 1] = names and ProtoField[kind](filter, label, base.DEC, names) or ProtoField[kind](filter, label)
  return fields[#fields]
end

local function shown_number(t, value)
  if not t.wide then return value end
  return t.signed and widened(value) or UInt64.new(halves(value))
end

local notations = {}

function notations.ipv4(bytes) return ("%d.%d.%d.%d"):format(bytes:byte(1, 4)) end
function notations.ipv4le(bytes) return notations.ipv4(bytes:reverse()) end
function notations.uuid(bytes) return (("xxxx-xx-xx-xx-xxxxxx"):gsub("x", "%%02x")):format(bytes:byte(1, 16)) end

-- RFC 5952: the first of the longest runs of two or more zero groups is left out.
function notations.ipv6(bytes)
  local groups = ":"
  for i = 1, 15, 2 do groups = groups .. ("%x:"):format(bytes:byte(i) * 256 + bytes:byte(i + 1)) end
  for zeros = 8, 2, -1 do
    local first, last = groups:find(":" .. ("0:"):rep(zeros), 1, true)
    if first then return groups:sub(2, first - 1) .. "::" .. groups:sub(last + 1, -2) end
  end
  return groups:sub(2, -2)
end

for name, notation in pairs(notations) do codes[name] = { decode = notation } end
