// The methods about walls and obstacles.
#include "../../core/arena/walls.h"
#include "input.h"

static void check_name(lua_State *L) {
  if (lua_type(L, 2) != LUA_TSTRING) refuse_type(L, 2, argument(2), "string");
}

// The key of the wall that the second argument names, or 0.
static Id named_key(lua_State *L, int walls) {
  lua_pushvalue(L, 2);
  (void)lua_rawget(L, walls);
  return (Id)lua_tonumber(L, -1);
}

void name_next_wall(lua_State *L, Arena *arena, Store store) {
  reserve_one(L, arena, store);
  int walls = push_anchored(L, 1, WALL_TABLE);
  if (named_key(L, walls))
    refuse(L, argument(2), "there is already a wall named '%s'", lua_tostring(L, 2));
  // The name goes in last: if memory runs out first, the next wall overwrites the key.
  lua_pushvalue(L, 2);
  lua_rawseti(L, walls, arena->next_wall_key);
  lua_pushvalue(L, 2);
  push_integer(L, arena->next_wall_key);
  lua_rawset(L, walls);
}

static int arena_add_wall(lua_State *L) {
  Arena *arena = check_arena(L);
  check_name(L);
  Vec3 point = check_point(L, 3), normal = finite_vector_at(L, 4, argument(4));
  if (vec3_is_zero(flat_vector(arena, normal)))
    refuse(L, argument(4), "nonzero normal expected, got %s",
           vec3_is_zero(normal) ? "zero" : "one along a flat axis");
  name_next_wall(L, arena, PLANES);
  wall_add(arena, point, normal);
  return 0;
}

static int arena_add_obstacle(lua_State *L) {
  Arena *arena = check_arena(L);
  check_name(L);
  Vec3 center = check_point(L, 3), size = size_at(L, 4, argument(4));
  Quat rotation = is_absent(L, 5) ? QUAT_IDENTITY : rotation_at(L, 5, argument(5));
  name_next_wall(L, arena, OBSTACLES);
  obstacle_add(arena, (Pose){center, rotation}, size);
  return 0;
}

static int arena_remove_wall(lua_State *L) {
  Arena *arena = check_arena(L);
  check_name(L);
  int walls = push_anchored(L, 1, WALL_TABLE);
  Id key = named_key(L, walls);
  if (!key) return push_boolean(L, false);
  lua_pushvalue(L, 2);
  lua_pushnil(L);
  lua_rawset(L, walls);
  // An event that is yet to be delivered still needs the name.
  if (arena->event_state != EVENT_READY || arena->event.wall != key) {
    lua_pushnil(L);
    lua_rawseti(L, walls, key);
  }
  wall_remove(arena, key);
  return push_boolean(L, true);
}

void add_wall_methods(lua_State *L) {
  static const luaL_Reg methods[] = {{"AddWall", arena_add_wall},
                                     {"AddObstacle", arena_add_obstacle},
                                     {"RemoveWall", arena_remove_wall},
                                     {NULL, NULL}};
  add_methods(L, methods);
}
