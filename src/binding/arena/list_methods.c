// The methods that describe an arena's walls and targets, for drawing and debugging. Each item's
// values are fetched before its table is made, since a finalizer may then remove it.
#include "handle.h"

static void set_number(lua_State *L, const char *key, double number) {
  lua_pushnumber(L, number);
  lua_setfield(L, -2, key);
}

static void set_copy(lua_State *L, const char *key, int value) {
  lua_pushvalue(L, value);
  lua_setfield(L, -2, key);
}

static void set_rotation(lua_State *L, Quat rotation) {
  push_quat(L, rotation);
  lua_setfield(L, -2, "rotation");
}

enum { LIST = 2 };

static int list_walls(lua_State *L) {
  const Arena *arena = check_arena(L);
  lua_settop(L, 1);
  lua_newtable(L);
  int count = 0;
  Id end = arena_next_wall_key(arena);
  for (int is_obstacle = 0; is_obstacle <= 1; is_obstacle++) {
    WallView wall;
    for (Id key = 1; arena_view_wall(arena, is_obstacle, key, &wall) && wall.key < end;
         key = wall.key + 1) {
      push_kept(L, wall.name);
      lua_createtable(L, 0, 4);
      set_copy(L, "name", -2);
      set_vector(L, is_obstacle ? "center" : "point",
                 is_obstacle ? wall.pose.position : wall.point);
      set_vector(L, is_obstacle ? "size" : "normal", is_obstacle ? wall.size : wall.normal);
      if (is_obstacle) set_rotation(L, wall.pose.rotation);
      count++;
      lua_rawseti(L, LIST, count);
      lua_settop(L, LIST);
    }
  }
  return 1;
}

static void set_parts(lua_State *L, const Compound *compound) {
  lua_createtable(L, (int)compound->count, 0);
  for (uint32_t i = 0; i < compound->count; i++) {
    const Part *part = &compound->parts[i];
    lua_createtable(L, 0, 4);
    set_vector(L, "position", part->pose.position);
    set_rotation(L, part->pose.rotation);
    if (!vec3_is_zero(part->half)) set_vector(L, "size", vec3_mul(part->half, 2));
    if (part->radius > 0 || vec3_is_zero(part->half)) set_number(L, "radius", part->radius);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "parts");
}

static void push_target(lua_State *L, const TargetView *target) {
  int values = push_anchored(L, 1, REF_TABLE) + 1;
  for (int i = 0; i < TARGET_REFS; i++) (void)lua_rawgeti(L, values - 1, target->refs[i]);
  lua_createtable(L, 0, 8);
  push_integer(L, target->id);
  lua_setfield(L, -2, "id");
  push_integer(L, target->layers);
  lua_setfield(L, -2, "layers");
  set_copy(L, "data", values + REF_DATA);
  set_vector(L, "position", target->pose.position);
  set_rotation(L, target->pose.rotation);
  if (target->has_size) set_vector(L, "size", vec3_mul(target->shape.half, 2));
  if (target->shape.compound)
    set_parts(L, target->shape.compound);
  else if (target->shape.radius > 0 || !target->has_size)
    set_number(L, "radius", target->shape.radius);
  if (target->own_motion.path) {
    set_copy(L, "path", values + REF_PATH);
    set_vector(L, "offset", target->own_motion.position);
  }
  if (target->is_solid) {
    lua_pushboolean(L, true);
    lua_setfield(L, -2, "solid");
  }
}

static int list_targets(lua_State *L) {
  const Arena *arena = check_arena(L);
  lua_settop(L, 1);
  lua_newtable(L);
  TargetView target;
  int count = 0;
  for (Id id = 1, end = arena_next_id(arena);
       arena_next_target(arena, id, &target) && target.id < end; id = target.id + 1) {
    push_target(L, &target);
    count++;
    lua_rawseti(L, LIST, count);
    lua_settop(L, LIST);
  }
  return 1;
}

void add_list_methods(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"Walls", list_walls}, {"Targets", list_targets}, {NULL, NULL}};
  add_methods(L, methods);
}
