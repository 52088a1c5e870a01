// The whole module as one translation unit. The compiler can then inline across files without
// link-time optimization, and a host that links it statically gains one file and one symbol.
#define INTERNAL static

#include "core/platform/compiler.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "core/math/quat.c"
#include "core/math/rebound.c"
#include "core/math/trig.c"
#include "core/math/turn.c"
#include "core/math/vec3.c"

#include "core/arena/bullets.c"
#include "core/arena/checksum.c"
#include "core/arena/contact.c"
#include "core/arena/events.c"
#include "core/arena/flight.c"
#include "core/arena/grid.c"
#include "core/arena/obstacles.c"
#include "core/arena/pack.c"
#include "core/arena/passage.c"
#include "core/arena/predict.c"
#include "core/arena/queries.c"
#include "core/arena/queue.c"
#include "core/arena/screen.c"
#include "core/arena/shape.c"
#include "core/arena/step.c"
#include "core/arena/storage.c"
#include "core/arena/sweep.c"
#include "core/arena/targets.c"
#include "core/arena/tree.c"
#include "core/arena/trip.c"
#include "core/arena/walls.c"

#include "binding/check.c"
#include "binding/engine.c"
#include "binding/values/class.c"
#include "binding/values/text.c"
#include "binding/values/mathf.c"
#include "binding/module.c"
#include "binding/values/operators.c"
#include "binding/values/quaternion.c"
#include "binding/values/reflector.c"
#include "binding/values/value.c"
#include "binding/values/vector.c"

#include "binding/arena/arena.c"
#include "binding/arena/bullet_methods.c"
#include "binding/arena/handle.c"
#include "binding/arena/input.c"
#include "binding/arena/kind_methods.c"
#include "binding/arena/list_methods.c"
#include "binding/arena/step_methods.c"
#include "binding/arena/target_methods.c"
#include "binding/arena/wall_methods.c"
// NOLINTEND(bugprone-suspicious-include)

#include "ricochet.h"

int luaopen_ricochet(lua_State *L) { return open_module(L); }

void ricochet_push_opener(lua_State *L) { lua_pushcfunction(L, luaopen_ricochet); }
