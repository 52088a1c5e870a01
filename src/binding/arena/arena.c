// The Arena class, and the methods about an arena as a whole.
#include "../../core/arena/checksum.h"
#include "../../core/arena/pack.h"
#include "../../core/arena/walls.h"
#include "../module.h"
#include "input.h"

static Box check_bounds(lua_State *L) {
  Box bounds;
  bounds.min = REQUIRED(L, 1, "min", point_at);
  bounds.max = REQUIRED(L, 1, "max", point_at);
  for (int axis = 0; axis < 3; axis++)
    if (vec3_component(bounds.max, axis) < vec3_component(bounds.min, axis))
      refuse(L, argument(1), "max.%s is less than min.%s", COMPONENT_NAMES[axis],
             COMPONENT_NAMES[axis]);
  return bounds;
}

// The arena must be the first value on the stack.
static void enclose(lua_State *L, Arena *arena, Box bounds) {
  static const char *const names[] = {"LeftWall", "RightWall", "Floor",
                                      "Ceiling",  "BackWall",  "ForwardWall"};
  arena_flatten(arena, bounds);
  for (int face = 0; face < FACE_COUNT; face++) {
    Vec3 axis = flat_vector(arena, vec3_axis(face / 2));
    if (vec3_is_zero(axis)) continue;
    lua_settop(L, 1);
    lua_pushstring(L, names[face]);
    name_next_wall(L, arena, PLANES);
    wall_add(arena, face % 2 ? bounds.max : bounds.min, face % 2 ? vec3_negate(axis) : axis);
  }
}

static int arena_new(lua_State *L) {
  static const char *const options[] = {"min", "max", NULL};
  bool given = !lua_isnoneornil(L, 1);
  if (given) check_options(L, 1, argument(1), options);
  bool boxed = given && (load_option(L, 1, "min") || load_option(L, 1, "max"));
  Box bounds = boxed ? check_bounds(L) : (Box){VEC3_ZERO, VEC3_ZERO};
  lua_settop(L, 0);
  Arena *arena = push_arena(L);
  if (boxed) enclose(L, arena, bounds);
  return push_self(L);
}

// These copy from the first value on the stack to the second.
static void copy_anchored(lua_State *L, Anchor table) {
  int from = push_anchored(L, 1, table), to = push_anchored(L, 2, table);
  for (lua_pushnil(L); lua_next(L, from); lua_rawset(L, to)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  lua_settop(L, from - 2);
}

static void copy_slot(lua_State *L, int from, int to, Arena *copy, DataSlot *slot) {
  if (!*slot) return;
  (void)lua_rawgeti(L, from, *slot);
  *slot = ++copy->data_slots;
  lua_rawseti(L, to, *slot);
}

// Only the slots in use, so that a clone is no larger than what it holds.
static void copy_data(lua_State *L, Arena *copy) {
  int from = push_anchored(L, 1, DATA_TABLE), to = push_anchored(L, 2, DATA_TABLE);
  copy->data_slots = copy->free_data = 0;
  for (uint32_t i = 0; i < copy->used[BULLETS]; i++)
    if (!(copy->legs[i].flags & GONE)) copy_slot(L, from, to, copy, &copy->ledgers[i].data);
  for (uint32_t i = 0; i < copy->used[TARGETS]; i++)
    if (!copy->targets[i].gone) copy_slot(L, from, to, copy, &copy->targets[i].data);
  if (copy->event_state == EVENT_READY && copy->event.type == EVENT_END)
    copy_slot(L, from, to, copy, &copy->event.data);
  lua_settop(L, from - 2);
}

static int arena_clone(lua_State *L) {
  Arena *original = check_arena(L);
  lua_settop(L, 1);
  Arena *copy = push_arena(L);
  arena_tidy(original);
  for (int store = 0; store < STORE_COUNT; store++) {
    size_t bytes = storage_bytes(copy, (Store)store, items_to_copy(original, (Store)store));
    if (grow_store(L, 2, (Store)store, bytes))
      store = -1; // a finalizer may have grown the original
  }
  arena_copy(copy, original);
  copy_anchored(L, KIND_TABLE);
  copy_anchored(L, WALL_TABLE);
  copy_data(L, copy);
  return 1;
}

static int arena_get_checksum(lua_State *L) {
  uint64_t hash = arena_checksum(check_arena(L));
  char text[16];
  for (size_t i = sizeof text; i-- > 0; hash >>= 4) text[i] = "0123456789abcdef"[hash & 15];
  lua_pushlstring(L, text, sizeof text);
  return 1;
}

static int arena_count(lua_State *L) { return push_integer(L, check_arena(L)->bullet_count); }

static int arena_time(lua_State *L) { return push_number(L, check_arena(L)->time); }

static int arena_pack(lua_State *L) {
  Arena *arena = check_arena(L);
  reserve(L, arena, PACKED);
  pack_bullets(arena);
  lua_pushlightuserdata(L, arena->packed);
  return 1 + push_integer(L, arena->bullet_count);
}

static int build_class(lua_State *L) {
  static const luaL_Reg methods[] = {{"New", arena_new},
                                     {"Clone", arena_clone},
                                     {"Checksum", arena_get_checksum},
                                     {"Count", arena_count},
                                     {"Time", arena_time},
                                     {"Pack", arena_pack},
                                     {NULL, NULL}};
  lua_newtable(L);
  add_methods(L, methods);
  add_bullet_methods(L);
  add_kind_methods(L);
  add_list_methods(L);
  add_step_methods(L);
  add_target_methods(L);
  add_wall_methods(L);
  lua_pushliteral(L, "Arena");
  lua_setfield(L, ARENA_METATABLE, "__name");
  lua_pushvalue(L, -1);
  lua_setfield(L, ARENA_METATABLE, "__index");
  lua_pushvalue(L, -1);
  lua_setfield(L, ARENA_METATABLE, "__metatable");
  return 1;
}

void open_arena(lua_State *L) {
  for (int i = 0; i < ARENA_UPVALUES; i++) lua_newtable(L);
  push_function(L, build_class, ARENA_UPVALUES);
  lua_call(L, 0, 1);
}
