// An arena as Lua holds it: a userdata whose user value keeps its memory and Lua values alive.
//
// Reading an argument can run a metamethod, and allocating can run a finalizer. Either may do
// anything to the arena. So a method reads its arguments, then allocates, and only then looks
// things up and changes them. Raw table writes are safe throughout: they can fail, but run no
// script.
#ifndef RICOCHET_HANDLE_H
#define RICOCHET_HANDLE_H

#include "../../core/arena/storage.h"
#include "../values/operand.h"

// The upvalues of every arena function, after the values' metatables.
#define ARENA_METATABLE OWN_UPVALUE(1)
#define KIND_METATABLE OWN_UPVALUE(2)
enum { ARENA_UPVALUES = 2 };

// The user value holds each Store's block, then these tables.
typedef enum {
  DATA_TABLE = STORE_COUNT + 1, // DataSlot to data, or to the next free slot
  KIND_TABLE,                   // kind to its index, and kind_slot() to the kind or a handler
  WALL_TABLE,                   // name to key, and key to name
  ANCHORS_END
} Anchor;

// Each kind has a slot for each handler, and one more for itself.
INLINE lua_Integer kind_slot(uint32_t kind, EventType type) {
  return (lua_Integer)kind * (EVENT_TYPES + 1) + type + 1;
}

INTERNAL Arena *push_arena(lua_State *L);

INLINE Arena *check_arena(lua_State *L) {
  Arena *arena = to_userdata(L, 1, lua_topointer(L, ARENA_METATABLE));
  if (!arena) refuse_type(L, 1, argument(1), "Arena");
  return arena;
}

// Pushes one of the tables of the arena at `index`, above a leftover. Returns where it is.
INLINE int push_anchored(lua_State *L, int index, Anchor table) {
  (void)lua_getuservalue(L, index);
  (void)lua_rawgeti(L, -1, table);
  return lua_gettop(L);
}

// Sets a field of the table on top of the stack to `table[id]`.
INLINE void set_looked_up(lua_State *L, const char *key, int table, Id id) {
  (void)lua_rawgeti(L, table, id);
  lua_setfield(L, -2, key);
}

// Gives a store of the arena at `index` a new block. False if `bytes` is 0.
INTERNAL bool grow_store(lua_State *L, int index, Store store, size_t bytes);

// Makes room in a store of the first argument. Returns whether a finalizer may have run.
INLINE bool reserve(lua_State *L, Arena *arena, Store store) {
  bool grew = false;
  while (grow_store(L, 1, store, storage_shortfall(arena, store))) grew = true;
  return grew;
}

// Makes room for one more bullet, target, kind or wall, or refuses to at the limit.
INTERNAL void reserve_one(lua_State *L, Arena *arena, Store store);

// Data is not keyed by id, since Lua rehashes a full table at every new key. These two work on the
// first argument. Keeping takes a positive index, and releasing cannot fail.
INTERNAL DataSlot keep_data(lua_State *L, Arena *arena, int value);
INTERNAL void release_data(lua_State *L, Arena *arena, DataSlot slot);

// Makes room for a wall or an obstacle, and gives it the second argument as its name.
INTERNAL void name_next_wall(lua_State *L, Arena *arena, Store store);

// The methods, by the file that defines them.
INTERNAL void add_bullet_methods(lua_State *L);
INTERNAL void add_kind_methods(lua_State *L);
INTERNAL void add_list_methods(lua_State *L);
INTERNAL void add_step_methods(lua_State *L);
INTERNAL void add_target_methods(lua_State *L);
INTERNAL void add_wall_methods(lua_State *L);

// Adds functions to the class on top of the stack.
INTERNAL void add_methods(lua_State *L, const luaL_Reg *methods);

#endif
