// The whole module as one translation unit. The compiler can then inline across files without
// link-time optimization, and a host that links it statically gains one file and one symbol.
#define INTERNAL static

#include "core/build.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "core/quat.c"
#include "core/rebound.c"
#include "core/trig.c"
#include "core/turn.c"
#include "core/vec3.c"

#include "binding/check.c"
#include "binding/class.c"
#include "binding/module.c"
#include "binding/operators.c"
#include "binding/quaternion.c"
#include "binding/reflector.c"
#include "binding/value.c"
#include "binding/vector.c"
// NOLINTEND(bugprone-suspicious-include)

#include "ricochet.h"

int luaopen_ricochet(lua_State *L) { return open_module(L); }
