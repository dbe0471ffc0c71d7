-- Prints the exact value of every field, as tshark's own formats round floats and shorten text.
local printer = Proto("print_fields", "Prints every field")

local function hex(text)
  return (text:gsub(".", function(c) return ("%02x"):format(c:byte()) end))
end

local function exact(info)
  if info.name == "_ws.lua.error" then return hex("a Lua error") end
  if info.type == ftypes.NONE or info.type == ftypes.PROTOCOL then return nil end
  if info.type == ftypes.GUID then return hex(info.display) end
  local value = info.value
  if info.type == ftypes.BYTES then return value and value:len() > 0 and value:tohex():lower() or "" end
  if info.type == ftypes.STRING or info.type == ftypes.IPv4 or info.type == ftypes.IPv6 then return hex(tostring(value)) end
  if type(value) == "boolean" then return value and "1" or "0" end
  return type(value) == "number" and ("%.17g"):format(value) or tostring(value)
end

local below = { frame = true, eth = true, ip = true, tcp = true }

function printer.dissector(_, packet)
  for _, info in ipairs({ all_field_infos() }) do
    local value = not below[info.name:match("^[^.]*")] and exact(info)
    if value then print(("field\t%d\t%s\t%s"):format(packet.number, info.name, value)) end
  end
end

register_postdissector(printer, true)
