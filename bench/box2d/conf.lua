---@param settings table
function love.conf(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "physics" or name == "event"
  end
end
