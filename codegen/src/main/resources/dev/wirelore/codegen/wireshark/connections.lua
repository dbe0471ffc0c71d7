
-- Wireshark dissects packets in order only once. That pass keeps each connection's `state`, and notes
-- in `packets` the state that each frame of each packet met, for when a packet is dissected again.
local connections, packets = {}, {}
local tcp_stream = Field.new("tcp.stream")
local TCP_PORTS = 2

function proto.init() connections, packets = {}, {} end

-- Only its number tells a connection from an earlier one on the same ports.
local function stream_of(info)
  local stream = info.port_type == TCP_PORTS and tcp_stream()
  return stream and stream.value or nil
end

local function connection_of(info)
  local source, target = tostring(info.src) .. " " .. info.src_port, tostring(info.dst) .. " " .. info.dst_port
  local ends = source < target and source .. " " .. target or target .. " " .. source
  local key = info.port_type .. " " .. ends .. " " .. (stream_of(info) or "")
  if not connections[key] then
    local state = {}
    for index, variable in pairs(variables) do state[index] = variable.initial end
    connections[key] = { state = state, first_sender = source }
  end
  return connections[key], source
end

-- One packet can lead to several calls, so these two facts are kept with its dissection.
local IN_ORDER, FRAMES_BEFORE = proto.name .. ".in_order", proto.name .. ".frames"

local function states_of(info)
  if not variables[0] then return {} end
  local seen, stream = packets[info.number], stream_of(info)
  -- The first pass of `tshark -2` may lack the stream's number. Its second is in order too, and notes them afresh.
  if not seen or stream and not seen.stream then
    seen = { stream = stream }
    packets[info.number], info.private[IN_ORDER] = seen, "yes"
  end
  return seen
end

local WRAPPED = "this datagram is encrypted; make a plain capture with 'wirelore decode --format jsonl FILE | wirelore encode --format pcap -'"

-- Cipher text can pass for frames by chance, so one datagram that is not whole frames speaks for all later ones.
local function is_wrapped(connection, side, buffer, info)
  if connection.wrapped_from and info.number >= connection.wrapped_from then return true end
  local at = 0
  while at < #buffer.raw do
    local length = cut_frame(side, connection.state, buffer, at).length
    if not length then
      connection.wrapped_from = info.number
      return true
    end
    at = at + length
  end
  return false
end

function proto.dissector(tvb, info, tree)
  local is_plain_capture = tostring(info.src) == plain.server or tostring(info.dst) == plain.server
  if tvb:len() == 0 or info.match_uint == plain.spare_port and not is_plain_capture then return 0 end
  local connection, source = connection_of(info)
  local from_server = info.src_port == info.match_uint and (info.src_port ~= info.dst_port or source ~= connection.first_sender)
  local side, buffer, at = from_server and sides.server or sides.client, new_buffer(tvb), 0
  local states = states_of(info)
  local in_order = info.private[IN_ORDER] and not info.in_error_pkt
  info.cols.protocol = proto.name
  if wraps_datagrams and info.port_type ~= TCP_PORTS and not is_plain_capture and is_wrapped(connection, side, buffer, info) then
    tree:add(proto, tvb(), "(encrypted)"):add(error_field, tvb(), WRAPPED)
    info.cols.info:append(" (encrypted)")
    return tvb:len()
  end
  -- In a plain capture a short segment ends its packet, so that a damaged one swallows no other.
  local may_go_on = not is_plain_capture or tvb:len() % plain.segment_bytes == 0
  while at < tvb:len() do
    local place = tonumber(info.private[FRAMES_BEFORE] or 0) + 1
    if in_order then states[place] = connection.state end
    local state = states[place] or connection.state
    local cut = cut_frame(side, state, buffer, at)
    if cut.partial and may_go_on and info.can_desegment > 0 and tvb:len() == tvb:reported_len() then
      -- If it is asked for a number of bytes that then proves too few, Wireshark passes the frame twice.
      info.desegment_offset, info.desegment_len = at, DESEGMENT_ONE_MORE_SEGMENT
      break
    elseif not cut.length then
      tree:add(proto, tvb(at), "(no frame)"):add(error_field, tvb(at), cut.why or "the bytes end inside a frame")
      break
    end
    local name, after = show_frame(side, state, cut, buffer, at, tree)
    info.cols.info:append(" " .. name)
    if in_order then connection.state = after end
    info.private[FRAMES_BEFORE] = tostring(place)
    at = at + cut.length
  end
  return tvb:len()
end

local function register(tcp_ports, udp_ports)
  proto.fields = fields
  proto.prefs.ports = Pref.range("Server ports", tcp_ports, "The TCP ports of the game's servers", 65535)
  proto.prefs.udp_ports = Pref.range("Server UDP ports", udp_ports, "The UDP ports of the game's servers", 65535)
  proto.prefs.secrets = Pref.bool("Show secrets", false, "Show passwords, tickets and keys")
  local bound = {}
  local function bind(transport, ports)
    local dissectors = DissectorTable.get(transport .. ".port")
    if not bound[transport] then dissectors:add_for_decode_as(proto)
    elseif bound[transport] ~= "" then dissectors:remove(bound[transport], proto) end
    bound[transport] = ports
    if ports ~= "" then dissectors:add(ports, proto) end
  end
  bind("tcp", tcp_ports)
  bind("udp", udp_ports)
  if plain.spare_port then DissectorTable.get("tcp.port"):add(plain.spare_port, proto) end
  function proto.prefs_changed()
    bind("tcp", proto.prefs.ports)
    bind("udp", proto.prefs.udp_ports)
  end
end

