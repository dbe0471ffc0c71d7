local function b64(tvb, at, width)
  local value = 0
  for i = at, at + width - 1 do value = value * 64 + tvb(i, 1):uint() % 64 end
  return value
end

local function frame(tvb, at, from_server)
  local left = tvb:len() - at
  if flash then
    if left < 6 then return nil end
    local length = 4 + tvb(at, 4):uint()
    return length < 6 and 0 or length, tvb(at + 4, 2):uint(), 6, length
  elseif from_server then
    local length = tvb:raw(at, left):find("\1", 1, true)
    if not length then return nil end
    if length < 3 then return 0 end
    return length, b64(tvb, at, 2), 2, length - 1
  end
  if left < 5 then return nil end
  local length = 3 + b64(tvb, at, 3)
  return length < 5 and 0 or length, b64(tvb, at + 3, 2), 5, length
end
