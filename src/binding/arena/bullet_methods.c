// The methods that fire, read and change bullets, and those that also take a target.
#include "input.h"

static int fire_bullet(lua_State *L) {
  // A script's vectors are often out of the cache, so they are sent for first.
  const void *metatable = metatable_of(L, VECTOR3);
  const Value *from = (const Value *)to_userdata(L, 3, metatable),
              *way = (const Value *)to_userdata(L, 4, metatable);
  PREFETCH(address_beyond(from, offsetof(Value, exact[2])));
  PREFETCH(address_beyond(way, offsetof(Value, exact[2])));
  Handle *handle = check_handle(L);
  Arena *arena = arena_in(handle);
  int arguments = lua_gettop(L);
  uint32_t kind = check_kind(L, arena, 2);
  Vec3 position = as_point(L, argument(3), read_or_convert(L, from, 3, argument(3), VECTOR3).v),
       velocity = as_rate(L, argument(4), read_or_convert(L, way, 4, argument(4), VECTOR3).v);
  RESERVE_ONE(L, arena, ROOM_TO_FIRE | arena_room_for_kind(arena, kind), bullets, MAX_BULLETS);
  double time = arena_time(arena);
  if (arguments >= 6 && !lua_isnil(L, 6)) {
    double left = finite_at(L, 6, argument(6));
    if (!(left <= time && left >= time - LATEST_SHOT))
      refuse(L, argument(6), "a time from %s to %s expected, got %s",
             number_text(L, time - LATEST_SHOT), number_text(L, time), number_text(L, left));
    time = left;
  }
  Ref data = arguments >= 5 && !lua_isnil(L, 5)
                 ? keep_value(L, handle, push_anchored(L, 1, REF_TABLE), 5)
                 : 0;
  return push_integer(L, arena_fire(arena, kind, position, velocity, data, time));
}

// Both views are filled only as far as a bullet and a target are alike.
static bool view_either(lua_State *L, BulletView *view) {
  const Arena *arena = check_arena(L);
  Id id = check_id(L, 2);
  TargetView target;
  if (arena_view_bullet(arena, id, view)) return true;
  if (!arena_view_target(arena, id, &target)) return false;
  *view = (BulletView){id, NONE, target.refs[REF_DATA], 0, target.pose.position, target.velocity};
  return true;
}

static int get_position(lua_State *L) {
  BulletView view;
  return view_either(L, &view) ? give_vector(L, 3, view.position) : push_nil(L);
}

static int get_velocity(lua_State *L) {
  BulletView view;
  return view_either(L, &view) ? give_vector(L, 3, view.velocity) : push_nil(L);
}

static int get_data(lua_State *L) {
  BulletView view;
  return view_either(L, &view) ? push_kept(L, view.data) : push_nil(L);
}

static int get_kind(lua_State *L) {
  BulletView view;
  if (!view_either(L, &view) || view.kind == NONE) return push_nil(L);
  int kinds = push_anchored(L, 1, KIND_TABLE);
  (void)lua_rawgeti(L, kinds, kind_slot(view.kind, KIND_HANDLERS));
  return 1;
}

static int set_position(lua_State *L) {
  Handle *handle = check_handle(L);
  Arena *arena = arena_in(handle);
  Id id = check_id(L, 2);
  Vec3 position = check_point(L, 3);
  bool is_target = arena_has_target(arena, id);
  reserve(L, arena, is_target ? ROOM_TO_JUMP_TARGET : ROOM_TO_JUMP_BULLET);
  return push_boolean(L, (is_target ? arena_set_target_position : arena_set_bullet_position)(
                             arena_for(L, handle), id, position));
}

static int set_velocity(lua_State *L) {
  Handle *handle = check_handle(L);
  Arena *arena = arena_in(handle);
  Id id = check_id(L, 2);
  Vec3 velocity = check_velocity(L, 3);
  if (vec3_is_zero(flatten(velocity, arena_flat_axes(arena))) && !arena_has_target(arena, id))
    reserve(L, arena, ROOM_TO_STOP);
  return push_boolean(L, arena_set_bullet_velocity(arena, id, velocity) ||
                             arena_set_target_velocity(arena_for(L, handle), id, velocity));
}

static int set_kind(lua_State *L) {
  Handle *handle = check_handle(L);
  Arena *arena = arena_in(handle);
  Id id = check_id(L, 2);
  uint32_t kind = check_kind(L, arena, 3);
  for (Shortage shortage;
       (shortage = arena_shortage(arena, arena_room_to_set_kind(arena, id, kind))).bytes;)
    grow_store(L, 1, shortage);
  return push_boolean(L, arena_set_kind(arena_for(L, handle), id, kind));
}

static int set_timer(lua_State *L) {
  Arena *arena = check_arena(L);
  Id id = check_id(L, 2);
  double seconds = lua_isnoneornil(L, 3) ? INFINITY : unbounded_at(L, 3, argument(3));
  reserve(L, arena, ROOM_TO_TIME);
  return push_boolean(L, arena_set_timer(arena, id, seconds));
}

static int lock_bullet(lua_State *L) {
  Arena *arena = check_arena(L);
  Id id = check_id(L, 2), target = lua_isnoneornil(L, 3) ? 0 : check_id(L, 3);
  if (target) reserve(L, arena, ROOM_TO_LOCK | ROOM_TO_QUERY);
  return push_boolean(L, (target || lua_isnoneornil(L, 3)) && arena_lock(arena, id, target));
}

typedef struct {
  const Arena *arena;
  BulletCursor cursor;
  Id end;
} Iteration;

#define ITERATION lua_upvalueindex(1)
#define ITERATED_ANCHORS lua_upvalueindex(2)

static int next_bullet(lua_State *L) {
  Iteration *iteration = (Iteration *)lua_touserdata(L, ITERATION);
  BulletView view;
  if (!arena_next_bullet(iteration->arena, &iteration->cursor, &view) || view.id >= iteration->end)
    return 0;
  if (view.data) (void)lua_rawgeti(L, ITERATED_ANCHORS, REF_TABLE);
  push_integer(L, view.id);
  push_components(L, (Quat){view.position, 0}, VECTOR3);
  push_components(L, (Quat){view.velocity, 0}, VECTOR3);
  if (view.data)
    (void)lua_rawgeti(L, -8, view.data);
  else
    lua_pushnil(L);
  return 8;
}

static int iterate_bullets(lua_State *L) {
  const Arena *arena = check_arena(L);
  Iteration iteration = {arena, {0, 0}, arena_next_id(arena)};
  *(Iteration *)lua_newuserdatauv(L, sizeof iteration, 0) = iteration;
  (void)lua_getuservalue(L, 1);
  lua_pushvalue(L, 1); // keeps the arena alive
  lua_pushcclosure(L, next_bullet, 3);
  return 1;
}

void add_bullet_methods(lua_State *L) {
  static const luaL_Reg methods[] = {{"Fire", fire_bullet},
                                     {"Position", get_position},
                                     {"Velocity", get_velocity},
                                     {"Data", get_data},
                                     {"Kind", get_kind},
                                     {"SetPosition", set_position},
                                     {"SetVelocity", set_velocity},
                                     {"SetKind", set_kind},
                                     {"SetTimer", set_timer},
                                     {"Lock", lock_bullet},
                                     {"Bullets", iterate_bullets},
                                     {NULL, NULL}};
  add_methods(L, methods);
}
