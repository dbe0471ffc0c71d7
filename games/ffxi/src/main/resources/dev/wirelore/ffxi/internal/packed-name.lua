-- A name of six bits a letter of `alphabet`, as PackedName.java reads it.
local function decode(bytes)
  local name = {}
  for bit = 0, #bytes * 8 - 6, 6 do
    local at = math.floor(bit / 8) + 1
    local letter = math.floor((bytes:byte(at) * 256 + (bytes:byte(at + 1) or 0)) / 2 ^ (10 - bit % 8)) % 64
    if letter == 0 or letter == 63 or letter > #alphabet and letter == 60 and #name % 4 == 2 then break end
    name[#name + 1] = letter <= #alphabet and alphabet:sub(letter, letter) or INVALID
  end
  return table.concat(name)
end

return { decode = decode, length = string.len }
