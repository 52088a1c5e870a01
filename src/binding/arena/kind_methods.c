// Defining kinds of bullet, and predicting how one would fly.
#include "../../core/arena/bullets.h"
#include "../../core/arena/predict.h"
#include "input.h"

// The handlers come first, in the order of EventType.
static const char *const KIND_OPTIONS[] = {
    "onBounce", "onHit",      "onRest", "onEnd", "radius",   "bounciness", "gravity",
    "lifetime", "maxBounces", "pierce", "mask",  "turnRate", NULL};

// What a script can read from a kind.
typedef struct {
  int32_t engine_object;
  uint32_t number;
  double radius;
} KindLabel;

static double fraction_at(lua_State *L, int index, Place place) {
  return number_within(L, index, place, 0, 1);
}

static double unbounded_at(lua_State *L, int index, Place place) {
  return number_within(L, index, place, 0, INFINITY);
}

// Leaves the handlers, or nils, after the arguments.
static Kind check_kind_options(lua_State *L) {
  check_options(L, 2, argument(2), KIND_OPTIONS);
  Kind kind = {0};
  kind.radius = OPTION(L, 2, "radius", radius_at, 0);
  kind.bounciness = OPTION(L, 2, "bounciness", fraction_at, 1);
  kind.gravity = OPTION(L, 2, "gravity", rate_at, VEC3_ZERO);
  kind.lifetime = OPTION(L, 2, "lifetime", unbounded_at, INFINITY);
  kind.max_bounces = OPTION(L, 2, "maxBounces", count_at, UNLIMITED);
  kind.pierce = OPTION(L, 2, "pierce", count_at, 0);
  kind.mask = OPTION(L, 2, "mask", mask_at, UINT32_MAX);
  kind.turn_rate = OPTION(L, 2, "turnRate", unbounded_at, INFINITY);
  lua_settop(L, 2);
  for (int type = 0; type < EVENT_TYPES; type++) {
    int handler = 3 + type;
    (void)lua_getfield(L, 2, KIND_OPTIONS[type]);
    if (!lua_toboolean(L, handler)) continue;
    if (!lua_isfunction(L, handler) && !luaL_getmetafield(L, handler, "__call"))
      refuse_type(L, handler, field_of(2, KIND_OPTIONS[type]), "function");
    lua_settop(L, handler);
    kind.handlers |= 1U << type;
  }
  return kind;
}

static int arena_define(lua_State *L) {
  Arena *arena = check_arena(L);
  Kind kind = check_kind_options(L);
  KindLabel *label = lua_newuserdatauv(L, sizeof *label, 0);
  lua_pushvalue(L, KIND_METATABLE);
  lua_setmetatable(L, -2);
  reserve_one(L, arena, KINDS);
  uint32_t index = arena->used[KINDS];
  *label = (KindLabel){NO_ENGINE_OBJECT, index + 1, kind.radius};
  int kinds = push_anchored(L, 1, KIND_TABLE), self = 3 + EVENT_TYPES;
  for (int slot = 0; slot <= EVENT_TYPES; slot++) {
    lua_pushvalue(L, 3 + slot);
    lua_rawseti(L, kinds, kind_slot(index, (EventType)slot));
  }
  lua_pushvalue(L, self);
  push_integer(L, index);
  lua_rawset(L, kinds);
  kind_define(arena, kind);
  lua_settop(L, self);
  return 1;
}

static int kind_index(lua_State *L) {
  const KindLabel *label = to_userdata(L, 1, lua_topointer(L, KIND_METATABLE));
  const char *key = label && lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
  if (strcmp(key, "number") == 0) return push_integer(L, label->number);
  if (strcmp(key, "radius") == 0) return push_number(L, label->radius);
  return 0;
}

static int kind_assign(lua_State *L) {
  return luaL_error(L, "a kind cannot be changed: Define another");
}

static int arena_predict(lua_State *L) {
  Arena *arena = check_arena(L);
  uint32_t kind = check_kind(L, 2);
  Vec3 position = check_point(L, 3), velocity = check_velocity(L, 4), points[ARC_POINTS];
  Prediction prediction;
  points[0] = predict_begin(arena, &prediction, kind, position, velocity, check_seconds(L, 5));
  lua_newtable(L);
  for (int total = 0, count = 1;; count = predict_leg(arena, &prediction, points)) {
    for (int i = 0; i < count && total < MAX_PREDICTED_POINTS; i++) {
      push_vector(L, points[i], VECTOR3);
      total++;
      lua_rawseti(L, -2, total);
    }
    if (prediction.finished || total == MAX_PREDICTED_POINTS) return 1;
  }
}

void add_kind_methods(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"Define", arena_define}, {"Predict", arena_predict}, {NULL, NULL}};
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
