--- The baseline for ReflectBullet: the rule as games write it, with a library's own vector calls.
---@param lib table
---@return fun(bullet: table, collider: table)
return function(lib)
  local V, Q = lib.Vector3, lib.Quaternion
  local WALLS = {
    ForwardWall = { id = "F", x = 0, z = -1 },
    BackWall = { id = "B", x = 0, z = 1 },
    LeftWall = { id = "L", x = 1, z = 0.1 },
    RightWall = { id = "R", x = -1, z = 0.1 },
  }
  return function(bullet, collider)
    local wall = WALLS[tostring(collider.transform.name)]
    if not wall or wall.id == bullet.collideLastIden then return end
    local normal, body, runsAlongX = V(wall.x, 0, wall.z), bullet.o_Transform, wall.x == 0
    local away = V.Reflect(bullet.Dir, normal)
    local shift = bullet.bulletObjLength * math.cos(math.rad(V.Angle(away, normal)))
    shift = (runsAlongX and away.x or away.z) < 0 and -shift or shift
    away = V.Normalize(away)
    bullet.Dir = V(away.x, 0, away.z)
    bullet.collideLastIden, bullet.collideInNormal, bullet.collideXOrZ = wall.id, normal, runsAlongX
    body.position = body.position + (runsAlongX and V(shift, 0, 0) or V(0, 0, shift))
    body.rotation = Q.FromToRotation(V(0, 0, 1), bullet.Dir)
  end
end
