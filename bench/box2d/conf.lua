---@param settings table
local function physicsOnly(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "physics" or name == "event"
  end
end

rawset(love, "conf", physicsOnly) -- the type checker would take a plain assignment for the fishing game's again
