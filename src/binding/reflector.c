// Reflector and ReflectBullet: the rebound rule, applied to a script's bullet object.
#include "../core/rebound.h"
#include "module.h"

typedef struct {
  Playfield field;
  TiltedWall wall;
} Mirror;

// A reflector's upvalues: the keys that it uses, since lua_getfield must look a key up each time,
// and then its tables from a wall's name to its Mirror and to its id.
enum {
  KEY_TRANSFORM = 1,
  KEY_NAME,
  KEY_LAST_ID,
  KEY_LENGTH,
  KEY_BODY,
  KEY_DIR,
  KEY_POSITION,
  KEY_ROTATION,
  KEY_NORMAL,
  KEY_X_OR_Z,
  MIRRORS,
  WALL_IDS
};
static const char *const REFLECTOR_KEYS[] = {
    "transform", "name",     "collideLastIden", "bulletObjLength", "o_Transform",
    "Dir",       "position", "rotation",        "collideInNormal", "collideXOrZ"};

INLINE void push_key(lua_State *L, int key) { lua_pushvalue(L, OWN_UPVALUE(key)); }

INLINE int get_key(lua_State *L, int object, int key) {
  push_key(L, key);
  return lua_gettable(L, object);
}

INLINE void check_object(lua_State *L, int type, int index, Place place) {
  if (type != LUA_TTABLE && !is_indexable(L, index))
    refuse_type(L, index, place, "table or userdata");
}

INLINE Vec3 finite_vector_on_top(lua_State *L, int index, Place place) {
  Vec3 v = finite_vector_at(L, index, place);
  lua_settop(L, index);
  return v;
}

static int reflect_bullet(lua_State *L) {
  enum { BULLET = 1, COLLIDER, WALL, NAME, ID, MIRROR, LAST_ID, LENGTH, BODY, DIR, POSITION };
  check_object(L, lua_type(L, BULLET), BULLET, argument(BULLET));
  check_object(L, lua_type(L, COLLIDER), COLLIDER, argument(COLLIDER));
  lua_settop(L, COLLIDER);
  check_object(L, get_key(L, COLLIDER, KEY_TRANSFORM), WALL, field_of(COLLIDER, "transform"));
  if (get_key(L, WALL, KEY_NAME) != LUA_TSTRING) {
    luaL_tolstring(L, NAME, NULL);
    lua_replace(L, NAME);
  }
  lua_pushvalue(L, NAME);
  if (lua_rawget(L, OWN_UPVALUE(WALL_IDS)) == LUA_TNIL) return push_boolean(L, false);
  lua_pushvalue(L, NAME);
  (void)lua_rawget(L, OWN_UPVALUE(MIRRORS));
  const Mirror *mirror = lua_touserdata(L, MIRROR);

  bool same_wall = get_key(L, BULLET, KEY_LAST_ID) != LUA_TNIL && lua_rawequal(L, ID, LAST_ID);
  get_key(L, BULLET, KEY_LENGTH);
  double length = finite_at(L, LENGTH, field_of(BULLET, "bulletObjLength"));
  check_object(L, get_key(L, BULLET, KEY_BODY), BODY, field_of(BULLET, "o_Transform"));
  get_key(L, BULLET, KEY_DIR);
  Vec3 direction = finite_vector_on_top(L, DIR, field_of(BULLET, "Dir"));
  Rebound result;
  bool bounced = !same_wall && rebound(&mirror->field, &mirror->wall, direction, length, &result);
  get_key(L, BODY, KEY_POSITION);
  Vec3 position = finite_vector_on_top(L, POSITION, field_of(BULLET, "o_Transform.position"));

  if (bounced) {
    // Every value is made before any is assigned.
    push_key(L, KEY_NORMAL);
    push_vector(L, result.normal, VECTOR3);
    push_key(L, KEY_DIR);
    push_vector(L, result.direction, VECTOR3);
    push_key(L, KEY_ROTATION);
    push_quat(L, result.rotation);
    push_key(L, KEY_POSITION);
    push_vector(L, vec3_add(position, result.shift), VECTOR3);
    // The transform goes first: an engine's proxy is what may refuse a value.
    lua_settable(L, BODY);
    lua_settable(L, BODY);
    lua_settable(L, BULLET);
    lua_settable(L, BULLET);
    push_key(L, KEY_X_OR_Z);
    lua_pushboolean(L, mirror->wall.faces_nose);
    lua_settable(L, BULLET);
    push_key(L, KEY_LAST_ID);
    lua_pushvalue(L, ID);
    lua_settable(L, BULLET);
  }
  lua_pushboolean(L, bounced);
  lua_pushvalue(L, ID);
  return 2;
}

// Returns where the last one is.
static int push_reflector_upvalues(lua_State *L) {
  luaL_checkstack(L, WALL_IDS + LUA_MINSTACK, NULL);
  for (size_t i = 0; i < COUNT_OF(REFLECTOR_KEYS); i++) lua_pushstring(L, REFLECTOR_KEYS[i]);
  lua_newtable(L);
  lua_newtable(L);
  return lua_gettop(L);
}

// `ids` is where the last upvalue stands on the stack. Pops the wall's name and id.
static void add_mirror(lua_State *L, int ids, Playfield field, Vec3 normal, Vec3 tilt) {
  lua_pushvalue(L, -2);
  *(Mirror *)lua_newuserdatauv(L, sizeof(Mirror), 0) =
      (Mirror){field, tilted_wall(&field, normal, tilt)};
  lua_rawset(L, ids - 1);
  lua_rawset(L, ids);
}

// `path` is how a message names the option.
static Vec3 vector_option(lua_State *L, int table, const char *name, const char *path,
                          const Vec3 *otherwise) {
  bool absent = lua_getfield(L, table, name) == LUA_TNIL;
  Vec3 v =
      absent && otherwise ? *otherwise : finite_vector_on_top(L, lua_gettop(L), field_of(1, path));
  lua_pop(L, 1);
  return v;
}

static Vec3 check_in_plane(lua_State *L, Vec3 plane_normal, Vec3 v, const char *path) {
  v = playfield_flatten(plane_normal, v);
  if (vec3_is_zero(v))
    refuse(L, field_of(1, path),
           "a direction in the plane of play expected, got zero or one along planeNormal");
  return v;
}

// The wall's name and description are on top of the stack, and stay there.
static void read_mirror(lua_State *L, int ids, Playfield field) {
  static const char *const options[] = {"id", "normal", "tilt", NULL};
  int wall = lua_gettop(L), name = wall - 1;
  if (lua_type(L, name) != LUA_TSTRING) refuse_type(L, name, field_of(1, "walls"), "string key");
  const char *path = lua_pushfstring(L, "walls.%s", lua_tostring(L, name));
  check_options(L, wall, field_of(1, path), options);
  const char *normal_path = lua_pushfstring(L, "%s.normal", path);
  Vec3 normal = vector_option(L, wall, "normal", normal_path, NULL);
  normal = check_in_plane(L, field.plane_normal, normal, normal_path);
  const char *tilt_path = lua_pushfstring(L, "%s.tilt", path);
  Vec3 tilt = vector_option(L, wall, "tilt", tilt_path, &VEC3_ZERO);
  if (vec3_length(tilt) > 1e9) refuse(L, field_of(1, tilt_path), "a length up to 1e9 expected");
  lua_pushvalue(L, name);
  if (lua_getfield(L, wall, "id") == LUA_TNIL) lua_copy(L, name, -1);
  add_mirror(L, ids, field, normal, tilt);
  lua_settop(L, wall);
}

static int new_reflector(lua_State *L) {
  static const char *const options[] = {"planeNormal", "nose", "walls", NULL};
  check_options(L, 1, argument(1), options);
  lua_settop(L, 1);
  Vec3 up = vec3_direction(vector_option(L, 1, "planeNormal", "planeNormal", &VEC3_UP));
  if (vec3_is_zero(up)) refuse(L, field_of(1, "planeNormal"), "nonzero vector expected, got zero");
  Vec3 nose = vector_option(L, 1, "nose", "nose", &VEC3_FORWARD);
  Playfield field = {up, check_in_plane(L, up, nose, "nose")};
  if (lua_getfield(L, 1, "walls") != LUA_TTABLE) refuse_type(L, 2, field_of(1, "walls"), "table");
  int ids = push_reflector_upvalues(L);
  for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) read_mirror(L, ids, field);
  push_function(L, reflect_bullet, WALL_IDS);
  return 1;
}

void open_reflector(lua_State *L) { push_function(L, new_reflector, 0); }

void open_reflect_bullet(lua_State *L) {
  static const struct {
    const char *name, *id;
    Vec3 normal, tilt;
  } walls[] = {
      {"ForwardWall", "F", {0, 0, -1}, {0, 0, 0}},
      {"BackWall", "B", {0, 0, 1}, {0, 0, 0}},
      {"LeftWall", "L", {1, 0, 0}, {0, 0, 0.1}},
      {"RightWall", "R", {-1, 0, 0}, {0, 0, 0.1}},
  };
  int ids = push_reflector_upvalues(L);
  for (size_t i = 0; i < COUNT_OF(walls); i++) {
    lua_pushstring(L, walls[i].name);
    lua_pushstring(L, walls[i].id);
    add_mirror(L, ids, (Playfield){VEC3_UP, VEC3_FORWARD}, walls[i].normal, walls[i].tilt);
  }
  push_function(L, reflect_bullet, WALL_IDS);
}
