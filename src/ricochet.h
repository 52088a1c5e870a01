// For a host that links ricochet statically: put this function in package.preload.ricochet.
#ifndef RICOCHET_H
#define RICOCHET_H

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

int luaopen_ricochet(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
