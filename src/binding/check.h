// Complaints about arguments, in Lua's usual words.
#ifndef RICOCHET_CHECK_H
#define RICOCHET_CHECK_H

#include "compat.h"

// Where a script put a value: an argument, or a field reached from one.
typedef struct {
  int arg; // 0 for a field that is being assigned
  const char *field;
} Place;

INLINE Place argument(int arg) { return (Place){arg, NULL}; }
INLINE Place field_of(int arg, const char *field) { return (Place){arg, field}; }

INTERNAL const char *type_name(lua_State *L, int index);

// These push a number's text, which has a point in any locale and is never -0 or -nan. The first
// has 14 digits, as in Lua 5.1, and the second as many as it takes to read the number back.
INTERNAL const char *number_text(lua_State *L, double number);
INTERNAL const char *exact_number_text(lua_State *L, double number);

// Raises "bad argument #1 to 'f' (field 'x': ...)". The format is lua_pushfstring's.
INTERNAL COLD NORETURN void refuse(lua_State *L, Place place, const char *format, ...);
INTERNAL COLD NORETURN void refuse_type(lua_State *L, int index, Place place, const char *expected);

INTERNAL bool has_metafield(lua_State *L, int index, const char *name);

// Whether `value.field` can be read without an "attempt to index" error.
INTERNAL bool is_indexable(lua_State *L, int index);

// The memory of a userdata with this metatable, or NULL.
INLINE void *to_userdata(lua_State *L, int index, const void *metatable) {
  void *memory = lua_touserdata(L, index);
  if (!memory || !lua_getmetatable(L, index)) return NULL;
  bool matches = lua_topointer(L, -1) == metatable;
  lua_pop(L, 1);
  return matches ? memory : NULL;
}

INTERNAL double number_at(lua_State *L, int index, Place place);
INTERNAL double finite_at(lua_State *L, int index, Place place);

// Whether the value at `key` is one of `names`, which ends with NULL.
INTERNAL bool is_listed(lua_State *L, int key, const char *const names[]);

// The place of a key among `names`. Any other key is refused.
INTERNAL int find_option(lua_State *L, int key, Place place, const char *const names[]);

// Refuses anything but a table with no keys besides `names`.
INTERNAL void check_options(lua_State *L, int index, Place place, const char *const names[]);

#endif
