// What a host needs in order to open ricochet without package.cpath.
#ifndef RICOCHET_H
#define RICOCHET_H

#ifdef _WIN32
#define RICOCHET_EXPORT __declspec(dllexport)
#else
#define RICOCHET_EXPORT
#endif

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

// Put this function in package.preload.ricochet.
RICOCHET_EXPORT int luaopen_ricochet(struct lua_State *L);

// Pushes that function, for a host in C#. A Lua error must not unwind through managed code, so the
// opener cannot be called from there.
RICOCHET_EXPORT void ricochet_push_opener(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
