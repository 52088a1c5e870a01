#include "handle.h"

Arena *push_arena(lua_State *L) {
  Arena *arena = lua_newuserdatauv(L, sizeof(Arena), 1);
  arena_init(arena);
  // Every slot is filled now, so that anchoring a block later cannot fail.
  lua_createtable(L, ANCHORS_END, 0);
  for (int slot = 1; slot < ANCHORS_END; slot++) {
    if (slot < DATA_TABLE)
      lua_pushboolean(L, false);
    else
      lua_newtable(L);
    lua_rawseti(L, -2, slot);
  }
  lua_setuservalue(L, -2);
  lua_pushvalue(L, ARENA_METATABLE);
  lua_setmetatable(L, -2);
  return arena;
}

bool grow_store(lua_State *L, int index, Store store, size_t bytes) {
  if (bytes == 0) return false;
  int top = lua_gettop(L);
  (void)lua_getuservalue(L, index);
  void *block = lua_newuserdatauv(L, bytes, 0);
  if (storage_adopt(lua_touserdata(L, index), store, block, bytes)) lua_rawseti(L, -2, store + 1);
  lua_settop(L, top);
  return true;
}

static void check_limit(lua_State *L, uint32_t count, int limit, const char *what) {
  if (count >= (uint32_t)limit) luaL_error(L, "too many %s (the limit is %d)", what, limit);
}

void reserve_one(lua_State *L, Arena *arena, Store store) {
  do {
    switch (store) {
    case BULLETS: check_limit(L, arena->bullet_count, MAX_BULLETS, "bullets"); break;
    case TARGETS: check_limit(L, arena->target_count, MAX_TARGETS, "targets"); break;
    case KINDS: check_limit(L, arena->used[KINDS], MAX_KINDS, "kinds"); break;
    default: check_limit(L, arena->used[PLANES] + arena->used[OBSTACLES], MAX_WALLS, "walls");
    }
  } while (reserve(L, arena, store));
}

DataSlot keep_data(lua_State *L, Arena *arena, int value) {
  int data = push_anchored(L, 1, DATA_TABLE);
  DataSlot slot = arena->free_data;
  if (slot) {
    (void)lua_rawgeti(L, data, slot);
    arena->free_data = (DataSlot)lua_tointeger(L, -1);
  }
  lua_pushvalue(L, value);
  lua_rawseti(L, data, slot ? slot : arena->data_slots + 1);
  lua_settop(L, data - 2);
  return slot ? slot : ++arena->data_slots;
}

void release_data(lua_State *L, Arena *arena, DataSlot slot) {
  if (!slot) return;
  int data = push_anchored(L, 1, DATA_TABLE);
  push_integer(L, arena->free_data);
  lua_rawseti(L, data, slot);
  arena->free_data = slot;
  lua_settop(L, data - 2);
}

void add_methods(lua_State *L, const luaL_Reg *methods) {
  lua_pushvalue(L, ARENA_METATABLE);
  lua_pushvalue(L, KIND_METATABLE);
  set_functions(L, methods, ARENA_UPVALUES);
}
