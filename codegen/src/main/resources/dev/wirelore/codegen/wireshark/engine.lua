
-- Runs a plan. A shape reads one value of a field `f`, and returns what terms may see of it.
-- With no tree, nothing is shown.
local shapes, steps = {}, {}

local function run(c, list, tree)
  for _, step in ipairs(list) do
    if not present(c, step.lead) then return end
    c.reached = position(c)
    steps[step.kind](c, step, tree)
  end
end

local function read_value(c, f, t, tree) return shapes[t.kind](c, f, t, tree) end

-- Of variants that read as far, the one with the fewest implausible values is taken.
local function weigh(c, odd) c.oddities = c.oddities + (odd and 1 or 0) end

local function masked(f) return f.secret and not proto.prefs.secrets end

local function show(f, t, tree, range, value)
  if masked(f) then tree:add(range, f.name .. ": (masked)") elseif t.shown then tree:add(t.shown, range, value) end
end

function shapes.number(c, f, t, tree)
  local from = t.coding == "BITS" and math.floor(c.bit / 8) or position(c)
  local value = read_number(c, t)
  if t.unscramble then value = lowest_bits(t.unscramble(c, value), t.bits) end
  weigh(c, f.least and (less(value, f.least) or less(f.most, value)))
  weigh(c, t.usual and not t.usual[table_key(value)])
  if f.slot then c.scope.slots[f.slot] = value end
  if tree then show(f, t, tree, span(c.buffer, from, position(c)), shown_number(t, value)) end
  return value
end

function shapes.real(c, f, t, tree)
  local range = c.buffer.tvb(take(c, t.width), t.width)
  if tree then show(f, t, tree, range, t.big and range:float() or range:le_float()) end
  return true
end

local function size_of(c, t)
  if t.fixed then return t.fixed end
  if t.count then return evaluate(c, t.count) end
  if t.prefix then return read_number(c, t.prefix) end
  if t.of_message and c.measure then return c.measure(c) end
  local found = t.closing and c.buffer.raw:find(t.closing, position(c) + 1, true)
  if found and found <= c.stop then return found - 1 - position(c) end
  if t.required then fail(c, "the body ends before a closing byte", 1) end
  return remaining(c)
end

local function take_content(c, t, length)
  local from = take(c, length)
  local to = position(c)
  if t.consumed then accept(c, t.closing) end
  return from, to
end

local function text_key(bytes)
  if #bytes > limits.compared_bytes then return -1 end
  local key = #bytes
  for i = 1, #bytes do key = key * 256 + bytes:byte(i) end
  return key
end

function shapes.text(c, f, t, tree)
  local start = position(c)
  local length = roughly(size_of(c, t))
  -- A closing name may be cut short to save space.
  local from, to = take_content(c, t, f.lead and t.padded and math.min(length, remaining(c)) or length)
  local bytes, code = c.buffer.raw:sub(from + 1, to), t.code
  if t.padded then bytes = bytes:sub(1, code.length and code.length(bytes) or (bytes:find("\0", 1, true) or 0) - 1) end
  if f.slot then c.scope.slots[f.slot] = text_key(bytes) end
  local text = code.decode and code.decode(bytes) or bytes
  weigh(c, f.digits and not text:find("^%-?%d*$") or text:find("[^\t\n\r -\255]"))
  if tree and (code.decode or #bytes == 0 or masked(f)) then
    show(f, t, tree, span(c.buffer, start, position(c)), shown_text(text))
  elseif tree then
    -- A range's string() cuts text that takes more bytes in UTF-8 than on the wire.
    tree:add_packet_field(t.shown, c.buffer.tvb(from, #bytes), code.encoding)
  end
  return true
end

function shapes.blob(c, f, t, tree)
  local from, to = take_content(c, t, size_of(c, t))
  if f.is_body then
    c.body = { buffer = c.buffer, from = from, to = to }
  elseif tree then
    show(f, t, tree, span(c.buffer, from, to), c.buffer.raw:sub(from + 1, to))
  end
  return true
end

function shapes.array(c, f, t, tree)
  local entries = {}
  local function entry()
    local before = c.bit
    c.index = #entries
    entries[#entries + 1] = read_value(c, f, t.element, tree)
    c.entries = c.entries + 1
    if c.entries > limits.values then fail(c, "over the limit of " .. limits.values .. " array entries in one packet") end
    if c.bit == before and not c.ended and not t.may_be_empty then fail(c, "no entry starts here") end
  end
  if t.again then
    repeat entry() until not accept(c, t.again)
  elseif t.to_end or t.closing then
    -- What is too short for one more entry of a fixed size is left over, not an error.
    while remaining(c) >= t.least and not (t.closing and next_is(c, t.closing)) do entry() end
    if t.consumed and not accept(c, t.closing) and t.required then fail(c, "the body ends before a closing byte", 1) end
  else
    local count = roughly(size_of(c, t))
    if count < 0 then fail(c, "an impossible count") end
    while #entries < count and not (t.lead and not present(c, t.lead)) do entry() end
  end
  return entries
end

-- Runs steps within the next bytes, and returns how many of those they left.
local function confine(c, length, list, tree)
  local outer, from = c.stop, take(c, length)
  c.stop, c.bit, c.confined = position(c), from * 8, c.confined + 1
  run(c, list, tree)
  local left = remaining(c)
  c.bit, c.stop, c.confined = c.stop * 8, outer, c.confined - 1
  return left
end

local function steps_around(scope, name)
  return scope.name == name and scope.steps or steps_around(scope.outer, name)
end

function shapes.struct(c, f, t, tree)
  local outer, from = c.scope, t.aligned and position(c) or math.floor(c.bit / 8)
  local length = t.boxed and varint(c)
  if outer.depth == limits.nesting then fail(c, "over the limit of " .. limits.nesting .. " structs inside one another") end
  local scope = {
    name = t.name, steps = t.steps or steps_around(outer, t.name), slots = {}, values = {}, outer = outer, depth = outer.depth + 1,
  }
  for slot, argument in pairs(t.arguments or {}) do scope.slots[slot] = argument(c, 0) end
  local branch = tree and tree:add(span(c.buffer, from, from), f.name)
  local inside = not masked(f) and branch or nil
  c.scope = scope
  if length then confine(c, length, scope.steps, inside) else run(c, scope.steps, inside) end
  c.scope = outer
  if branch then branch:set_len(position(c) - from) end
  return scope.values
end

-- A frame's numbers are its id and the header that its message can see.
local function note_header(c, step, value)
  if step.is_id then c.id = value elseif step.header then c.context[step.header] = value end
end

function steps.read(c, f, tree)
  local value = read_value(c, f, f.shape, tree)
  c.scope.values[f.name] = value
  note_header(c, f, value)
end

function steps.derive(c, step, tree)
  local value = evaluate(c, step.value)
  note_header(c, step, value)
  if tree and step.shown then tree:add(step.shown, widened(value)):set_generated() end
end

-- Padding may be cut short, unless more of the stream is still to come.
function steps.skip(c, step)
  local lacking = c.bit + step.bits - c.stop * 8
  if lacking > 0 and c.measure and c.confined == 0 then fail(c, "the frame ends inside padding", math.ceil(lacking / 8)) end
  local stop, stray = math.min(c.bit + step.bits, c.stop * 8), false
  for index = c.bit, step.zero and stop - 1 or -1 do stray = stray or bit_at(c, index, step.from_top) == 1 end
  weigh(c, stray)
  c.bit = stop
end

function steps.expect(c, step)
  if not accept(c, step.bytes) then fail(c, "the layout does not fit", #step.bytes > remaining(c) and 1 or 0) end
end

function steps.require(c, step)
  if evaluate(c, step.condition) == 0 then fail(c, "the layout does not fit") end
end

function steps.assign(c, step) c.assigned[step.variable] = evaluate(c, step.value) end

function steps.branch(c, step, tree)
  for _, case in ipairs(step.cases) do
    if evaluate(c, case.condition) ~= 0 then return run(c, case.steps, tree) end
  end
  run(c, step.otherwise, tree)
end

function steps.switch(c, step, tree)
  run(c, step.cases[table_key(evaluate(c, step.subject))] or step.otherwise, tree)
end

function steps.sized(c, step, tree)
  if confine(c, evaluate(c, step.length), step.steps, tree) > 0 then fail(c, "the fields do not fill their sized block") end
end

function steps.inflate(c, step, tree)
  local stated = step.length and evaluate(c, step.length)
  local content = inflate(c)
  if stated and stated ~= #content.raw then fail(c, "the zlib block holds " .. #content.raw .. " bytes, and not what the layout says") end
  local buffer, bit, stop = c.buffer, c.bit, c.stop
  c.buffer, c.bit, c.stop, c.confined = content, 0, #content.raw, c.confined + 1
  run(c, step.steps, tree)
  if remaining(c) > 0 then fail(c, remaining(c) .. " bytes of the zlib block are left over") end
  c.buffer, c.bit, c.stop, c.confined, c.ended = buffer, bit, stop, c.confined - 1, false
end

local function skip_protobuf_entry(c, tree)
  local from, key = position(c), varint(c)
  local kind = shift_right_unsigned(key, 3) ~= 0 and bit_and(key, 7)
  if kind == 0 then varint(c)
  elseif kind == 1 or kind == 5 then take(c, kind == 1 and 8 or 4)
  elseif kind == 2 then take(c, varint(c))
  else fail(c, "no protobuf key starts here") end
  if tree then tree:add(span(c.buffer, from, position(c)), "(an entry that the layout does not list)") end
end

function steps.keyed(c, step, tree)
  local seen = {}
  while remaining(c) > 0 do
    local match
    for _, entry in ipairs(step.entries) do
      if not seen[entry] and accept(c, entry.key) then match = entry break end
    end
    if match then
      seen[match] = true
      steps.read(c, match.field, tree)
    elseif step.protobuf then
      skip_protobuf_entry(c, tree)
    else
      return
    end
  end
end

-- Runs steps over a part of a buffer. The cursor that it returns tells how far they `reached`, and any `problem`.
-- `measure` is given where more bytes may follow, and finds the end of a body that only its layout gives.
local function decode(list, part, context, tree, measure)
  local c = {
    buffer = part.buffer, bit = part.from * 8, stop = part.to, context = context, measure = measure,
    scope = { slots = {}, values = {}, depth = 0 }, assigned = {},
    index = 0, entries = 0, confined = 0, inflated = 0, oddities = 0,
  }
  local ok, problem = pcall(run, c, list, tree)
  if ok then c.reached = position(c) elseif type(problem) == "table" then c.problem = problem else error(problem, 0) end
  return c
end
