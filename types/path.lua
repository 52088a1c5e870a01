---@meta _

--- A timed curve that never changes.
---@class Path
---@field duration number seconds
---@field length number
local Path = {}

---@param points VectorLike[] 2 to 16 control points
---@param seconds number
---@return Path
function Path.Bezier(points, seconds) end

--- Straight pieces, at constant speed.
---@param points VectorLike[]
---@param seconds number
---@return Path
function Path.Line(points, seconds) end

--- A smooth curve through the points, at constant speed.
---@param points VectorLike[]
---@param seconds number
---@return Path
function Path.Through(points, seconds) end

---@param paths Path[] each begins where the last ends
---@return Path
function Path.Join(paths) end

---@param time number is clamped to the path
---@param out VectorLike? is filled and returned in place of a new vector
---@return Vector3
function Path:Position(time, out) end

---@param time number is clamped to the path
---@param out VectorLike? is filled and returned in place of a new vector
---@return Vector3
function Path:Velocity(time, out) end
