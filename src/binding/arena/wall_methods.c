// The methods about walls and obstacles.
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

Ref name_next_wall(lua_State *L, Handle *handle, bool is_obstacle) {
  Arena *arena = arena_in(handle);
  if (is_obstacle) {
    RESERVE_ONE(L, arena, ROOM_FOR_OBSTACLE, obstacles, MAX_OBSTACLES);
  } else {
    RESERVE_ONE(L, arena, ROOM_FOR_WALL, walls, MAX_WALLS);
  }
  int walls = push_anchored(L, 1, WALL_TABLE), refs = push_anchored(L, 1, REF_TABLE);
  if (named_key(L, walls))
    refuse(L, argument(2), "there is already a wall named '%s'", lua_tostring(L, 2));
  reserve_refs(L, handle, refs, 1);
  lua_pushvalue(L, 2);
  push_integer(L, arena_next_wall_key(arena));
  lua_rawset(L, walls); // the last thing that can fail
  return keep_value(L, handle, refs, 2);
}

static int add_wall(lua_State *L) {
  Handle *handle = check_handle(L);
  check_name(L);
  Vec3 point = check_point(L, 3), normal = finite_vector_at(L, 4, argument(4));
  Arena *arena = arena_in(handle);
  // First, since a finalizer could load other bounds.
  RESERVE_ONE(L, arena, ROOM_FOR_WALL, walls, MAX_WALLS);
  if (vec3_is_zero(flatten(normal, arena_flat_axes(arena))))
    refuse(L, argument(4), "nonzero normal expected, got %s",
           vec3_is_zero(normal) ? "zero" : "one along a flat axis");
  Ref name = name_next_wall(L, handle, false);
  arena_add_wall(arena, point, normal, name);
  return 0;
}

static int add_obstacle(lua_State *L) {
  Handle *handle = check_handle(L);
  check_name(L);
  Vec3 center = check_point(L, 3), size = size_at(L, 4, argument(4));
  Quat rotation = lua_isnoneornil(L, 5) ? QUAT_IDENTITY : rotation_at(L, 5, argument(5));
  Ref name = name_next_wall(L, handle, true);
  arena_add_obstacle(arena_in(handle), (Pose){center, rotation}, size, name);
  return 0;
}

static int remove_wall(lua_State *L) {
  Handle *handle = check_handle(L);
  check_name(L);
  reserve(L, arena_in(handle), ROOM_TO_DISTURB);
  int walls = push_anchored(L, 1, WALL_TABLE);
  Id key = named_key(L, walls);
  if (!key) return push_boolean(L, false);
  lua_pushvalue(L, 2);
  lua_pushnil(L);
  lua_rawset(L, walls);
  arena_remove_wall(arena_for(L, handle), key);
  return push_boolean(L, true);
}

void add_wall_methods(lua_State *L) {
  static const luaL_Reg methods[] = {{"AddWall", add_wall},
                                     {"AddObstacle", add_obstacle},
                                     {"RemoveWall", remove_wall},
                                     {NULL, NULL}};
  add_methods(L, methods);
}
