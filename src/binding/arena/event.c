#include "event.h"

typedef enum {
  FIELD_ARENA,
  FIELD_BULLET,
  FIELD_DATA,
  FIELD_TIME,
  FIELD_POSITION,
  FIELD_VELOCITY,
  FIELD_NORMAL,
  FIELD_WALL,
  FIELD_TARGET,
  FIELD_TARGET_DATA,
  FIELD_PART,
  FIELD_REASON,
  FIELD_DISTANCE,
  FIRST_REASON, // the reasons follow, in the order of EndReason
} Field;

static const char *const EVENT_WORDS[] = {"arena",    "bullet",  "data",     "time",   "position",
                                          "velocity", "normal",  "wall",     "target", "targetData",
                                          "part",     "reason",  "distance", "hit",    "bounces",
                                          "lifetime", "removed", "crushed"};

void add_event_methods(lua_State *L, const luaL_Reg *methods) {
  luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
  push_arena_upvalues(L);
  for (size_t i = 0; i < COUNT_OF(EVENT_WORDS); i++) lua_pushstring(L, EVENT_WORDS[i]);
  set_functions(L, methods, ARENA_UPVALUES + (int)COUNT_OF(EVENT_WORDS));
}

INLINE void push_word(lua_State *L, int word) {
  lua_pushvalue(L, OWN_UPVALUE(ARENA_UPVALUES + 1 + word));
}

// Sets a field of the table on top of the stack to what `push` pushes.
#define SET_FIELD(L, field, push) (push_word(L, field), (void)(push), lua_rawset(L, -3))

// Other than the normal. A table is made with room for that, so as not to wait until it is worked
// out.
INLINE int touched_fields(const Touched *touched) {
  return (touched->target != 0) + (touched->data != 0) + (touched->part != 0);
}

INLINE void set_touched(lua_State *L, const Touched *touched, int refs) {
  if (!vec3_is_zero(touched->normal))
    SET_FIELD(L, FIELD_NORMAL, push_vector(L, touched->normal, VECTOR3));
  if (touched->target) SET_FIELD(L, FIELD_TARGET, push_integer(L, touched->target));
  if (touched->data)
    SET_FIELD(L, touched->target ? FIELD_TARGET_DATA : FIELD_WALL,
              lua_rawgeti(L, refs, touched->data));
  if (touched->part) SET_FIELD(L, FIELD_PART, push_integer(L, touched->part));
}

void push_handler_call(lua_State *L, const Event *event) {
  bool has_bullet = event->type != EVENT_ARRIVE, has_reason = event->type == EVENT_END;
  (void)lua_getuservalue(L, 1);
  int anchors = lua_gettop(L), refs = anchors + 1;
  if (event->data || event->touched.data) (void)lua_rawgeti(L, anchors, REF_TABLE);
  (void)lua_rawgeti(L, anchors, has_bullet ? KIND_TABLE : ON_ARRIVE);
  if (has_bullet) (void)lua_rawgeti(L, -1, kind_slot(event->kind, (int)event->type));
  lua_createtable(
      L, 0, 3 + 3 * has_bullet + has_reason + (event->data != 0) + touched_fields(&event->touched));
  SET_FIELD(L, FIELD_ARENA, push_self(L));
  SET_FIELD(L, FIELD_TIME, push_number(L, event->time));
  SET_FIELD(L, FIELD_POSITION, push_vector(L, event->position, VECTOR3));
  if (has_bullet) {
    SET_FIELD(L, FIELD_BULLET, push_integer(L, event->bullet));
    SET_FIELD(L, FIELD_VELOCITY, push_vector(L, event->velocity, VECTOR3));
  }
  if (event->data) SET_FIELD(L, FIELD_DATA, lua_rawgeti(L, refs, event->data));
  if (has_reason) SET_FIELD(L, FIELD_REASON, push_word(L, FIRST_REASON + (int)event->reason));
  set_touched(L, &event->touched, refs);
}

void push_ray_hit(lua_State *L, const RayHit *hit) {
  int refs = hit->touched.data ? push_anchored(L, 1, REF_TABLE) : 0;
  lua_createtable(L, 0, 3 + touched_fields(&hit->touched));
  SET_FIELD(L, FIELD_POSITION, push_vector(L, hit->position, VECTOR3));
  SET_FIELD(L, FIELD_DISTANCE, push_number(L, hit->distance));
  set_touched(L, &hit->touched, refs);
}
