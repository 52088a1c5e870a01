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

// As Lua 5.1 would print it, but never -0 or -nan. The text lasts while it is on the stack.
INTERNAL const char *number_text(lua_State *L, double number);

// Raises "bad argument #1 to 'f' (field 'x': ...)". The format is lua_pushfstring's.
INTERNAL COLD __attribute__((noreturn)) void refuse(lua_State *L, Place place, const char *format,
                                                    ...);
INTERNAL COLD __attribute__((noreturn)) void refuse_type(lua_State *L, int index, Place place,
                                                         const char *expected);

// Whether `value.field` can be read without an "attempt to index" error.
INTERNAL bool is_indexable(lua_State *L, int index);

INTERNAL double number_at(lua_State *L, int index, Place place);
INTERNAL double finite_at(lua_State *L, int index, Place place);

// Refuses anything but a table with no keys besides `names`, which ends with NULL.
INTERNAL void check_options(lua_State *L, int index, Place place, const char *const names[]);

#endif
