// The methods that fire, read and change bullets.
#include "../../core/arena/bullets.h"
#include "input.h"

static int arena_fire(lua_State *L) {
  Arena *arena = check_arena(L);
  bool has_data = !lua_isnoneornil(L, 5);
  uint32_t kind = check_kind(L, 2);
  Vec3 position = check_point(L, 3), velocity = check_velocity(L, 4);
  reserve_one(L, arena, BULLETS);
  DataSlot data = has_data ? keep_data(L, arena, 5) : 0;
  return push_integer(L, bullet_fire(arena, kind, position, velocity, data));
}

static int push_nil(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

// Gives the vector in the third argument, if there is one, or else in a new one.
static int give_vector(lua_State *L, Vec3 v) {
  if (lua_isnoneornil(L, 3)) return push_vector(L, v, VECTOR3);
  store_vector(L, 3, v);
  lua_pushvalue(L, 3);
  return 1;
}

static int arena_position(lua_State *L) {
  const Arena *arena = check_arena(L);
  Id id = check_id(L, 2);
  uint32_t index = find_bullet(arena, id);
  if (index != NONE) return give_vector(L, bullet_path(arena, index).origin);
  index = find_target(arena, id);
  return index == NONE ? push_nil(L) : give_vector(L, arena->targets[index].poses[0].position);
}

static int arena_velocity(lua_State *L) {
  const Arena *arena = check_arena(L);
  uint32_t index = find_bullet(arena, check_id(L, 2));
  return index == NONE ? push_nil(L) : give_vector(L, bullet_path(arena, index).velocity);
}

static int arena_data(lua_State *L) {
  const Arena *arena = check_arena(L);
  Id id = check_id(L, 2);
  uint32_t bullet = find_bullet(arena, id), target = bullet == NONE ? find_target(arena, id) : NONE;
  if (bullet == NONE && target == NONE) return push_nil(L);
  int data = push_anchored(L, 1, DATA_TABLE);
  (void)lua_rawgeti(L, data,
                    bullet != NONE ? arena->ledgers[bullet].data : arena->targets[target].data);
  return 1;
}

static int arena_kind(lua_State *L) {
  const Arena *arena = check_arena(L);
  uint32_t index = find_bullet(arena, check_id(L, 2));
  if (index == NONE) return push_nil(L);
  int kinds = push_anchored(L, 1, KIND_TABLE);
  (void)lua_rawgeti(L, kinds, kind_slot(arena->legs[index].kind, EVENT_TYPES));
  return 1;
}

static int arena_set_position(lua_State *L) {
  Arena *arena = check_arena(L);
  Id id = check_id(L, 2);
  Vec3 position = check_point(L, 3);
  reserve(L, arena, TRIPS);
  uint32_t index = find_bullet(arena, id);
  if (index != NONE) bullet_set_position(arena, index, position);
  return push_boolean(L, index != NONE);
}

static int arena_set_velocity(lua_State *L) {
  Arena *arena = check_arena(L);
  Id id = check_id(L, 2);
  Vec3 velocity = check_velocity(L, 3);
  uint32_t index = find_bullet(arena, id);
  if (index != NONE) bullet_set_velocity(arena, index, velocity);
  return push_boolean(L, index != NONE);
}

static int arena_lock(lua_State *L) {
  Arena *arena = check_arena(L);
  uint32_t index = find_bullet(arena, check_id(L, 2));
  Id target = lua_isnoneornil(L, 3) ? 0 : check_id(L, 3);
  if (index != NONE) bullet_lock(arena, index, target);
  return push_boolean(L, index != NONE);
}

// Bullets lie in order of id, so the last id is all it takes to go on after any change.
typedef struct {
  const Arena *arena;
  Id last, end;
  uint32_t index; // where the last one was
} Cursor;

#define CURSOR lua_upvalueindex(1)
#define CURSOR_DATA lua_upvalueindex(2)

static int next_bullet(lua_State *L) {
  Cursor *cursor = lua_touserdata(L, CURSOR);
  const Arena *arena = cursor->arena;
  const Id *ids = arena->bullet_ids;
  uint32_t used = arena->used[BULLETS], index = cursor->index;
  index = index < used && ids[index] == cursor->last ? index + 1
                                                     : first_id_from(ids, used, cursor->last + 1);
  while (index < used && arena->legs[index].flags & GONE) index++;
  if (index == used || ids[index] >= cursor->end) return 0;
  cursor->index = index;
  cursor->last = ids[index];
  Path path = bullet_path(arena, index);
  push_integer(L, cursor->last);
  for (int axis = 0; axis < 3; axis++) lua_pushnumber(L, vec3_component(path.origin, axis));
  for (int axis = 0; axis < 3; axis++) lua_pushnumber(L, vec3_component(path.velocity, axis));
  (void)lua_rawgeti(L, CURSOR_DATA, arena->ledgers[index].data);
  return 8;
}

static int arena_bullets(lua_State *L) {
  Arena *arena = check_arena(L);
  arena_tidy(arena);
  int data = push_anchored(L, 1, DATA_TABLE);
  Cursor cursor = {arena, 0, arena->next_id, 0};
  *(Cursor *)lua_newuserdatauv(L, sizeof cursor, 0) = cursor;
  lua_pushvalue(L, data);
  lua_pushvalue(L, 1); // keeps the arena alive
  lua_pushcclosure(L, next_bullet, 3);
  return 1;
}

void add_bullet_methods(lua_State *L) {
  static const luaL_Reg methods[] = {{"Fire", arena_fire},
                                     {"Position", arena_position},
                                     {"Velocity", arena_velocity},
                                     {"Data", arena_data},
                                     {"Kind", arena_kind},
                                     {"SetPosition", arena_set_position},
                                     {"SetVelocity", arena_set_velocity},
                                     {"Lock", arena_lock},
                                     {"Bullets", arena_bullets},
                                     {NULL, NULL}};
  add_methods(L, methods);
}
