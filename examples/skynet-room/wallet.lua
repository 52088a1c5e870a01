--- The wallet service. A hit stakes a coin, and the wallet decides whether it wins the fish.
local skynet = require "skynet"

local FIRST_BALANCE, PAYOUT = 1000, 0.95

---@type table<string, integer>
local balances = {}

---@param player string
---@param worth integer
---@return Verdict
local function stake(player, worth)
  local balance = balances[player] or FIRST_BALANCE
  if balance == 0 then return "refused" end
  local caught = math.random() < PAYOUT / worth
  balances[player] = balance - 1 + (caught and worth or 0)
  return caught and "caught" or "escaped"
end

skynet.start(function()
  skynet.dispatch("lua", function(_, _, player, worth) skynet.retpack(stake(player, worth)) end)
end)
