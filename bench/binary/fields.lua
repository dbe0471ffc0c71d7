-- Prints each packet's bytes, then the fields that tshark reads straight from them.
local tap = Listener.new("frame", nil, true)

function tap.packet(_, frame)
  local whole = frame:raw()
  local words = {frame:bytes():tohex()}
  for _, field in ipairs({all_field_infos()}) do
    local shown, range = pcall(function() return field.range end)
    if shown and range and field.len > 0 and not field.generated and not field.hidden
        and range:raw() == whole:sub(field.offset + 1, field.offset + field.len) then
      words[#words + 1] = table.concat({field.name, field.offset, field.len, field.little_endian and "l" or "b"}, ",")
    end
  end
  print(table.concat(words, " "))
end
