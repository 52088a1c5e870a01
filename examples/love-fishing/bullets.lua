--- Draws every bullet in one instanced call, straight from Arena:Pack.
local ffi, pond = require "ffi", require "pond"

local PACKED = { { "Position", "float", 3 }, { "Velocity", "float", 3 }, { "KindAndAge", "float", 2 } }
local BYTES_EACH, CAPACITY = 32, 2 ^ 17

local shader = love.graphics.newShader [[
  varying vec2 offset;
  varying vec3 tint;
#ifdef VERTEX
  attribute vec3 Position, Velocity;
  attribute vec2 KindAndAge;
  uniform vec4 looks[8]; // colour and radius, by kind number
  vec4 position(mat4 transform, vec4 corner) {
    vec4 look = looks[int(KindAndAge.x) - 1];
    vec2 ahead = normalize(Velocity.xy + 1e-6);
    offset = corner.xy;
    tint = look.rgb;
    vec2 stretched = 2.6 * corner.x * ahead + 1.7 * corner.y * vec2(-ahead.y, ahead.x);
    return transform * vec4(Position.xy + look.a * stretched, 0.0, 1.0);
  }
#else
  vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
    return vec4(tint * 1.3, smoothstep(1.0, 0.3, length(offset)));
  }
#endif
]]

local looks = {}
for _, look in ipairs(pond.looks) do
  looks[look.kind.number] = { look.color[1], look.color[2], look.color[3], look.kind.radius }
end
shader:send("looks", unpack(looks))

local bytes = love.data.newByteData(BYTES_EACH * CAPACITY)
local instances = love.graphics.newMesh(PACKED, CAPACITY, nil, "stream")
local quad = love.graphics.newMesh({ { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } }, "fan", "static")
for _, attribute in ipairs(PACKED) do
  quad:attachAttribute(attribute[1], instances, "perinstance")
end

return function()
  local floats, count = pond.arena:Pack()
  count = math.min(count, CAPACITY)
  if count == 0 then return end
  ffi.copy(bytes:getFFIPointer(), floats, BYTES_EACH * count)
  instances:setVertices(bytes, 1, count)
  love.graphics.push "all"
  love.graphics.setShader(shader)
  love.graphics.setBlendMode "add"
  love.graphics.drawInstanced(quad, count)
  love.graphics.pop()
end
