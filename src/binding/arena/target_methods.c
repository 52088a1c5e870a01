// The methods that add and change targets.
#include "target_options.h"

static int add_target(lua_State *L) {
  static const int kept_options[TARGET_REFS] = {TARGET_DATA, TARGET_PATH, TARGET_PARTS};
  Handle *handle = check_handle(L);
  Arena *arena = arena_in(handle);
  TargetOptions target;
  Options options = check_target_options(L, arena, &target);
  RESERVE_ONE(L, arena, ROOM_FOR_TARGET, targets, MAX_TARGETS);
  int refs = push_anchored(L, 1, REF_TABLE);
  reserve_refs(L, handle, refs, TARGET_REFS);
  for (int i = 0; i < TARGET_REFS; i++)
    target.refs[i] = is_given(&options, kept_options[i])
                         ? keep_value(L, handle, refs, options.first + kept_options[i])
                         : 0;
  return push_integer(L, arena_add_target(arena, &target));
}

static int follow_path(lua_State *L) {
  Handle *handle = check_handle(L);
  Arena *arena = arena_in(handle);
  Id id = check_id(L, 2);
  const Path *path = path_at(L, 3, argument(3));
  TargetView view;
  Quat rotation = arena_view_target(arena, id, &view) ? view.pose.rotation : QUAT_IDENTITY;
  Itinerary itinerary = check_follow_options(L, arena, 4, path, rotation);
  reserve(L, arena, ROOM_TO_JUMP_TARGET);
  if (!arena_has_target(arena, id)) return push_boolean(L, false);
  Ref owner = keep_value(L, handle, push_anchored(L, 1, REF_TABLE), 3);
  return push_boolean(L, arena_follow(arena_for(L, handle), id, &itinerary, owner));
}

static int move_target(lua_State *L) {
  Handle *handle = check_handle(L);
  bool turns = !lua_isnoneornil(L, 4);
  Id id = check_id(L, 2);
  Vec3 position = check_point(L, 3);
  Quat rotation = turns ? rotation_at(L, 4, argument(4)) : QUAT_IDENTITY;
  reserve(L, arena_in(handle), ROOM_TO_GLIDE);
  return push_boolean(
      L, arena_move_target(arena_for(L, handle), id, position, turns ? &rotation : NULL));
}

static int remove_target_by_id(lua_State *L) {
  Handle *handle = check_handle(L);
  Id id = check_id(L, 2);
  reserve(L, arena_in(handle), ROOM_TO_DISTURB);
  return push_boolean(L, arena_remove_target(arena_for(L, handle), id));
}

static int set_rate(lua_State *L) {
  Handle *handle = check_handle(L);
  Id id = check_id(L, 2);
  double rate = amount_at(L, 3, field_of(3, "rate"));
  TargetView view;
  if (!arena_view_target(arena_in(handle), id, &view)) return push_boolean(L, false);
  check_rate(L, argument(3), rate, view.own_motion.path, view.own_motion.velocity,
             view.own_motion.loops);
  return push_boolean(L, arena_set_rate(arena_for(L, handle), id, rate));
}

static int set_layers(lua_State *L) {
  Arena *arena = check_arena(L);
  Id id = check_id(L, 2);
  return push_boolean(L, arena_set_layers(arena, id, mask_at(L, 3, argument(3))));
}

static int get_rotation(lua_State *L) {
  const Arena *arena = check_arena(L);
  TargetView view;
  if (!arena_view_target(arena, check_id(L, 2), &view)) return push_nil(L);
  if (lua_isnoneornil(L, 3)) return push_quat(L, view.pose.rotation);
  store_quat(L, 3, view.pose.rotation);
  lua_pushvalue(L, 3);
  return 1;
}

static int get_distance(lua_State *L) {
  const Arena *arena = check_arena(L);
  Id id = check_id(L, 2);
  Vec3 point = check_point(L, 3);
  double time = lua_isnoneornil(L, 4) ? NAN
                                      : number_within(L, 4, argument(4), -LARGEST, 100 * LARGEST),
         distance;
  return arena_distance(arena, id, point, time, &distance) ? push_number(L, distance) : push_nil(L);
}

void add_target_methods(lua_State *L) {
  static const luaL_Reg methods[] = {{"AddTarget", add_target},
                                     {"Follow", follow_path},
                                     {"MoveTarget", move_target},
                                     {"RemoveTarget", remove_target_by_id},
                                     {"SetRate", set_rate},
                                     {"SetLayers", set_layers},
                                     {"Rotation", get_rotation},
                                     {"Distance", get_distance},
                                     {NULL, NULL}};
  add_methods(L, methods);
}
