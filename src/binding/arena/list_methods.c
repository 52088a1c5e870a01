// The methods that describe an arena's walls and targets, for drawing and debugging. Each item is
// copied out before its table is made, since a finalizer may then move the arena's memory.
#include "handle.h"

static void set_box(lua_State *L, const Pose *pose, Vec3 size) {
  set_vector(L, "size", size);
  push_quat(L, pose->rotation);
  lua_setfield(L, -2, "rotation");
}

static int arena_walls(lua_State *L) {
  const Arena *arena = check_arena(L);
  int names = push_anchored(L, 1, WALL_TABLE), count = 0;
  lua_newtable(L);
  for (uint32_t i = 0; i < arena->used[PLANES]; i++) {
    Plane plane = arena->planes[i];
    Id key = arena->plane_keys[i];
    lua_createtable(L, 0, 3);
    set_looked_up(L, "name", names, key);
    set_vector(L, "point", flat_point(arena, vec3_mul(plane.normal, plane.offset)));
    set_vector(L, "normal", plane.normal);
    count++;
    lua_rawseti(L, -2, count);
  }
  for (uint32_t i = 0; i < arena->used[OBSTACLES]; i++) {
    Obstacle obstacle = arena->obstacles[i];
    Id key = arena->obstacle_keys[i];
    lua_createtable(L, 0, 4);
    set_looked_up(L, "name", names, key);
    set_vector(L, "center", obstacle.pose.position);
    set_box(L, &obstacle.pose, obstacle.size);
    count++;
    lua_rawseti(L, -2, count);
  }
  return 1;
}

static void push_target(lua_State *L, Id id, Target target, int data) {
  (void)lua_rawgeti(L, data, target.data); // before a finalizer can reuse the slot
  lua_createtable(L, 0, 6);
  lua_insert(L, -2);
  lua_setfield(L, -2, "data");
  push_integer(L, id);
  lua_setfield(L, -2, "id");
  push_integer(L, target.layers);
  lua_setfield(L, -2, "layers");
  set_vector(L, "position", target.poses[0].position);
  if (target.shape.is_box) {
    set_box(L, &target.poses[0], vec3_mul(target.shape.half, 2));
  } else {
    lua_pushnumber(L, target.shape.radius);
    lua_setfield(L, -2, "radius");
  }
}

static int arena_targets(lua_State *L) {
  const Arena *arena = check_arena(L);
  int data = push_anchored(L, 1, DATA_TABLE), count = 0;
  lua_newtable(L);
  for (Id id = 0, end = arena->next_id;;) {
    uint32_t index = first_id_from(arena->target_ids, arena->used[TARGETS], id + 1);
    if (index == arena->used[TARGETS] || (id = arena->target_ids[index]) >= end) return 1;
    if (arena->targets[index].gone) continue;
    push_target(L, id, arena->targets[index], data);
    count++;
    lua_rawseti(L, -2, count);
  }
}

void add_list_methods(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"Walls", arena_walls}, {"Targets", arena_targets}, {NULL, NULL}};
  add_methods(L, methods);
}
