-- FFXI's text, as GameText.java reads it. `basis` is Shift-JIS.
local SYMBOLS = { "⟨fire⟩", "⟨ice⟩", "⟨wind⟩", "⟨earth⟩", "⟨lightning⟩", "⟨water⟩", "⟨light⟩", "⟨dark⟩", "⟦", "⟧" }
local KINDS = { [0x07] = "item", [0x13] = "keyItem" }

local function is_phrase(bytes, at) return bytes:byte(at) == 0xFD and bytes:byte(at + 5) == 0xFD end

local code = stepping(function(bytes, at)
  local first, second = bytes:byte(at), bytes:byte(at + 1) or 0
  if first == 0xEF and SYMBOLS[second - 0x1E] then return SYMBOLS[second - 0x1E], at + 2 end
  if is_phrase(bytes, at) then
    return ("⟨%s %02X%02X%02X%02X⟩"):format(KINDS[second] or "phrase", bytes:byte(at + 1, at + 4)), at + 6
  end
  local lead = first > 0x80 and first < 0xA0 or first >= 0xE0 and first < 0xFD
  local own = bytes:sub(at, lead and second >= 0x40 and second < 0xFD and at + 1 or at)
  local character = basis.decode(own)
  return character:find(INVALID, 1, true) and as_bytes(own) or character, at + #own
end, true)

-- A phrase may hold zero bytes, which do not end the text.
function code.length(bytes)
  local at = 1
  while at <= #bytes and bytes:byte(at) ~= 0 do at = at + (is_phrase(bytes, at) and 6 or 1) end
  return at - 1
end

return code
