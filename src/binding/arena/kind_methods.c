// Defining kinds of bullet, and predicting how one would fly.
#include "input.h"

// The handlers come first, in the order of EventType.
static const char *const KIND_OPTIONS[] = {
    "onBounce", "onHit",    "onRest",     "onEnd",           "onTimer",  "radius",   "bounciness",
    "gravity",  "lifetime", "maxBounces", "pierce",          "mask",     "turnRate", "acceleration",
    "minSpeed", "maxSpeed", "drag",       "angularVelocity", "friction", "timer",    NULL};

enum {
  KIND_RADIUS = KIND_HANDLERS,
  KIND_BOUNCINESS,
  KIND_GRAVITY,
  KIND_LIFETIME,
  KIND_MAX_BOUNCES,
  KIND_PIERCE,
  KIND_MASK,
  KIND_TURN_RATE,
  KIND_ACCELERATION,
  KIND_MIN_SPEED,
  KIND_MAX_SPEED,
  KIND_DRAG,
  KIND_ANGULAR_VELOCITY,
  KIND_FRICTION,
  KIND_TIMER,
};

static double fraction_at(lua_State *L, int index, Place place) {
  return number_within(L, index, place, 0, 1);
}
static double acceleration_at(lua_State *L, int index, Place place) {
  return number_within(L, index, place, -LARGEST, LARGEST);
}
static double drag_at(lua_State *L, int index, Place place) {
  return number_within(L, index, place, 0, GREATEST_DRAG);
}

static Vec3 turning_at(lua_State *L, int index, Place place) {
  Vec3 turning = finite_vector_at(L, index, place);
  if (vec3_length(turning) > GREATEST_TURNING)
    refuse(L, place, "at most %d degrees a second expected, got %s", GREATEST_TURNING,
           number_text(L, vec3_length(turning)));
  return turning;
}

static KindOptions check_kind_options(lua_State *L, const Options *o) {
  KindOptions kind;
  kind.radius = OPTION(L, o, KIND_RADIUS, amount_at, 0);
  kind.bounciness = OPTION(L, o, KIND_BOUNCINESS, fraction_at, 1);
  kind.gravity = OPTION(L, o, KIND_GRAVITY, rate_at, VEC3_ZERO);
  kind.lifetime = OPTION(L, o, KIND_LIFETIME, unbounded_at, INFINITY);
  kind.max_bounces = OPTION(L, o, KIND_MAX_BOUNCES, count_at, UNLIMITED);
  kind.pierce = OPTION(L, o, KIND_PIERCE, count_at, 0);
  kind.mask = OPTION(L, o, KIND_MASK, mask_at, UINT32_MAX);
  kind.turn_rate = OPTION(L, o, KIND_TURN_RATE, unbounded_at, INFINITY);
  kind.acceleration = OPTION(L, o, KIND_ACCELERATION, acceleration_at, 0);
  kind.min_speed = OPTION(L, o, KIND_MIN_SPEED, amount_at, 0);
  kind.max_speed = OPTION(L, o, KIND_MAX_SPEED, unbounded_at, INFINITY);
  kind.drag = OPTION(L, o, KIND_DRAG, drag_at, 0);
  kind.angular_velocity = OPTION(L, o, KIND_ANGULAR_VELOCITY, turning_at, VEC3_ZERO);
  kind.friction = OPTION(L, o, KIND_FRICTION, amount_at, -1);
  kind.timer = OPTION(L, o, KIND_TIMER, unbounded_at, INFINITY);
  if (kind.min_speed > kind.max_speed)
    refuse(L, argument(2), "minSpeed (%s) is above maxSpeed (%s)", number_text(L, kind.min_speed),
           number_text(L, kind.max_speed));
  kind.handlers = 0;
  for (int type = 0; type < KIND_HANDLERS; type++)
    kind.handlers |= (uint32_t)OPTION(L, o, type, handler_at, false) << type;
  kind.token = NULL;
  return kind;
}

static int define_kind(lua_State *L) {
  Arena *arena = check_arena(L);
  Options options = read_options(L, 2, argument(2), KIND_OPTIONS);
  KindOptions kind = check_kind_options(L, &options);
  KindLabel *label = (KindLabel *)lua_newuserdatauv(L, sizeof *label, 0);
  int self = lua_gettop(L);
  *label = (KindLabel){NO_ENGINE_OBJECT, NONE, kind.radius};
  lua_pushvalue(L, KIND_METATABLE);
  lua_setmetatable(L, self);
  RESERVE_ONE(L, arena, ROOM_FOR_KIND, kinds, MAX_KINDS);
  int kinds = push_anchored(L, 1, KIND_TABLE);
  for (int slot = 0; slot <= KIND_HANDLERS; slot++) {
    if (slot < KIND_HANDLERS && !(kind.handlers >> slot & 1))
      lua_pushboolean(L, false);
    else
      lua_pushvalue(L, slot < KIND_HANDLERS ? options.first + slot : self);
    lua_rawseti(L, kinds, kind_slot(arena_counts(arena).kinds, slot));
  }
  kind.token = label;
  label->index = arena_define(arena, &kind);
  lua_settop(L, self);
  return 1;
}

static int kind_index(lua_State *L) {
  const KindLabel *label = (const KindLabel *)to_userdata(L, 1, lua_topointer(L, KIND_METATABLE));
  const char *key = label && lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
  if (strcmp(key, "number") == 0) return push_integer(L, label->index + 1);
  if (strcmp(key, "radius") == 0) return push_number(L, label->radius);
  return 0;
}

static int kind_assign(lua_State *L) {
  return luaL_error(L, "a kind cannot be changed: Define another");
}

static int predict_flight(lua_State *L) {
  Arena *arena = check_arena(L);
  uint32_t kind = check_kind(L, arena, 2);
  Vec3 position = check_point(L, 3), velocity = check_velocity(L, 4), few[64], *points = few;
  double seconds = check_seconds(L, 5);
  uint32_t room = COUNT_OF(few), count;
  for (;;) {
    reserve(L, arena, ROOM_TO_QUERY);
    count = arena_predict(arena, kind, position, velocity, seconds, points, room);
    if (count <= room) break;
    lua_settop(L, 1);
    points = (Vec3 *)lua_newuserdatauv(L, (room = count) * sizeof *points, 0);
  }
  lua_createtable(L, (int)count, 0);
  for (uint32_t i = 0; i < count; i++) {
    push_vector(L, points[i], VECTOR3);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

void add_kind_methods(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"Define", define_kind}, {"Predict", predict_flight}, {NULL, NULL}};
  static const luaL_Reg events[] = {
      {"__index", kind_index}, {"__newindex", kind_assign}, {NULL, NULL}};
  add_methods(L, methods);
  lua_pushvalue(L, KIND_METATABLE);
  add_methods(L, events);
  lua_pushliteral(L, "kind");
  lua_setfield(L, -2, "__name");
  lua_pushboolean(L, false);
  lua_setfield(L, -2, "__metatable");
  lua_pop(L, 1);
}
