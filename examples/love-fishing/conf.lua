---@param t table
function love.conf(t)
  t.window.title, t.window.width, t.window.height = "ricochet fishing", 1280, 720
  t.modules.audio, t.modules.sound = false, false
end
