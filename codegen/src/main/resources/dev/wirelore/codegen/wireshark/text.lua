
-- Text codes by name. `decode` turns bytes into UTF-8, and `length` finds the end of padded text,
-- where that is not the first zero. The plan adds those of its own that it uses.
local codes = {}
local INVALID, ZERO = "\239\191\189", "\226\144\128"

local function utf8_of(point)
  if point < 0x80 then return string.char(point) end
  if point > 0x10FFFF or point >= 0xD800 and point < 0xE000 then return INVALID end
  local tail, room = "", 64
  repeat
    tail, point, room = string.char(128 + point % 64) .. tail, math.floor(point / 64), math.floor(room / 2)
  until point < room
  return string.char(256 - 2 * room + point) .. tail
end

local function as_bytes(bytes)
  return "\226\159\168bytes " .. bytes:gsub(".", function(c) return ("%02X"):format(c:byte()) end) .. "\226\159\169"
end

local function is_plain(bytes) return not bytes:find("[^\t\n\r -~]") end

-- Makes a code of a function that gives the character at a place, and the place of the next.
local function stepping(character, keeps_ascii)
  local function decode(bytes)
    if keeps_ascii and is_plain(bytes) then return bytes end
    local text, at = {}, 1
    while at <= #bytes do text[#text + 1], at = character(bytes, at) end
    return table.concat(text)
  end
  return { decode = decode }
end

-- `rows` has an entry for the bytes that start a longer character, and for none. It lists, for each
-- next byte from its first number on, the code points in hex.
local function tabled(rows, keeps_ascii)
  local parsed = {}
  local function row(lead)
    if not parsed[lead] then
      local characters, last = {}, rows[lead][1]
      for points in rows[lead][2]:gmatch("([^,]*),") do
        if points ~= "" then characters[last] = points:gsub("(%x+) ?", function(hex) return utf8_of(tonumber(hex, 16)) end) end
        last = last + 1
      end
      parsed[lead] = characters
    end
    return parsed[lead]
  end
  return stepping(function(bytes, from)
    local at = from
    while at < #bytes and rows[bytes:sub(from, at)] do at = at + 1 end
    local found = row(bytes:sub(from, at - 1))[bytes:byte(at)]
    -- ASCII after a stray lead byte is a character of its own.
    return found or INVALID, (not found and at > from and bytes:byte(at) < 128) and at or at + 1
  end, keeps_ascii)
end

-- For a code with shifts, or one that only a game's Java knows.
local function undecoded(keeps_ascii)
  return { decode = function(bytes) return (bytes == "" or keeps_ascii and is_plain(bytes)) and bytes or as_bytes(bytes) end }
end

local UTF8_FORMS = {
  "^[^\128-\255]+", "^[\194-\223][\128-\191]", "^\224[\160-\191][\128-\191]", "^[\225-\236\238\239][\128-\191][\128-\191]",
  "^\237[\128-\159][\128-\191]", "^\240[\144-\191][\128-\191][\128-\191]", "^[\241-\243][\128-\191][\128-\191][\128-\191]",
  "^\244[\128-\143][\128-\191][\128-\191]",
}

codes["UTF-8"] = stepping(function(bytes, at)
  for _, form in ipairs(UTF8_FORMS) do
    local found = bytes:match(form, at)
    if found then return found, at + #found end
  end
  return INVALID, at + 1
end, true)

-- UTF-16 or UTF-32. If it is `marked`, a byte order mark at the start is obeyed and left out.
local function wide_code(width, big, marked)
  local function unit(bytes, at)
    if at + width - 1 > #bytes then return nil end
    local value = 0
    for i = 1, width do value = value * 256 + bytes:byte(at + (big and i - 1 or width - i)) end
    return value
  end
  local unmarked = stepping(function(bytes, at)
    local first, second = unit(bytes, at), width == 2 and unit(bytes, at + 2)
    if second and first >= 0xD800 and first < 0xDC00 and second >= 0xDC00 and second < 0xE000 then
      return utf8_of(0x10000 + (first - 0xD800) * 1024 + second - 0xDC00), at + 4
    end
    return first and utf8_of(first) or INVALID, at + width
  end)
  function unmarked.length(bytes)
    for at = 1, #bytes, width do
      if unit(bytes, at) == 0 then return at - 1 end
    end
    return #bytes
  end
  if not marked then return unmarked end
  local swapped = wide_code(width, not big)
  return { length = unmarked.length, decode = function(bytes)
    if unit(bytes, 1) == 0xFEFF then return unmarked.decode(bytes:sub(width + 1)) end
    if unit(bytes:sub(1, width):reverse(), 1) == 0xFEFF then return swapped.decode(bytes:sub(width + 1)) end
    return unmarked.decode(bytes)
  end }
end

-- Wireshark's strings end at a zero, which would hide the text after it.
local function shown_text(text)
  local last = #text
  while text:byte(last) == 0 do last = last - 1 end
  return (text:sub(1, last):gsub("\0", ZERO))
end
