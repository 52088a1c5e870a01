// The Arena class, and the methods about an arena as a whole.
#include "../module.h"
#include "shared.h"

enum { OPTION_MIN, OPTION_MAX, OPTION_ON_ARRIVE };

static Box check_bounds(lua_State *L, const Options *options) {
  Box bounds;
  bounds.min = REQUIRED(L, options, OPTION_MIN, point_at);
  bounds.max = REQUIRED(L, options, OPTION_MAX, point_at);
  for (int axis = 0; axis < 3; axis++)
    if (vec3_component(bounds.max, axis) < vec3_component(bounds.min, axis))
      refuse(L, argument(1), "max.%s is less than min.%s", COMPONENT_NAMES[axis],
             COMPONENT_NAMES[axis]);
  return bounds;
}

// The arena must be the first value on the stack.
static void enclose(lua_State *L, Handle *handle, Box bounds) {
  static const char *const names[] = {"LeftWall", "RightWall", "Floor",
                                      "Ceiling",  "BackWall",  "ForwardWall"};
  Arena *arena = arena_in(handle);
  arena_set_bounds(arena, bounds);
  for (int face = 0; face < (int)COUNT_OF(names); face++) {
    if (arena_flat_axes(arena) >> face / 2 & 1) continue;
    Vec3 axis = vec3_axis(face / 2);
    lua_settop(L, 1);
    lua_pushstring(L, names[face]);
    Ref name = name_next_wall(L, handle, false);
    arena_add_wall(arena, face % 2 ? bounds.max : bounds.min, face % 2 ? vec3_negate(axis) : axis,
                   name);
  }
}

static int new_arena(lua_State *L) {
  static const char *const names[] = {"min", "max", "onArrive", NULL};
  Options options = {names, NULL, 1, 2, 0};
  lua_settop(L, 1);
  if (!lua_isnil(L, 1)) options = read_options(L, 1, argument(1), names);
  bool boxed = is_given(&options, OPTION_MIN) || is_given(&options, OPTION_MAX);
  Box bounds = boxed ? check_bounds(L, &options) : box_empty();
  bool hears_arrivals = OPTION(L, &options, OPTION_ON_ARRIVE, handler_at, false);
  Handle *handle = push_handle(L);
  lua_replace(L, 1);
  if (hears_arrivals) {
    arena_hear_arrivals(arena_in(handle), true);
    (void)lua_getuservalue(L, 1);
    lua_pushvalue(L, options.first + OPTION_ON_ARRIVE);
    lua_rawseti(L, -2, ON_ARRIVE);
  }
  if (boxed) enclose(L, handle, bounds);
  return push_self(L);
}

// These copy from the first value on the stack to the second.
static void copy_anchored(lua_State *L, Anchor table) {
  int from = push_anchored(L, 1, table), to = push_anchored(L, 2, table);
  for (lua_pushnil(L); lua_next(L, from); lua_rawset(L, to)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  lua_settop(L, from - 1);
}

// Only those in use, so that a clone is no larger than what it holds.
static void copy_refs(lua_State *L, Handle *copy) {
  int from = push_anchored(L, 1, REF_TABLE), to = push_anchored(L, 2, REF_TABLE);
  HoldingCursor cursor = {0, 0, 0};
  for (Holding holding; arena_next_holding(arena_in(copy), &cursor, &holding);) {
    (void)lua_rawgeti(L, from, *holding.ref);
    *holding.ref = ++copy->refs;
    lua_rawseti(L, to, *holding.ref);
  }
  lua_settop(L, from - 1);
}

static int clone_arena(lua_State *L) {
  Handle *original = check_handle(L);
  lua_settop(L, 1);
  Handle *copy = push_handle(L);
  for (uint32_t calls = original->calls - 1;
       calls != original->calls;) { // a finalizer may grow the original
    calls = original->calls;
    Census census = arena_census(arena_in(original));
    for (Shortage shortage; (shortage = arena_census_shortage(arena_in(copy), &census)).bytes;)
      grow_store(L, 2, shortage);
  }
  arena_copy(arena_in(copy), arena_in(original));
  copy_anchored(L, KIND_TABLE);
  copy_anchored(L, WALL_TABLE);
  copy_refs(L, copy);
  (void)lua_getuservalue(L, 2);
  push_anchored(L, 1, ON_ARRIVE);
  lua_rawseti(L, -2, ON_ARRIVE);
  lua_settop(L, 2);
  return 1;
}

static int get_checksum(lua_State *L) {
  Arena *arena = check_arena(L);
#ifdef RICOCHET_ASSERTIONS
  const char *fault = arena_fault(arena);
  if (fault) return luaL_error(L, "invalid arena: %s", fault);
#endif
  uint64_t hash = arena_checksum(arena);
  char text[16];
  for (size_t i = sizeof text; i-- > 0; hash >>= 4) text[i] = "0123456789abcdef"[hash & 15];
  lua_pushlstring(L, text, sizeof text);
  return 1;
}

static int get_count(lua_State *L) { return push_integer(L, arena_counts(check_arena(L)).bullets); }

static int get_time(lua_State *L) { return push_number(L, arena_time(check_arena(L))); }

static int pack_bullets(lua_State *L) {
  Arena *arena = check_arena(L);
  reserve(L, arena, ROOM_TO_PACK);
  lua_pushlightuserdata(L, (void *)arena_pack(arena));
  return 1 + push_integer(L, arena_counts(arena).bullets);
}

static int build_classes(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"New", new_arena},   {"Clone", clone_arena}, {"Checksum", get_checksum},
      {"Count", get_count}, {"Time", get_time},     {"Pack", pack_bullets},
      {NULL, NULL}};
  lua_newtable(L);
  add_methods(L, methods);
  add_bullet_methods(L);
  add_kind_methods(L);
  add_list_methods(L);
  add_query_methods(L);
  add_save_methods(L);
  add_step_methods(L);
  add_target_methods(L);
  add_wall_methods(L);
  lua_pushliteral(L, "Arena");
  lua_setfield(L, ARENA_METATABLE, "__name");
  lua_pushvalue(L, -1);
  lua_setfield(L, ARENA_METATABLE, "__index");
  lua_pushvalue(L, -1);
  lua_setfield(L, ARENA_METATABLE, "__metatable");
  lua_setfield(L, 1, "Arena");
  open_path(L);
  lua_setfield(L, 1, "Path");
  return 0;
}

void add_arena_classes(lua_State *L) {
  for (int i = 0; i < ARENA_UPVALUES; i++) lua_newtable(L);
  push_function(L, build_classes, ARENA_UPVALUES);
  lua_pushvalue(L, -2);
  lua_call(L, 1, 0);
}
