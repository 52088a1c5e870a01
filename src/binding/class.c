#include "class.h"

#define IN_PLACE_METHODS OWN_UPVALUE(1)
#define CLASS_TABLE OWN_UPVALUE(2)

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

// The component that a key names, or NULL. In ASCII, w comes just before x, y and z.
INLINE double *component_of(void *value, Key key, ValueType type) {
  if (key.length != 1) return NULL;
  unsigned index = (unsigned char)key.text[0] - (unsigned)'x';
  if (type == QUATERNION && key.text[0] == 'w') return &((Quat *)value)->w;
  return index < (type == VECTOR2 ? 2U : 3U) ? (double *)value + index : NULL;
}

FOR_VALUES(value_index) {
  Key key = read_key(L);
  // Fields begin in lower case, so a method is spared this part.
  if (key.length > 0 && key.text[0] >= 'a') {
    void *value = own_operand(L, 1, type);
    const double *component = component_of(value, key, type);
    if (component) return push_number(L, *component);
    if (type == QUATERNION) {
      if (KEY_IS(key, "eulerAngles")) return push_vector(L, quat_to_euler(*(Quat *)value), VECTOR3);
      if (KEY_IS(key, "normalized")) return push_quat(L, quat_normalize(*(Quat *)value));
    } else {
      if (KEY_IS(key, "magnitude")) return push_number(L, vec3_length(*(Vec3 *)value));
      if (KEY_IS(key, "sqrMagnitude")) return push_number(L, vec3_square(*(Vec3 *)value));
      if (KEY_IS(key, "normalized")) return push_vector(L, vec3_normalize(*(Vec3 *)value), type);
    }
  }
  lua_pushvalue(L, 2);
  if (lua_rawget(L, IN_PLACE_METHODS) != LUA_TNIL) return 1;
  lua_pushvalue(L, 2);
  (void)lua_rawget(L, CLASS_TABLE);
  return 1;
}

FOR_VALUES(value_assign) {
  void *value = own_operand(L, 1, type);
  Key key = read_key(L);
  double *component = component_of(value, key, type);
  if (component)
    *component = number_at(L, 3, field_of(0, key.text));
  else if (type == QUATERNION && KEY_IS(key, "eulerAngles"))
    *(Quat *)value = quat_from_euler(vector_at(L, 3, field_of(0, key.text), VECTOR3));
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

// A vector travels through this file in the first three components of a Quat.
INLINE Quat check_value(lua_State *L, int arg, ValueType type) {
  return type == QUATERNION ? check_quat(L, arg) : (Quat){check_vector(L, arg, type), 0};
}

INLINE int push_value(lua_State *L, Quat q, ValueType type) {
  return type == QUATERNION ? push_quat(L, q) : push_vector(L, q.v, type);
}

FOR_VALUES(value_new) { return push_value(L, read_numbers(L, 1, 1, type), type); }

// The class itself comes first, and a complaint must not count it.
FOR_VALUES(value_call) { return push_value(L, read_numbers(L, 2, 1, type), type); }

FOR_VALUES(value_clone) { return push_value(L, check_value(L, 1, type), type); }

FOR_VALUES(value_set) {
  void *self = check_self(L, type);
  Quat q = read_numbers(L, 2, 2, type);
  memcpy(self, &q, type == QUATERNION ? sizeof(Quat) : sizeof(Vec3));
  return push_self(L);
}

FOR_VALUES(value_get) {
  Quat q = check_value(L, 1, type);
  const double components[] = {q.v.x, q.v.y, q.v.z, q.w};
  for (int i = 0; i < component_count(type); i++) lua_pushnumber(L, components[i]);
  return component_count(type);
}

FOR_VALUES(value_equals) {
  Quat a = check_value(L, 1, type);
  return push_boolean(L, quat_equals(a, check_value(L, 2, type)));
}

FOR_VALUES(value_to_string) {
  Quat q = check_value(L, 1, type);
  const double components[] = {q.v.x, q.v.y, q.v.z, q.w};
  for (int i = 0; i < component_count(type); i++) {
    lua_pushstring(L, i ? ", " : "(");
    number_text(L, components[i]);
  }
  lua_pushliteral(L, ")");
  lua_concat(L, 2 * component_count(type) + 1);
  return 1;
}

FOR_VALUES(value_next) {
  double *components = check_self(L, type);
  const double *last = component_of(components, read_key(L), type);
  ptrdiff_t next = last ? last - components + 1 : 0;
  if (next == component_count(type)) return 0;
  lua_pushstring(L, COMPONENT_NAMES[next]);
  return 1 + push_number(L, components[next]);
}

FOR_VALUES(value_pairs) {
  static const lua_CFunction next[] = VALUES(value_next);
  push_function(L, next[type], 0);
  return 1 + push_self(L);
}

FOR_VALUES(value_constant) {
  Key key = read_key(L);
  if (type == QUATERNION) return KEY_IS(key, "identity") ? push_quat(L, QUAT_IDENTITY) : 0;
  if (KEY_IS(key, "zero")) return push_vector(L, VEC3_ZERO, type);
  if (KEY_IS(key, "one")) return push_vector(L, vec3_all(1), type);
  if (KEY_IS(key, "up")) return push_vector(L, VEC3_UP, type);
  if (KEY_IS(key, "down")) return push_vector(L, vec3_negate(VEC3_UP), type);
  if (KEY_IS(key, "right")) return push_vector(L, VEC3_RIGHT, type);
  if (KEY_IS(key, "left")) return push_vector(L, vec3_negate(VEC3_RIGHT), type);
  if (KEY_IS(key, "positiveInfinity")) return push_vector(L, vec3_all(INFINITY), type);
  if (KEY_IS(key, "negativeInfinity")) return push_vector(L, vec3_all(-INFINITY), type);
  if (type == VECTOR2) return 0;
  if (KEY_IS(key, "forward")) return push_vector(L, VEC3_FORWARD, type);
  if (KEY_IS(key, "back")) return push_vector(L, vec3_negate(VEC3_FORWARD), type);
  return 0;
}

// A function that a script adds to the class takes over from the in-place method of that name.
static int class_assign(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 3);
  if (lua_isnil(L, 3)) return 0;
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
    {IN_CLASS, "ToString", VALUES(value_to_string)},
    {IN_PLACE, "Set", VALUES(value_set)},
    {IN_METATABLE, "__newindex", VALUES(value_assign)},
    {IN_METATABLE, "__tostring", VALUES(value_to_string)},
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
                             constant[] = VALUES(value_constant);
  int class_table = lua_gettop(L) + 1, in_place = class_table + 1;
  lua_newtable(L);
  lua_newtable(L);
  lua_pushvalue(L, METATABLE(type));
  add_members(L, type, COMMON_MEMBERS);
  add_members(L, type, members);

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
                                   {"__newindex", class_assign},
                                   {NULL, NULL}};
  lua_newtable(L);
  lua_pushvalue(L, in_place);
  set_functions(L, class_events, 1);
  lua_setmetatable(L, class_table);
  lua_settop(L, class_table);
}
