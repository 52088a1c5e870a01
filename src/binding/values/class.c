#include "class.h"

#include "../engine.h"

#define IN_PLACE_METHODS OWN_UPVALUE(1)
#define CLASS_TABLE OWN_UPVALUE(2)          // of a value's __index
#define REPLACED_METAMETHODS OWN_UPVALUE(2) // of the class's __newindex

typedef struct {
  const char *text;
  size_t length;
} Key;

#define KEY_IS(key, literal)                                                                       \
  ((key).length == sizeof(literal) - 1 && memcmp((key).text, literal, sizeof(literal) - 1) == 0)

INLINE Key read_key(lua_State *L) {
  Key key = {NULL, 0};
  key.text = lua_tolstring(L, 2, &key.length);
  return key;
}

// The component that a key names, or -1. In ASCII, w comes just before x, y and z.
INLINE int component_of(Key key, ValueType type) {
  if (key.length != 1) return -1;
  unsigned index = (unsigned char)key.text[0] - (unsigned)'x';
  if (type == QUATERNION && key.text[0] == 'w') return 3;
  return index < (type == VECTOR2 ? 2U : 3U) ? (int)index : -1;
}

FOR_VALUES(value_index) {
  Key key = read_key(L);
  int component = component_of(key, type);
  if (component >= 0) return push_number(L, value_component(own_operand(L, 1, type), component));
  // Properties begin in lower case, so a method is spared this part.
  if (key.length > 0 && key.text[0] >= 'a') {
    Quat q = value_read(own_operand(L, 1, type), type);
    if (type == QUATERNION) {
      if (KEY_IS(key, "eulerAngles")) return push_vector(L, quat_to_euler(q), VECTOR3);
      if (KEY_IS(key, "normalized")) return push_quat(L, quat_normalize(q));
    } else {
      if (KEY_IS(key, "magnitude")) return push_number(L, vec3_length(q.v));
      if (KEY_IS(key, "sqrMagnitude")) return push_number(L, vec3_square(q.v));
      if (KEY_IS(key, "normalized")) return push_vector(L, vec3_normalize(q.v), type);
    }
  }
  lua_pushvalue(L, 2);
  if (lua_rawget(L, IN_PLACE_METHODS) != LUA_TNIL) return 1;
  lua_pushvalue(L, 2);
  return lua_rawget(L, CLASS_TABLE) != LUA_TNIL ? 1 : push_engine_value_member(L, type);
}

FOR_VALUES(value_assign) {
  Value *self = own_operand(L, 1, type);
  Key key = read_key(L);
  int component = component_of(key, type);
  if (component >= 0)
    value_set_component(self, component, number_at(L, 3, field_of(0, key.text)));
  else if (type == QUATERNION && KEY_IS(key, "eulerAngles"))
    value_write(self, quat_from_euler(value_at(L, 3, field_of(0, key.text), VECTOR3).v), type);
  else
    luaL_error(L, "%s has no writable field '%s'", VALUE_NAMES[type],
               key.text ? key.text : luaL_typename(L, 2));
  return 0;
}

INLINE double read_component_number(lua_State *L, int index, int arg) {
  int is_number;
  double number = lua_tonumberx(L, index, &is_number);
  if (!is_number && !is_absent(L, index)) refuse_type(L, index, argument(arg), "number");
  return number;
}

INLINE Quat read_numbers(lua_State *L, int first_index, int first_arg, ValueType type) {
  double c[4] = {0};
  UNROLLED for (int i = 0; i < component_count(type); i++) c[i] =
      read_component_number(L, first_index + i, first_arg + i);
  return (Quat){{c[0], c[1], c[2]}, c[3]};
}

FOR_VALUES(value_new) { return push_value(L, read_numbers(L, 1, 1, type), type); }

// The class itself comes first, and a complaint must not count it.
FOR_VALUES(value_call) { return push_value(L, read_numbers(L, 2, 1, type), type); }

FOR_VALUES(value_clone) { return push_value(L, check_value(L, 1, type), type); }

FOR_VALUES(value_set) {
  Value *self = check_self(L, type);
  value_write(self, read_numbers(L, 2, 2, type), type);
  return push_self(L);
}

FOR_VALUES(value_get) { return push_components(L, check_value(L, 1, type), type); }

// As in C#, nothing is equal to what is no vector at all.
FOR_VALUES(value_equals) {
  const void *metatable = metatable_of(L, type);
  Quat a = read_operand(L, 1, type, metatable);
  const Value *b = to_operand(L, 2, metatable);
  if (b) return push_boolean(L, quat_equals(a, value_read(b, type)));
  if (is_absent(L, 2) || !is_indexable(L, 2)) return push_boolean(L, false);
  return push_boolean(L, quat_equals(a, convert_value(L, 2, argument(2), type)));
}

FOR_VALUES(value_next) {
  const Value *self = check_self(L, type);
  int next = component_of(read_key(L), type) + 1;
  if (next == component_count(type)) return 0;
  lua_pushstring(L, COMPONENT_NAMES[next]);
  return 1 + push_number(L, value_component(self, next));
}

FOR_VALUES(value_pairs) {
  static const lua_CFunction next[] = VALUES(value_next);
  push_function(L, next[type], 0);
  return 1 + push_self(L);
}

FOR_VALUES(class_index) {
  Key key = read_key(L);
  if (KEY_IS(key, "__tojson")) { // without the debug library, dkjson looks for it here
    (void)lua_getfield(L, METATABLE(type), "__tojson");
    return 1;
  }
  if (type == QUATERNION)
    return KEY_IS(key, "identity") ? push_quat(L, QUAT_IDENTITY)
                                   : push_engine_class_member(L, type);
  if (KEY_IS(key, "zero")) return push_vector(L, VEC3_ZERO, type);
  if (KEY_IS(key, "one")) return push_vector(L, vec3_all(1), type);
  if (KEY_IS(key, "up")) return push_vector(L, VEC3_UP, type);
  if (KEY_IS(key, "down")) return push_vector(L, vec3_negate(VEC3_UP), type);
  if (KEY_IS(key, "right")) return push_vector(L, VEC3_RIGHT, type);
  if (KEY_IS(key, "left")) return push_vector(L, vec3_negate(VEC3_RIGHT), type);
  if (KEY_IS(key, "positiveInfinity")) return push_vector(L, vec3_all(INFINITY), type);
  if (KEY_IS(key, "negativeInfinity")) return push_vector(L, vec3_all(-INFINITY), type);
  if (type == VECTOR3 && KEY_IS(key, "forward")) return push_vector(L, VEC3_FORWARD, type);
  if (type == VECTOR3 && KEY_IS(key, "back"))
    return push_vector(L, vec3_negate(VEC3_FORWARD), type);
  return push_engine_class_member(L, type);
}

// Moves argument 3 into the values' metatable. It stays out of the class, so that the next
// assignment comes here too, and nil brings back the original.
static int replace_metamethod(lua_State *L, ValueType type) {
  if (!lua_isnil(L, 3) && !lua_isfunction(L, 3))
    refuse_type(L, 3, field_of(0, lua_tostring(L, 2)), "function");
  lua_pushvalue(L, 2);
  if (lua_rawget(L, REPLACED_METAMETHODS) == LUA_TNIL) {
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, METATABLE(type)) == LUA_TNIL) {
      lua_pop(L, 1);
      lua_pushboolean(L, false);
    }
    lua_copy(L, -1, 4);
    lua_rawset(L, REPLACED_METAMETHODS);
  }
  lua_pushvalue(L, 2);
  lua_pushvalue(L, lua_isnil(L, 3) && lua_toboolean(L, 4) ? 4 : 3);
  lua_rawset(L, METATABLE(type));
  return 0;
}

FOR_VALUES(class_assign) {
  static const char *const replaceable[] = {
      "__add",  "__sub", "__mul",    "__div",      "__mod",   "__pow",   "__idiv",   "__unm",
      "__band", "__bor", "__bxor",   "__bnot",     "__shl",   "__shr",   "__eq",     "__lt",
      "__le",   "__len", "__concat", "__tostring", "__pairs", "__close", "__tojson", NULL};
  static const char *const fixed[] = {"__index", "__newindex",  "__call", "__gc",
                                      "__mode",  "__metatable", "__name", NULL};
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 3);
  if (is_listed(L, 2, replaceable)) return replace_metamethod(L, type);
  if (is_listed(L, 2, fixed)) {
    // The usual `Class.__index = Class` asks for what is already so.
    if (strcmp(lua_tostring(L, 2), "__index") == 0 && lua_rawequal(L, 1, 3)) return 0;
    return luaL_error(L, "%s.%s cannot be replaced", VALUE_NAMES[type], lua_tostring(L, 2));
  }
  if (lua_isnil(L, 3)) return 0;
  // A function that a script adds to the class takes over from the in-place method of that name.
  lua_pushvalue(L, 2);
  lua_insert(L, 2);
  lua_rawset(L, 1);
  lua_pushnil(L);
  lua_rawset(L, IN_PLACE_METHODS);
  return 0;
}

static const Member COMMON_MEMBERS[] = {
    {IN_CLASS, "New", VALUES(value_new)},
    {IN_CLASS, "Clone", VALUES(value_clone)},
    {IN_CLASS, "Get", VALUES(value_get)},
    {IN_CLASS, "Equals", VALUES(value_equals)},
    {IN_PLACE, "Set", VALUES(value_set)},
    {IN_METATABLE, "__newindex", VALUES(value_assign)},
    {IN_METATABLE, "__pairs", VALUES(value_pairs)},
    {IN_CLASS, NULL, {NULL}},
};

void add_members(lua_State *L, ValueType type, const Member *member) {
  for (; member->name; member++) {
    if (!member->functions[type]) continue;
    push_function(L, member->functions[type], 0);
    lua_setfield(L, (int)member->home - 1, member->name);
  }
}

void open_class(lua_State *L, ValueType type, const Member *members) {
  static const lua_CFunction index[] = VALUES(value_index), call[] = VALUES(value_call),
                             constant[] = VALUES(class_index), assign[] = VALUES(class_assign);
  int class_table = lua_gettop(L) + 1, in_place = class_table + 1;
  lua_newtable(L);
  lua_newtable(L);
  lua_pushvalue(L, METATABLE(type));
  add_members(L, type, COMMON_MEMBERS);
  add_members(L, type, members);
  add_text_members(L, type);

  lua_pushstring(L, VALUE_NAMES[type]);
  lua_setfield(L, -2, "__name");
  lua_pushvalue(L, class_table);
  lua_setfield(L, -2, "__metatable");
  lua_pushvalue(L, in_place);
  lua_pushvalue(L, class_table);
  push_function(L, index[type], 2);
  lua_setfield(L, -2, "__index");

  const luaL_Reg class_events[] = {{"__call", call[type]},
                                   {"__index", constant[type]},
                                   {"__newindex", assign[type]},
                                   {NULL, NULL}};
  lua_newtable(L);
  lua_pushvalue(L, in_place);
  lua_newtable(L);
  set_functions(L, class_events, 2);
  lua_setmetatable(L, class_table);
  lua_settop(L, class_table);
}
