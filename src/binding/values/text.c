// Values as text and as plain tables, for logs and messages.
#include "class.h"

FOR_VALUES(value_to_string) {
  Quat q = check_value(L, 1, type);
  for (int i = 0; i < component_count(type); i++) {
    lua_pushstring(L, i ? ", " : "(");
    number_text(L, quat_component(q, i));
  }
  lua_pushliteral(L, ")");
  lua_concat(L, 2 * component_count(type) + 1);
  return 1;
}

// JSON has no infinity or NaN.
FOR_VALUES(value_to_json) {
  Quat q = check_value(L, 1, type);
  for (int i = 0; i < component_count(type); i++) {
    lua_pushfstring(L, "%s\"%s\":", i ? "," : "{", COMPONENT_NAMES[i]);
    if (isfinite(quat_component(q, i)))
      exact_number_text(L, quat_component(q, i));
    else
      lua_pushliteral(L, "null");
  }
  lua_pushliteral(L, "}");
  lua_concat(L, 2 * component_count(type) + 1);
  return 1;
}

FOR_VALUES(value_to_table) {
  push_components_table(L, check_value(L, 1, type), component_count(type), 0);
  return 1;
}

static int value_concat(lua_State *L) {
  for (int arg = 1; arg <= 2; arg++) {
    bool has_text = lua_isstring(L, arg) || has_metafield(L, arg, "__tostring");
    if (!has_text || !luaL_tolstring(L, arg, NULL))
      luaL_error(L, "attempt to concatenate a %s value", luaL_typename(L, arg));
  }
  lua_concat(L, 2);
  return 1;
}

void add_text_members(lua_State *L, ValueType type) {
  static const Member members[] = {
      {IN_CLASS, "ToString", VALUES(value_to_string)},
      {IN_CLASS, "ToTable", VALUES(value_to_table)},
      {IN_METATABLE, "__tojson", VALUES(value_to_json)},
      {IN_METATABLE, "__tostring", VALUES(value_to_string)},
      {IN_METATABLE, "__concat", {value_concat, value_concat, value_concat}},
      {IN_CLASS, NULL, {NULL}},
  };
  add_members(L, type, members);
}
