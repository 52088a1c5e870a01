// Reflector and ReflectBullet: the rebound rule, applied to a script's bullet object.
#include "../../core/math/rebound.h"
#include "../engine.h"
#include "../module.h"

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

// How many times over a wall may be a copy. The limit keeps the work linear in the name.
enum { MOST_COPIES = 16 };

// The length of a name without the last " (2)" or "(Clone)", which Unity gives to a copy.
static size_t original_name_length(const char *name, size_t length) {
  static const char clone[] = "(Clone)";
  if (length == 0 || name[length - 1] != ')') return length;
  size_t open = length - 1;
  if (length >= strlen(clone) && memcmp(name + length - strlen(clone), clone, strlen(clone)) == 0) {
    open = length - strlen(clone);
  } else {
    while (open > 0 && name[open - 1] >= '0' && name[open - 1] <= '9') open--;
    if (open == 0 || open == length - 1 || name[--open] != '(') return length;
  }
  return open > 0 && name[open - 1] == ' ' ? open - 1 : open;
}

// The stack of reflect_bullet.
enum { BULLET = 1, COLLIDER, WALL, WALL_NAME, WALL_ID, MIRROR, LENGTH, BODY, DIR, POSITION };

// Pushes the wall's name, its id and its Mirror. NULL if the collider is no wall.
INLINE const Mirror *find_mirror(lua_State *L) {
  if (get_key(L, WALL, KEY_NAME) != LUA_TSTRING) {
    if (!luaL_tolstring(L, WALL_NAME, NULL)) return NULL;
    lua_replace(L, WALL_NAME);
  }
  for (int copies = 0;; copies++) {
    lua_pushvalue(L, WALL_NAME);
    if (lua_rawget(L, OWN_UPVALUE(WALL_IDS)) != LUA_TNIL) break;
    size_t length;
    const char *name = lua_tolstring(L, WALL_NAME, &length);
    size_t shorter = original_name_length(name, length);
    if (shorter == length || copies == MOST_COPIES) return NULL;
    lua_pushlstring(L, name, shorter);
    lua_replace(L, WALL_NAME);
    lua_pop(L, 1);
  }
  lua_pushvalue(L, WALL_NAME);
  (void)lua_rawget(L, OWN_UPVALUE(MIRRORS));
  return (const Mirror *)lua_touserdata(L, MIRROR);
}

// Pushes a key, and a vector of the class of the value at `model`, or of ours if that is 0.
INLINE void push_vector_field(lua_State *L, int key, int model, Vec3 v) {
  push_key(L, key);
  if (model)
    push_vector_like(L, model, v);
  else
    push_vector(L, v, VECTOR3);
}

// An engine may not know ricochet's values, so it gets its own. Every value is made before any is
// assigned.
INLINE void write_rebound(lua_State *L, const Rebound *result, Vec3 position, EngineFit fit) {
  bool engine_body = fit == UNATTACHED && is_foreign(L, POSITION) && is_foreign(L, BODY);
  int body_model = engine_body ? POSITION : 0;
  int dir_model = fit != SHARES_TYPES && is_foreign(L, DIR) ? DIR : body_model;
  if (engine_body) get_key(L, BODY, KEY_ROTATION);
  push_vector_field(L, KEY_NORMAL, fit == UNATTACHED ? dir_model : 0, result->normal);
  push_vector_field(L, KEY_DIR, dir_model, result->direction);
  push_key(L, KEY_ROTATION);
  if (engine_body)
    push_quat_like(L, POSITION + 1, result->rotation);
  else
    push_quat(L, result->rotation);
  push_vector_field(L, KEY_POSITION, body_model, vec3_add(position, result->shift));
  // The transform goes first: an engine's proxy is what may refuse a value.
  lua_settable(L, BODY);
  lua_settable(L, BODY);
  lua_settable(L, BULLET);
  lua_settable(L, BULLET);
}

static int reflect_bullet(lua_State *L) {
  check_object(L, lua_type(L, BULLET), BULLET, argument(BULLET));
  check_object(L, lua_type(L, COLLIDER), COLLIDER, argument(COLLIDER));
  lua_settop(L, COLLIDER);
  luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
  check_object(L, get_key(L, COLLIDER, KEY_TRANSFORM), WALL, field_of(COLLIDER, "transform"));
  const Mirror *mirror = find_mirror(L);
  if (!mirror) return push_boolean(L, false);

  get_key(L, BULLET, KEY_LENGTH);
  double length = finite_at(L, LENGTH, field_of(BULLET, "bulletObjLength"));
  check_object(L, get_key(L, BULLET, KEY_BODY), BODY, field_of(BULLET, "o_Transform"));
  get_key(L, BULLET, KEY_DIR);
  bool native_dir, native_position;
  Vec3 direction = read_finite_vector(L, DIR, field_of(BULLET, "Dir"), &native_dir);
  Rebound result;
  bool bounced = rebound(&mirror->field, &mirror->wall, direction, length, &result);
  get_key(L, BODY, KEY_POSITION);
  Vec3 position =
      read_finite_vector(L, POSITION, field_of(BULLET, "o_Transform.position"), &native_position);

  if (bounced) {
    write_rebound(L, &result, position,
                  native_dir && native_position ? SHARES_TYPES : engine_fit(L));
    push_key(L, KEY_X_OR_Z);
    lua_pushboolean(L, mirror->wall.faces_nose);
    lua_settable(L, BULLET);
    push_key(L, KEY_LAST_ID);
    lua_pushvalue(L, WALL_ID);
    lua_settable(L, BULLET);
  }
  lua_pushboolean(L, bounced);
  lua_pushvalue(L, WALL_ID);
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
  Vec3 v = absent && otherwise ? *otherwise : finite_vector_at(L, lua_gettop(L), field_of(1, path));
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
