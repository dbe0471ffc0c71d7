
-- Each of these makes a term: a function of a cursor and an input, which is the number to be
-- unscrambled, or else how many bytes remain.
local term = {}

function term.constant(value) return function() return value end end
function term.input() return function(_, input) return input end end
function term.index() return function(c) return c.index end end
function term.slot(slot) return function(c) return c.scope.slots[slot] or 0 end end
function term.context(index) return function(c) return c.context[index] or 0 end end
function term.kept(name) return function(c) return c.scope.values[name] end end

function term.binary(symbol, left, right)
  if symbol == "&&" then
    return function(c, input) return left(c, input) ~= 0 and right(c, input) ~= 0 and 1 or 0 end
  elseif symbol == "||" then
    return function(c, input) return (left(c, input) ~= 0 or right(c, input) ~= 0) and 1 or 0 end
  end
  local operator = operators[symbol]
  return function(c, input) return operator(left(c, input), right(c, input)) end
end

function term.rotate(value, distance, width)
  local by = distance % width
  return function(c, input)
    local bits = lowest_bits(value(c, input), width)
    return lowest_bits(bit_or(shift_left(bits, by), shift_right_unsigned(bits, width - by)), width)
  end
end

function term.popcount(value, width)
  return function(c, input) return count_ones(lowest_bits(value(c, input), width)) end
end

-- What a path leads to may be absent.
function term.number(path) return function(c, input) return path(c, input) or 0 end end

function term.part(struct, name)
  return function(c, input) return (struct(c, input) or {})[name] end
end

function term.entry(array, index)
  return function(c, input)
    local entries, wanted = array(c, input) or {}, roughly(index(c, input))
    if wanted < 0 or wanted >= #entries then fail(c, "an array lacks the entry that the layout asks for") end
    return entries[wanted + 1]
  end
end

function term.total(kind, array)
  return function(c, input)
    local entries, total = array(c, input) or {}, 0
    if kind == "COUNT" then return #entries end
    for _, entry in ipairs(entries) do total = plus(total, kind == "SUM" and entry or count_ones(entry)) end
    return total
  end
end

local function evaluate(c, formula) return formula(c, remaining(c)) end
