local function frame(tvb, at)
  if tvb:len() - at < 4 then return nil end
  local length, id = tvb(at, 2):le_uint(), tvb(at + 2, 2):le_uint()
  if length < 4 then return 0 end
  local names_file = id == 1052 and tvb:len() - at >= 19 and tvb:raw(at + 12, 7) == "res.dat"
  -- The account server's messages have no footer in any patch.
  return length + ((has_footer and not account[id] and not names_file) and 8 or 0), id, 4, length
end
