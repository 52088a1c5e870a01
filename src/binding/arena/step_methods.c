// The methods that call handlers: Step, StepTo and Remove.
#include "event.h"
#include "input.h"

// Where a Step that runs scripts keeps its mark.
enum { STEP_MARK = 2 };

static int do_nothing(lua_State *L) {
  (void)L;
  return 0;
}

// Lua can run out of memory or C stack on its way into a handler. This meets that fault first,
// while the event has yet to happen, and leaves the call nothing to allocate.
INLINE void rehearse_call(lua_State *L) {
  lua_pushcfunction(L, do_nothing);
  if (!lua_checkstack(L, 2 * UINT8_MAX)) { // a function with varargs can need two full frames
    lua_pushliteral(L, "not enough memory");
    lua_error(L);
  }
  lua_call(L, 0, 0);
}

static void note_stepping_thread(lua_State *L, Handle *handle) {
  (void)lua_getuservalue(L, 1);
  if (lua_rawgeti(L, -1, STEPPER_TABLE) != LUA_TTABLE) {
    lua_pop(L, 1);
    lua_createtable(L, 1, 1);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, STEPPER_TABLE);
  }
  handle->main_stepper = lua_pushthread(L) ? L : NULL;
  lua_rawseti(L, -2, 1);
}

// Lets a later Step find this one: by its thread, and by a mark in its frame. Only the main thread
// is sure to be the same thread as the last one at its address.
static void mark_stepping(lua_State *L, Handle *handle) {
  if (L != handle->main_stepper) note_stepping_thread(L, handle);
  lua_settop(L, 1);
  lua_pushlightuserdata(L, handle);
  handle->may_be_stepping = true;
}

// False if that Step was unwound by an error, or its coroutine was closed or collected.
static COLD bool is_still_stepping(lua_State *L, const Handle *handle) {
  push_anchored(L, 1, STEPPER_TABLE);
  (void)lua_rawgeti(L, -1, 1);
  lua_State *thread = lua_tothread(L, -1);
  if (!thread || (lua_status(thread) != LUA_OK && lua_status(thread) != LUA_YIELD)) return false;
  if (!lua_checkstack(thread, 1)) luaL_error(L, "not enough memory");
  lua_Debug frame;
  for (int level = 0; lua_getstack(thread, level, &frame); level++) {
    if (!lua_getlocal(thread, &frame, STEP_MARK)) continue;
    bool is_mark = lua_islightuserdata(thread, -1) && lua_touserdata(thread, -1) == handle;
    lua_pop(thread, 1);
    if (is_mark) return true;
  }
  return false;
}

static int run_step(lua_State *L, Handle *handle, bool is_marked);

INLINE void take_answer(lua_State *L, Handle *handle, uint32_t delivery) {
  bool refused = lua_type(L, -1) == LUA_TBOOLEAN && !lua_toboolean(L, -1);
  if (refused && delivery == handle->deliveries) arena_refuse_hit(arena_for(L, handle));
}

static int resume_step(lua_State *L, int status, lua_KContext delivery) {
  (void)status;
  Handle *handle = (Handle *)lua_touserdata(L, 1);
  take_answer(L, handle, (uint32_t)delivery);
  return run_step(L, handle, true);
}

static void deliver(lua_State *L, Handle *handle, const Event *event) {
  uint32_t calls = handle->calls;
  lua_settop(L, STEP_MARK);
  push_handler_call(L, event);
  rehearse_call(L);
  if (UNLIKELY(handle->calls != calls)) return; // a finalizer may have changed what happens next
  uint32_t delivery = ++handle->deliveries;
  arena_commit(arena_for(L, handle));
  lua_callk(L, 1, 1, (lua_KContext)delivery, resume_step);
  take_answer(L, handle, delivery);
}

static int run_step(lua_State *L, Handle *handle, bool is_marked) {
  for (Event event;;) {
    Progress progress = arena_advance(arena_for(L, handle), &event);
    if (progress == STEP_FINISHED) break;
    if (progress == STEP_IS_ENDLESS)
      return luaL_error(L,
                        "handlers keep making events that take no time: there were over %d at once",
                        MAX_EVENTS_AT_ONCE);
    if (!is_marked) {
      uint32_t calls = handle->calls;
      mark_stepping(L, handle);
      is_marked = true;
      if (handle->calls != calls) continue;
    }
    if (progress == STEP_NEEDS_ROOM)
      reserve(L, arena_in(handle), ROOM_TO_STEP);
    else
      deliver(L, handle, &event);
  }
  handle->may_be_stepping = false;
  return 0;
}

// A Step made while another is under way only adds to it.
INLINE int step_until(lua_State *L, Handle *handle, double goal) {
  Arena *arena = arena_in(handle);
  if (UNLIKELY(goal > arena_time(arena) + LONGEST_BACKLOG))
    return luaL_error(L, "over %d seconds of steps are waiting for a handler", LONGEST_BACKLOG);
  bool joins = UNLIKELY(handle->may_be_stepping) && is_still_stepping(L, handle);
  arena_request_step(arena, goal);
  return joins ? 0 : run_step(L, handle, false);
}

static int step_by(lua_State *L) {
  Handle *handle = check_handle(L);
  return step_until(L, handle, arena_goal(arena_in(handle)) + check_seconds(L, 2));
}

static int step_to(lua_State *L) {
  Handle *handle = check_handle(L);
  const Arena *arena = arena_in(handle);
  double time = finite_at(L, 2, argument(2));
  if (time < arena_time(arena) || time > arena_goal(arena) + LONGEST_STEP)
    refuse(L, argument(2), "a time from %s, where the clock is, to %s expected, got %s",
           number_text(L, arena_time(arena)), number_text(L, arena_goal(arena) + LONGEST_STEP),
           number_text(L, time));
  return step_until(L, handle, time);
}

static int finish_remove(lua_State *L, int status, lua_KContext context) {
  (void)status, (void)context;
  return push_boolean(L, true);
}

static int remove_by_id(lua_State *L) {
  Handle *handle = check_handle(L);
  Id id = check_id(L, 2);
  for (BulletView view; arena_view_bullet(arena_in(handle), id, &view);) {
    if (!arena_kind_hears(arena_in(handle), view.kind, EVENT_END))
      return push_boolean(L, arena_remove_bullet(arena_for(L, handle), id));
    Event event = {EVENT_END,     END_REMOVED,   id,
                   view.kind,     view.data,     view.time,
                   view.position, view.velocity, {VEC3_ZERO, 0, 0, 0}};
    uint32_t calls = handle->calls;
    lua_settop(L, 1);
    push_handler_call(L, &event);
    rehearse_call(L);
    if (handle->calls != calls) continue;
    arena_remove_bullet(arena_for(L, handle), id);
    lua_callk(L, 1, 0, 0, finish_remove);
    return push_boolean(L, true);
  }
  return push_boolean(L, false);
}

void add_step_methods(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"Step", step_by}, {"StepTo", step_to}, {"Remove", remove_by_id}, {NULL, NULL}};
  add_event_methods(L, methods);
}
