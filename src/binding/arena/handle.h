// An arena as Lua holds it: a userdata whose user value keeps its memory and Lua values alive.
//
// Reading an argument can run a metamethod, and allocating can run a finalizer. Either may do
// anything to the arena. So a method reads its arguments, then allocates, and only then calls the
// core. Raw table writes are safe throughout: they can fail, but run no script.
#ifndef RICOCHET_HANDLE_H
#define RICOCHET_HANDLE_H

#include "../../core/arena/arena.h"
#include "../values/value.h"

// The upvalues of every arena function, after the values' metatables.
#define ARENA_METATABLE OWN_UPVALUE(1)
#define KIND_METATABLE OWN_UPVALUE(2)
#define PATH_METATABLE OWN_UPVALUE(3)
enum { ARENA_UPVALUES = 3 };

// The Arena follows it in the same userdata.
typedef struct {
  int32_t engine_object;
  uint32_t calls;          // of any method. If it is unchanged, no finalizer has used the arena
  uint32_t deliveries;     // of events, so that a late refusal can be told from the right one
  Ref refs, free_ref;      // how many there have been, and the first that is free
  uint32_t free_refs;      // how many are
  bool may_be_stepping;    // a Step has begun to run scripts, and has not returned
  lua_State *state;        // whose first argument this is, for releasing Refs
  lua_State *main_stepper; // the main thread, if the STEPPER_TABLE holds that
} Handle;

// The user value holds each Store's block, and then these.
typedef enum {
  REF_TABLE = STORE_COUNT + 1, // Ref to value, or to the next free Ref
  WALL_TABLE,                  // name to key
  KIND_TABLE,                  // kind_slot() to a handler or the kind. Load keeps this and the rest
  ON_ARRIVE,
  STEPPER_TABLE, // weakly holds the thread that is stepping
  ANCHORS_END
} Anchor;

// Each kind has a slot for each handler, and one more for itself.
INLINE lua_Integer kind_slot(uint32_t kind, int handler) {
  return (lua_Integer)kind * (KIND_HANDLERS + 1) + handler + 1;
}

INLINE Arena *arena_in(Handle *handle) { return (Arena *)(handle + 1); }

// For a call that may release a Ref. The handle must be the first argument.
INLINE Arena *arena_for(lua_State *L, Handle *handle) {
  handle->state = L;
  return arena_in(handle);
}

INTERNAL Handle *push_handle(lua_State *L);

INLINE Handle *check_handle(lua_State *L) {
  Handle *handle = (Handle *)to_userdata(L, 1, lua_topointer(L, ARENA_METATABLE));
  if (!handle) refuse_type(L, 1, argument(1), "Arena");
  handle->calls++;
  return handle;
}

INLINE Arena *check_arena(lua_State *L) { return arena_in(check_handle(L)); }

// Pushes one of the things that the arena at `index` anchors, and returns where it is.
INLINE int push_anchored(lua_State *L, int index, Anchor anchor) {
  (void)lua_getuservalue(L, index);
  (void)lua_rawgeti(L, -1, anchor);
  lua_replace(L, -2);
  return lua_gettop(L);
}

// Gives a store of the arena at `index` a new block.
INTERNAL COLD void grow_store(lua_State *L, int index, Shortage shortage);

// Makes room in the first argument.
INLINE void reserve(lua_State *L, Arena *arena, Room room) {
  for (Shortage shortage; (shortage = arena_shortage(arena, room)).bytes;)
    grow_store(L, 1, shortage);
}

// Makes room for one more of something, or refuses to at the limit.
#define RESERVE_ONE(L, arena, room, what, limit)                                                   \
  for (;;) {                                                                                       \
    if (arena_counts(arena).what >= (limit))                                                       \
      luaL_error(L, "too many " #what " (the limit is %d)", limit);                                \
    Shortage shortage = arena_shortage(arena, room);                                               \
    if (!shortage.bytes) break;                                                                    \
    grow_store(L, 1, shortage);                                                                    \
  }

// Values are not keyed by id, since Lua rehashes a full table at every new key. `refs` is where the
// REF_TABLE is on the stack. Keeping a value cannot fail once a Ref has been reserved for it.
INTERNAL void reserve_refs(lua_State *L, Handle *handle, int refs, uint32_t count);
INTERNAL Ref keep_value(lua_State *L, Handle *handle, int refs, int value);

// Pushes the value of a Ref of the first argument.
INLINE int push_kept(lua_State *L, Ref ref) {
  (void)lua_getuservalue(L, 1);
  (void)lua_rawgeti(L, -1, REF_TABLE);
  (void)lua_rawgeti(L, -1, ref);
  return 1;
}

INLINE int push_nil(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

// Pushes the upvalues that every arena function has.
INTERNAL void push_arena_upvalues(lua_State *L);

// Adds functions to the table on top of the stack.
INTERNAL void add_methods(lua_State *L, const luaL_Reg *methods);

// The methods, by the file that defines them.
INTERNAL void add_bullet_methods(lua_State *L);
INTERNAL void add_kind_methods(lua_State *L);
INTERNAL void add_list_methods(lua_State *L);
INTERNAL void add_query_methods(lua_State *L);
INTERNAL void add_save_methods(lua_State *L);
INTERNAL void add_step_methods(lua_State *L);
INTERNAL void add_target_methods(lua_State *L);
INTERNAL void add_wall_methods(lua_State *L);

// Makes room for a wall in the first argument, and gives it the second argument as its name.
INTERNAL Ref name_next_wall(lua_State *L, Handle *handle, bool is_obstacle);

#endif
