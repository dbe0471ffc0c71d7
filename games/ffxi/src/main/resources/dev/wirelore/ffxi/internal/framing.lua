-- Plain packets, end to end. The zone protocol's own datagrams are enciphered and compressed.
local function frame(tvb, at)
  if tvb:len() - at < 4 then return nil end
  local header = tvb(at, 2):le_uint()
  local size = math.floor(header / 512) * 4
  return size, header % 512, 4, size
end
