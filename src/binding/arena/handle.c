#include "handle.h"

#include "../../core/platform/assertions.h"

STATIC_ASSERT(the_arena_is_aligned, sizeof(Handle) % sizeof(double) == 0);

// Its slot exists, so this cannot fail.
static void release_ref(void *context, Ref ref) {
  Handle *handle = (Handle *)context;
  lua_State *L = handle->state;
  ASSERT(lua_touserdata(L, 1) == handle);
  (void)lua_getuservalue(L, 1);
  (void)lua_rawgeti(L, -1, REF_TABLE);
  push_integer(L, handle->free_ref);
  lua_rawseti(L, -2, ref);
  lua_pop(L, 2);
  handle->free_ref = ref;
  handle->free_refs++;
}

Handle *push_handle(lua_State *L) {
  Handle *handle = (Handle *)lua_newuserdatauv(L, sizeof(Handle) + arena_size(), 1);
  *handle = (Handle){NO_ENGINE_OBJECT, 0, 0, 0, 0, 0, false, NULL, NULL};
  arena_init(arena_in(handle), release_ref, handle);
  // Every slot is filled now, so that anchoring something later cannot fail.
  lua_createtable(L, ANCHORS_END, 0);
  for (int slot = 1; slot < ANCHORS_END; slot++) {
    if (slot < REF_TABLE || slot == ON_ARRIVE || slot == STEPPER_TABLE)
      lua_pushboolean(L, false);
    else
      lua_newtable(L);
    lua_rawseti(L, -2, slot);
  }
  lua_setuservalue(L, -2);
  lua_pushvalue(L, ARENA_METATABLE);
  lua_setmetatable(L, -2);
  return handle;
}

void grow_store(lua_State *L, int index, Shortage shortage) {
  int top = lua_gettop(L);
  (void)lua_getuservalue(L, index);
  void *block = lua_newuserdatauv(L, shortage.bytes, 0);
  if (arena_adopt(arena_in((Handle *)lua_touserdata(L, index)), shortage.store, block,
                  shortage.bytes))
    lua_rawseti(L, -2, shortage.store + 1);
  lua_settop(L, top);
}

void reserve_refs(lua_State *L, Handle *handle, int refs, uint32_t count) {
  for (; handle->free_refs < count; handle->free_refs++) {
    push_integer(L, handle->free_ref);
    lua_rawseti(L, refs, handle->refs + 1);
    handle->free_ref = ++handle->refs;
  }
}

Ref keep_value(lua_State *L, Handle *handle, int refs, int value) {
  Ref ref = handle->free_refs ? handle->free_ref : handle->refs + 1;
  if (handle->free_refs) {
    (void)lua_rawgeti(L, refs, ref);
    handle->free_ref = (Ref)lua_tonumber(L, -1);
    handle->free_refs--;
    lua_pop(L, 1);
  }
  lua_pushvalue(L, value);
  lua_rawseti(L, refs, ref);
  if (ref > handle->refs) handle->refs = ref;
  return ref;
}

void push_arena_upvalues(lua_State *L) {
  for (int i = 1; i <= ARENA_UPVALUES; i++) lua_pushvalue(L, OWN_UPVALUE(i));
}

void add_methods(lua_State *L, const luaL_Reg *methods) {
  push_arena_upvalues(L);
  set_functions(L, methods, ARENA_UPVALUES);
}
