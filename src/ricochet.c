// The whole module as one translation unit. The compiler can then inline across files without
// link-time optimization, and a host that links it statically gains one file and one symbol.
#define INTERNAL static

#include "core/platform/compiler.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "core/math/quat.c"
#include "core/math/ranking.c"
#include "core/math/rebound.c"
#include "core/math/trig.c"
#include "core/math/turn.c"
#include "core/math/vec3.c"

#include "core/geometry/approach.c"
#include "core/geometry/bezier.c"
#include "core/geometry/entry.c"
#include "core/geometry/halfspaces.c"
#include "core/geometry/impact.c"
#include "core/geometry/motion.c"
#include "core/geometry/path.c"
#include "core/geometry/proxy.c"
#include "core/geometry/shape.c"
#include "core/geometry/spline.c"
#include "core/geometry/trajectory.c"
#include "core/geometry/tree.c"

#include "core/arena/bullets/bullets.c"
#include "core/arena/bullets/flight.c"
#include "core/arena/bullets/forces.c"
#include "core/arena/bullets/pack.c"
#include "core/arena/bullets/steering.c"

#include "core/arena/targets/index.c"
#include "core/arena/targets/targets.c"

#include "core/arena/step/agenda.c"
#include "core/arena/step/bounce.c"
#include "core/arena/step/changes.c"
#include "core/arena/step/contacts.c"
#include "core/arena/step/events.c"
#include "core/arena/step/ghost.c"
#include "core/arena/step/glide.c"
#include "core/arena/step/lookout.c"
#include "core/arena/step/nearby.c"
#include "core/arena/step/planner.c"
#include "core/arena/step/plans.c"
#include "core/arena/step/queue.c"
#include "core/arena/step/raster.c"
#include "core/arena/step/rim.c"
#include "core/arena/step/screen.c"
#include "core/arena/step/slide.c"
#include "core/arena/step/step.c"

#include "core/arena/arena.c"
#include "core/arena/bullet_calls.c"
#include "core/arena/copy.c"
#include "core/arena/predict.c"
#include "core/arena/queries.c"
#include "core/arena/snapshot.c"
#include "core/arena/storage.c"
#include "core/arena/stream.c"
#include "core/arena/target_calls.c"
#include "core/arena/validate.c"

#include "binding/check.c"
#include "binding/engine.c"
#include "binding/module.c"

#include "binding/values/class.c"
#include "binding/values/mathf.c"
#include "binding/values/operators.c"
#include "binding/values/quaternion.c"
#include "binding/values/reflector.c"
#include "binding/values/text.c"
#include "binding/values/value.c"
#include "binding/values/vector.c"

#include "binding/arena/arena.c"
#include "binding/arena/bullet_methods.c"
#include "binding/arena/event.c"
#include "binding/arena/handle.c"
#include "binding/arena/input.c"
#include "binding/arena/kind_methods.c"
#include "binding/arena/list_methods.c"
#include "binding/arena/load.c"
#include "binding/arena/path.c"
#include "binding/arena/query_methods.c"
#include "binding/arena/save.c"
#include "binding/arena/step_methods.c"
#include "binding/arena/target_methods.c"
#include "binding/arena/target_options.c"
#include "binding/arena/wall_methods.c"
// NOLINTEND(bugprone-suspicious-include)

#include "ricochet.h"

int luaopen_ricochet(lua_State *L) { return open_module(L); }

void ricochet_push_opener(lua_State *L) { lua_pushcfunction(L, luaopen_ricochet); }
