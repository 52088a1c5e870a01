#include "engine.h"

// The slots of a value's private metatable. xLua reads the first to learn which struct it is.
enum { XLUA_TYPE_ID = 1, ENGINE_CLASS };

static bool has_slot(lua_State *L, int table, int slot) {
  bool found = lua_rawgeti(L, table, slot) != LUA_TNIL;
  lua_pop(L, 1);
  return found;
}

static bool has_own_field(lua_State *L, int table, const char *name) {
  lua_pushstring(L, name);
  bool found = lua_rawget(L, table) != LUA_TNIL;
  lua_pop(L, 1);
  return found;
}

bool lacks_component(lua_State *L, int index, int component) {
  size_t slots = (size_t)lua_rawlen(L, index);
  return slots >= 2 && slots <= (size_t)component && has_metafield(L, index, "__typename");
}

EngineFit engine_fit(lua_State *L) {
  if (has_slot(L, METATABLE(VECTOR3), XLUA_TYPE_ID)) return SHARES_TYPES;
  return has_slot(L, METATABLE(VECTOR3), ENGINE_CLASS) ? TAKES_VALUES : UNATTACHED;
}

bool read_shared_struct(lua_State *L, int index, ValueType type, Quat *out) {
  size_t bytes = (size_t)component_count(type) * sizeof(float);
  const char *memory = (const char *)lua_touserdata(L, index);
  if (lua_rawlen(L, index) != offsetof(Value, rounded) + bytes || !lua_getmetatable(L, index))
    return false;
  (void)lua_rawgeti(L, -1, XLUA_TYPE_ID);
  bool shared =
      lua_rawgeti(L, METATABLE(type), XLUA_TYPE_ID) != LUA_TNIL && lua_rawequal(L, -1, -2);
  lua_pop(L, 3);
  if (!shared) return false;
  float c[4] = {0};
  memcpy(c, memory + offsetof(Value, rounded), bytes);
  *out = (Quat){{c[0], c[1], c[2]}, c[3]};
  return true;
}

bool is_foreign(lua_State *L, int index) {
  int type = lua_type(L, index);
  if ((type != LUA_TTABLE && type != LUA_TUSERDATA) || !lua_getmetatable(L, index)) return false;
  const void *metatable = lua_topointer(L, -1);
  lua_pop(L, 1);
  return type == LUA_TTABLE ||
         (metatable != metatable_of(L, VECTOR3) && metatable != metatable_of(L, VECTOR2) &&
          metatable != metatable_of(L, QUATERNION));
}

// tolua's tables have named fields, and slua's numbered ones. False if the model is neither.
static bool push_table_like(lua_State *L, int model, Quat q, int count) {
  if (!lua_istable(L, model)) return false;
  bool named = has_own_field(L, model, "x");
  int slots = (int)lesser((double)lua_rawlen(L, model), count);
  if (!named && slots < 2) return false;
  if (named && count == 3 && q.v.z == 0 && !has_own_field(L, model, "z")) count = 2;
  push_components_table(L, q, named ? count : 0, slots);
  if (lua_getmetatable(L, model)) lua_setmetatable(L, -2);
  return true;
}

// A struct that the engine holds can be copied only by one of its operators.
void push_vector_like(lua_State *L, int model, Vec3 v) {
  if (push_table_like(L, model, (Quat){v, 0}, 3)) return;
  if (!is_foreign(L, model) || !has_metafield(L, model, "__newindex") ||
      !luaL_getmetafield(L, model, "__add")) {
    push_vector(L, v, VECTOR3);
    return;
  }
  lua_pushvalue(L, model);
  lua_pushvalue(L, model);
  lua_call(L, 2, 1);
  store_vector(L, lua_gettop(L), v);
}

// No script reads back the rotation that it assigns, and every binding's setter takes a table.
void push_quat_like(lua_State *L, int model, Quat q) {
  if (!push_table_like(L, model, q, 4)) push_components_table(L, q, 4, 4);
}

int push_engine_class_member(lua_State *L, ValueType type) {
  if (lua_rawgeti(L, METATABLE(type), ENGINE_CLASS) == LUA_TNIL) return 1;
  lua_pushvalue(L, 2);
  (void)lua_gettable(L, -2);
  return 1;
}

int push_engine_value_member(lua_State *L, ValueType type) {
  if (lua_rawgeti(L, METATABLE(type), ENGINE_CLASS) == LUA_TNIL) return 1;
  lua_call(L, push_components(L, value_read((const Value *)lua_touserdata(L, 1), type), type), 1);
  lua_pushvalue(L, 2);
  (void)lua_gettable(L, -2);
  return 1;
}

static int attach(lua_State *L) {
  static const char *const options[] = {"Vector2", "Vector3", "Quaternion", "typeIds", NULL};
  enum { ENGINE = 1, TYPE_IDS };
  check_options(L, ENGINE, argument(ENGINE), options);
  lua_settop(L, ENGINE);
  bool has_ids = lua_getfield(L, ENGINE, "typeIds") != LUA_TNIL;
  if (has_ids) check_options(L, TYPE_IDS, field_of(ENGINE, "typeIds"), options);
  for (int type = 0; type < VALUE_TYPES; type++) {
    const char *name = VALUE_NAMES[type];
    if (!has_ids)
      lua_pushnil(L);
    else if (lua_getfield(L, TYPE_IDS, name) != LUA_TNUMBER)
      refuse(L, field_of(ENGINE, "typeIds"), "a number expected for %s", name);
    if (lua_getfield(L, ENGINE, name) != LUA_TTABLE)
      refuse_type(L, lua_gettop(L), field_of(ENGINE, name), "table");
  }
  lua_pushvalue(L, ENGINE);
  lua_setfield(L, OWN_UPVALUE(1), "engine");
  for (int type = VALUE_TYPES; type-- > 0;) {
    lua_rawseti(L, METATABLE(type), ENGINE_CLASS);
    lua_rawseti(L, METATABLE(type), XLUA_TYPE_ID);
  }
  return 0;
}

void open_attach(lua_State *L) {
  lua_pushvalue(L, -1);
  push_function(L, attach, 1);
}
