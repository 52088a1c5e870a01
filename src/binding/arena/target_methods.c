// The methods about targets.
#include "../../core/arena/queries.h"
#include "../../core/arena/targets.h"
#include "input.h"

static Shape check_shape(lua_State *L) {
  bool is_box = load_option(L, 2, "size");
  if (is_box == load_option(L, 2, "radius"))
    refuse(L, argument(2), "'radius' or 'size' expected, got %s", is_box ? "both" : "neither");
  if (is_box) return (Shape){vec3_div(REQUIRED(L, 2, "size", size_at), 2), 0, true};
  return (Shape){VEC3_ZERO, REQUIRED(L, 2, "radius", radius_at), false};
}

static int arena_add_target(lua_State *L) {
  static const char *const options[] = {"position", "radius", "size", "rotation",
                                        "layers",   "data",   NULL};
  Arena *arena = check_arena(L);
  check_options(L, 2, argument(2), options);
  Pose pose;
  pose.position = REQUIRED(L, 2, "position", point_at);
  pose.rotation = OPTION(L, 2, "rotation", rotation_at, QUAT_IDENTITY);
  Shape shape = check_shape(L);
  uint32_t layers = OPTION(L, 2, "layers", mask_at, 1);
  bool has_data = load_option(L, 2, "data");
  reserve_one(L, arena, TARGETS);
  DataSlot data = has_data ? keep_data(L, arena, 3) : 0;
  return push_integer(L, target_add(arena, shape, pose, layers, data));
}

static int arena_move_target(lua_State *L) {
  Arena *arena = check_arena(L);
  bool turns = !lua_isnoneornil(L, 4);
  Id id = check_id(L, 2);
  Vec3 position = check_point(L, 3);
  Quat rotation = turns ? rotation_at(L, 4, argument(4)) : QUAT_IDENTITY;
  uint32_t index = find_target(arena, id);
  if (index != NONE) target_move(arena, index, position, turns ? &rotation : NULL);
  return push_boolean(L, index != NONE);
}

static int arena_remove_target(lua_State *L) {
  Arena *arena = check_arena(L);
  uint32_t index = find_target(arena, check_id(L, 2));
  if (index == NONE) return push_boolean(L, false);
  target_remove(arena, index);
  release_data(L, arena, arena->targets[index].data);
  return push_boolean(L, true);
}

static uint32_t opt_mask(lua_State *L, int arg) {
  return is_absent(L, arg) ? UINT32_MAX : mask_at(L, arg, argument(arg));
}

// The list is made before the query, while a finalizer's own query can do no harm.
static void push_empty_list(lua_State *L, Arena *arena) {
  lua_newtable(L);
  reserve(L, arena, FOUND);
}

static void fill_list(lua_State *L, const Arena *arena, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    push_integer(L, arena->found[i].target);
    lua_rawseti(L, -2, i + 1);
  }
}

static int arena_overlap_sphere(lua_State *L) {
  Arena *arena = check_arena(L);
  Vec3 center = check_point(L, 2);
  double radius = radius_at(L, 3, argument(3));
  uint32_t mask = opt_mask(L, 4);
  push_empty_list(L, arena);
  fill_list(L, arena, overlap_sphere(arena, center, radius, mask));
  return 1;
}

static int arena_cast(lua_State *L) {
  Arena *arena = check_arena(L);
  Vec3 from = check_point(L, 2), to = check_point(L, 3);
  double radius = is_absent(L, 4) ? 0 : radius_at(L, 4, argument(4));
  uint32_t mask = opt_mask(L, 5);
  push_empty_list(L, arena);
  fill_list(L, arena, cast_sphere(arena, from, &to, radius, mask));
  return 1 + push_vector(L, to, VECTOR3);
}

void add_target_methods(lua_State *L) {
  static const luaL_Reg methods[] = {{"AddTarget", arena_add_target},
                                     {"MoveTarget", arena_move_target},
                                     {"RemoveTarget", arena_remove_target},
                                     {"OverlapSphere", arena_overlap_sphere},
                                     {"Cast", arena_cast},
                                     {NULL, NULL}};
  add_methods(L, methods);
}
