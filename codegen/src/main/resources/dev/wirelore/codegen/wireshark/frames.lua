
-- Cuts frames, and shows each with its message. The plan fills these tables.
local parts, variables = {}, {}
local sides = { client = { frames = {}, layouts = {} }, server = { frames = {}, layouts = {} } }

local id_field, name_field = field("uint32", "id", "id"), field("string", "name", "name")
local rest_field, error_field = field("bytes", "rest", "(rest)"), field("string", "error", "error")
local UNKNOWN = { name = "(unknown)", steps = {} }

local function message(sender, id, layout)
  local layouts = sides[sender].layouts
  layouts[id] = layouts[id] or {}
  table.insert(layouts[id], layout)
end

local function copy(values)
  local same = {}
  for key, value in pairs(values) do same[key] = value end
  return same
end

-- The frames or layouts whose `when` holds.
local function applying(candidates, context)
  local found = {}
  for _, each in ipairs(candidates or {}) do
    if not each.when or each.when({ context = context }, 0) ~= 0 then found[#found + 1] = each end
  end
  return found
end

-- The first of the id's layouts that fits gives the length.
local function body_measure(side)
  local function measure(c)
    local why = "the message has no layout, so nothing says where it ends"
    local part = { buffer = c.buffer, from = position(c), to = c.stop }
    for _, layout in ipairs(applying(side.layouts[c.id or 0], c.context)) do
      if not layout.name_only then
        local trial = decode(layout.steps, part, c.context, nil, measure)
        local missing = trial.problem and trial.problem.missing or trial.ended and 1
        if not missing then return trial.reached - part.from end
        if missing > 0 then return remaining(c) + missing end
        why = layout.name .. ": " .. trial.problem.why
      end
    end
    fail(c, why)
  end
  return measure
end

-- A cut is a whole frame, or says that it is `partial`, or else `why` no frame can start here.
-- A game may know from a frame's own bytes which variables it is to be cut under.
local function state_shown(state, buffer, at, from_server)
  local shown = game_state and game_state(buffer.tvb, at, from_server)
  if not shown then return state end
  local changed = copy(state)
  for index, variable in pairs(variables) do changed[index] = shown[variable.name] or state[index] end
  return changed
end

local function cut_as_declared(side, before, buffer, at)
  local state = state_shown(before, buffer, at, side == sides.server)
  local declared = applying(side.frames, state)[1]
  if not declared then return { why = "no frame is declared for this sender in this state" } end
  local part = { buffer = buffer, from = at, to = #buffer.raw }
  local c = decode(declared.steps, part, copy(state), nil, body_measure(side))
  local id = roughly(c.id or 0)
  if id < 0 or id >= 2 ^ 31 then return { why = "the id does not fit 31 bits" } end
  if c.problem and c.problem.missing == 0 then return { why = c.problem.why } end
  local length = (c.problem and part.to + c.problem.missing or c.reached) - at
  if length == 0 then return { why = "the frame takes no bytes" } end
  if length > limits.frame_bytes then return { why = "the frame is over the limit of " .. limits.packet_bytes .. " bytes" } end
  if c.problem then return { partial = true } end
  return {
    length = length, id = id, body = c.body, context = c.context, assigned = c.assigned,
    show_header = function(tree) decode(declared.steps, part, copy(state), tree, body_measure(side)) end,
  }
end

local function cut_by_game(side, state, buffer, at)
  local length, id, from, to = game_framing(buffer.tvb, at, side == sides.server)
  if length == 0 then return { why = "an impossible length" } end
  if not length or at + length > #buffer.raw then return { partial = true } end
  return { length = length, id = id, body = { buffer = buffer, from = at + from, to = at + to }, context = state, assigned = {} }
end

local cut_frame = game_framing and cut_by_game or cut_as_declared

local function best_layout(side, cut)
  local variants = applying(side.layouts[cut.id], cut.context)
  local best, best_score = variants[1] or UNKNOWN, -math.huge
  for _, layout in ipairs(#variants > 1 and variants or {}) do
    local c = decode(layout.steps, cut.body, cut.context)
    local score = (c.problem and 0 or 2 ^ 52) + (c.reached * 2 + (c.ended and not c.problem and 0 or 1)) * 2 ^ 24 - c.oddities
    if score > best_score then best, best_score = layout, score end
  end
  return best
end

-- A state is never changed, since earlier frames keep theirs.
local function state_after(before, by_frame, by_message)
  local after = before
  for _, assigned in ipairs({ by_frame, by_message }) do
    for index, value in pairs(assigned) do
      if value ~= after[index] then
        after = copy(after)
        after[index] = value
      end
    end
  end
  return after
end

-- Returns the message's name, and the state for the next frame.
local function show_frame(side, state, cut, buffer, at, tree)
  local layout, body = best_layout(side, cut), cut.body
  local whole = span(buffer, at, at + cut.length)
  local head = body.buffer == buffer and body.from > at and span(buffer, at, body.from) or whole
  local node = tree:add(proto, whole, layout.name)
  node:add(id_field, head, cut.id)
  node:add(name_field, head, layout.name)
  if cut.show_header then cut.show_header(node:add(head, "(header)")) end
  local state_node = variables[0] and node:add(head, "(state)"):set_generated()
  for index = 0, state_node and #variables or -1 do
    show(variables[index], variables[index], state_node, head, shown_number(variables[index], state[index]))
  end
  local c = decode(layout.steps, body, cut.context, node)
  if c.problem then
    node:add(error_field, whole, c.problem.why)
  elseif c.reached < body.to then
    node:add(rest_field, span(body.buffer, c.reached, body.to))
  end
  return layout.name, state_after(state, cut.assigned, c.assigned)
end
