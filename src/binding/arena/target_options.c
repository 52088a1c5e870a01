#include "target_options.h"

#define ITINERARY_NAMES "position", "start", "rate", "loop", "nose"

static const char *const TARGET_OPTIONS[] = {ITINERARY_NAMES, "path",     "radius", "data",
                                             "size",          "rotation", "layers", "velocity",
                                             "parts",         "solid",    NULL};

void check_rate(lua_State *L, Place place, double rate, const Path *path, Vec3 velocity,
                bool loops) {
  if (rate * (path ? path->top_speed : vec3_length(velocity)) > LARGEST)
    refuse(L, place, "at a rate of %s, the speed would be over 1e9", number_text(L, rate));
  if (loops && path->duration < SHORTEST_LAP * rate)
    refuse(L, place, "a loop of at least %s seconds expected, got %s", number_text(L, SHORTEST_LAP),
           number_text(L, path->duration / rate));
}

static double start_at(lua_State *L, int index, Place place) {
  return number_within(L, index, place, -LARGEST, 100 * LARGEST);
}

// All but the position and the velocity, which must be in it already.
static void read_itinerary(lua_State *L, const Arena *arena, const Options *o, Quat rotation,
                           Itinerary *itinerary) {
  itinerary->start = OPTION(L, o, TARGET_START, start_at, NAN);
  itinerary->rate = OPTION(L, o, TARGET_RATE, amount_at, 1);
  itinerary->loops = OPTION(L, o, TARGET_LOOP, boolean_at, false);
  itinerary->nose = OPTION(L, o, TARGET_NOSE, finite_vector_at, VEC3_ZERO);
  if (!itinerary->path && (itinerary->loops || is_given(o, TARGET_NOSE)))
    refuse(L, argument(o->arg), "'%s' needs a 'path'", itinerary->loops ? "loop" : "nose");
  if (is_given(o, TARGET_NOSE)) {
    itinerary->nose = vec3_direction(itinerary->nose);
    if (vec3_square(flatten(quat_rotate(rotation, itinerary->nose), arena_flat_axes(arena))) <
        1 - ALIGNED_COSINE)
      refuse(L, field_of(o->arg, "nose"), "nonzero direction expected, got %s",
             vec3_is_zero(itinerary->nose) ? "zero" : "one along a flat axis");
  }
  check_rate(L, field_of(o->arg, is_given(o, TARGET_RATE) ? "rate" : "loop"), itinerary->rate,
             itinerary->path, itinerary->velocity, itinerary->loops);
}

Itinerary check_follow_options(lua_State *L, const Arena *arena, int arg, const Path *path,
                               Quat rotation) {
  static const char *const names[] = {ITINERARY_NAMES, NULL};
  Options options = {names, NULL, arg, 0, 0};
  if (!lua_isnoneornil(L, arg)) options = read_options(L, arg, argument(arg), names);
  Itinerary itinerary = {OPTION(L, &options, TARGET_POSITION, point_at, VEC3_ZERO),
                         VEC3_ZERO,
                         path,
                         VEC3_ZERO,
                         0,
                         0,
                         false};
  read_itinerary(L, arena, &options, rotation, &itinerary);
  return itinerary;
}

static Part read_part(lua_State *L, int index, Place place) {
  static const char *const names[] = {"position", "rotation", "size", "radius", NULL};
  enum { PART_POSITION, PART_ROTATION, PART_SIZE, PART_RADIUS };
  Options o = read_options(L, index, place, names);
  if (!is_given(&o, PART_SIZE) && !is_given(&o, PART_RADIUS))
    refuse(L, place, "'radius' or 'size' expected, got neither");
  Part part;
  part.pose.position = OPTION(L, &o, PART_POSITION, point_at, VEC3_ZERO);
  part.pose.rotation = OPTION(L, &o, PART_ROTATION, rotation_at, QUAT_IDENTITY);
  part.half = vec3_div(OPTION(L, &o, PART_SIZE, size_at, VEC3_ZERO), 2);
  part.radius = OPTION(L, &o, PART_RADIUS, amount_at, 0);
  return part;
}

static const Compound *parts_at(lua_State *L, int index, Place place) {
  if (!lua_istable(L, index)) refuse_type(L, index, place, "table");
  size_t count = (size_t)lua_rawlen(L, index);
  if (count < 1 || count > MAX_PARTS)
    refuse(L, place, "1 to %d parts expected, got %s", MAX_PARTS, number_text(L, (double)count));
  Part *parts;
  Compound *compound = push_compound(L, (uint32_t)count, &parts);
  for (int i = 0, top = lua_gettop(L); i < (int)count; i++, lua_settop(L, top)) {
    (void)lua_rawgeti(L, index, i + 1);
    parts[i] = read_part(L, top + 1, field_of(place.arg, lua_pushfstring(L, "parts[%d]", i + 1)));
  }
  *compound = compound_of(parts, (uint32_t)count);
  lua_replace(L, index);
  return compound;
}

static Shape read_shape(lua_State *L, const Options *o) {
  bool is_simple = is_given(o, TARGET_SIZE) || is_given(o, TARGET_RADIUS);
  if (is_simple == is_given(o, TARGET_PARTS))
    refuse(L, argument(2),
           is_simple ? "'parts' cannot go with 'radius' or 'size'"
                     : "'radius', 'size' or 'parts' expected, got none");
  if (!is_simple) return shape_of(REQUIRED(L, o, TARGET_PARTS, parts_at), VEC3_ZERO, 0);
  Vec3 size = OPTION(L, o, TARGET_SIZE, size_at, VEC3_ZERO);
  return shape_of(NULL, vec3_div(size, 2), OPTION(L, o, TARGET_RADIUS, amount_at, 0));
}

Options check_target_options(lua_State *L, const Arena *arena, TargetOptions *target) {
  Options o = read_options(L, 2, argument(2), TARGET_OPTIONS);
  Itinerary *itinerary = &target->itinerary;
  if (is_given(&o, TARGET_PATH) && is_given(&o, TARGET_VELOCITY))
    refuse(L, argument(2), "'velocity' or 'path' expected, got both");
  itinerary->path = OPTION(L, &o, TARGET_PATH, path_at, NULL);
  itinerary->position = itinerary->path ? OPTION(L, &o, TARGET_POSITION, point_at, VEC3_ZERO)
                                        : REQUIRED(L, &o, TARGET_POSITION, point_at);
  itinerary->velocity = OPTION(L, &o, TARGET_VELOCITY, rate_at, VEC3_ZERO);
  target->rotation = OPTION(L, &o, TARGET_ROTATION, rotation_at, QUAT_IDENTITY);
  read_itinerary(L, arena, &o, target->rotation, itinerary);
  target->shape = read_shape(L, &o);
  target->layers = OPTION(L, &o, TARGET_LAYERS, mask_at, 1);
  target->is_solid = OPTION(L, &o, TARGET_IS_SOLID, boolean_at, false);
  target->has_size = is_given(&o, TARGET_SIZE);
  return o;
}
