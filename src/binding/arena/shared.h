// The values that targets share and that never change: paths, and lists of parts.
#ifndef RICOCHET_SHARED_H
#define RICOCHET_SHARED_H

#include "input.h"

INTERNAL void open_path(lua_State *L);
INTERNAL const Path *path_at(lua_State *L, int index, Place place);

// The recipe must be within the limits, and have no gap. Pushes nothing, and gives NULL, if the
// path would be faster than anything may go.
INTERNAL const Path *push_path(lua_State *L, const PathRecipe *recipe);

// The path of a userdata that is known to be one.
INTERNAL const Path *path_in(const void *userdata);

// Pushes a userdata that has room for parts after its Compound. No script ever holds it.
INLINE Compound *push_compound(lua_State *L, uint32_t count, Part **parts) {
  Compound *compound = (Compound *)lua_newuserdatauv(L, sizeof(Compound) + count * sizeof(Part), 0);
  *parts = (Part *)(compound + 1);
  return compound;
}

#endif
