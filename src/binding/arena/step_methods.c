// The two methods that call handlers: Step and Remove.
#include "../../core/arena/bullets.h"
#include "../../core/arena/events.h"
#include "../../core/arena/step.h"
#include "input.h"

static int do_nothing(lua_State *L) {
  (void)L;
  return 0;
}

// Lua can run out of memory or C stack on its way into a handler. This meets that fault first,
// while the event can still be kept, and leaves the call nothing to allocate.
static void rehearse_call(lua_State *L) {
  lua_pushcfunction(L, do_nothing);
  if (!lua_checkstack(L, 2 * UINT8_MAX)) { // a function with varargs can need two full frames
    lua_pushliteral(L, "not enough memory");
    lua_error(L);
  }
  lua_call(L, 0, 0);
}

// Pushes the handler and its argument. A finalizer may step the arena, so the event is a copy, and
// its data is fetched before anything is allocated.
static void push_call(lua_State *L, Event event) {
  static const char *const reasons[] = {"hit", "bounces", "lifetime", "removed"};
  int table = push_anchored(L, 1, DATA_TABLE), anchors = table - 1;
  int data = table + 1, target_data = table + 2, walls = table + 3;
  (void)lua_rawgeti(L, table, event.data);
  (void)lua_rawgeti(L, table, event.target_data);
  (void)lua_rawgeti(L, anchors, WALL_TABLE);
  (void)lua_rawgeti(L, anchors, KIND_TABLE);
  (void)lua_rawgeti(L, -1, kind_slot(event.kind, event.type));
  lua_createtable(L, 0, 8);
  lua_pushvalue(L, 1);
  lua_setfield(L, -2, "arena");
  push_integer(L, event.bullet);
  lua_setfield(L, -2, "bullet");
  lua_pushnumber(L, event.time);
  lua_setfield(L, -2, "time");
  lua_pushvalue(L, data);
  lua_setfield(L, -2, "data");
  set_vector(L, "position", event.position);
  set_vector(L, "velocity", event.velocity);
  if (event.type == EVENT_BOUNCE) {
    set_looked_up(L, "wall", walls, event.wall);
    set_vector(L, "normal", event.normal);
  } else if (event.type == EVENT_HIT) {
    push_integer(L, event.target);
    lua_setfield(L, -2, "target");
    lua_pushvalue(L, target_data);
    lua_setfield(L, -2, "targetData");
  } else if (event.type == EVENT_END) {
    lua_pushstring(L, reasons[event.reason]);
    lua_setfield(L, -2, "reason");
  }
  rehearse_call(L);
}

static void forget_departed(lua_State *L, Arena *arena) {
  for (DataSlot slot; (slot = bullet_take_departed(arena));) release_data(L, arena, slot);
}

// Step's stack, which outlasts a yield. DT turns to nil once the new step has begun.
enum { DT = 2, SERIAL };

static int run_step(lua_State *L, Arena *arena);

static void conclude(lua_State *L, Arena *arena) {
  bool refused = lua_type(L, -1) == LUA_TBOOLEAN && !lua_toboolean(L, -1);
  event_conclude(arena, (int64_t)lua_tonumber(L, SERIAL), refused);
  lua_settop(L, DT);
}

static int resume_step(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  Arena *arena = lua_touserdata(L, 1);
  conclude(L, arena);
  return run_step(L, arena);
}

static void deliver(lua_State *L, Arena *arena) {
  int64_t serial = arena->event_serial;
  lua_pushnumber(L, (double)serial);
  push_call(L, arena->event);
  if (!event_claim(arena, serial)) {
    lua_settop(L, DT);
    return;
  }
  if (arena->event.type == EVENT_END) release_data(L, arena, arena->event.data);
  lua_callk(L, 1, 1, 0, resume_step);
  conclude(L, arena);
}

// Whatever an earlier step left waiting goes first.
static int run_step(lua_State *L, Arena *arena) {
  for (;;) {
    bool ready = event_next(arena);
    forget_departed(L, arena);
    if (ready) {
      deliver(L, arena);
      continue;
    }
    int pending;
    double dt = lua_tonumberx(L, DT, &pending);
    if (!pending) return 0;
    if (reserve(L, arena, TRIPS) ||
        (arena->target_count > 0 && (reserve(L, arena, AGENDA) || reserve(L, arena, GRID))))
      continue;
    step_begin(arena, dt);
    if (arena->queue_length == 0 && arena->departed == NONE) return 0;
    lua_settop(L, DT - 1);
    lua_pushnil(L);
  }
}

static int arena_step(lua_State *L) {
  Arena *arena = check_arena(L);
  check_seconds(L, DT);
  lua_settop(L, DT);
  return run_step(L, arena);
}

static int finish_remove(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  return push_boolean(L, true);
}

static int arena_remove(lua_State *L) {
  Arena *arena = check_arena(L);
  Id id = check_id(L, 2);
  uint32_t index = find_bullet(arena, id);
  bool heard = index != NONE && has_handler(bullet_at(arena, index), EVENT_END);
  if (heard) {
    lua_settop(L, 2);
    push_call(L, bullet_event(arena, index, EVENT_END));
    index = find_bullet(arena, id);
  }
  if (index == NONE) return push_boolean(L, false);
  release_data(L, arena, arena->ledgers[index].data);
  bullet_remove(arena, index);
  if (heard) lua_callk(L, 1, 0, 0, finish_remove);
  return push_boolean(L, true);
}

void add_step_methods(lua_State *L) {
  static const luaL_Reg methods[] = {{"Step", arena_step}, {"Remove", arena_remove}, {NULL, NULL}};
  add_methods(L, methods);
}
