// The methods that ask what is in a sphere or along a line.
#include "event.h"
#include "input.h"

static uint32_t opt_mask(lua_State *L, int arg) {
  return lua_isnoneornil(L, arg) ? UINT32_MAX : mask_at(L, arg, argument(arg));
}

static Ray check_ray(lua_State *L) {
  Ray ray;
  ray.from = check_point(L, 2);
  ray.to = check_point(L, 3);
  ray.radius = lua_isnoneornil(L, 4) ? 0 : amount_at(L, 4, argument(4));
  ray.mask = opt_mask(L, 5);
  return ray;
}

// The list is made before the query, while a finalizer's own query can do no harm.
#define PUSH_FOUND(L, arena, query)                                                                \
  do {                                                                                             \
    uint32_t count;                                                                                \
    lua_newtable(L);                                                                               \
    do reserve(L, arena, ROOM_TO_QUERY);                                                           \
    while (!(query));                                                                              \
    fill_list(L, arena, count);                                                                    \
  } while (0)

static void fill_list(lua_State *L, const Arena *arena, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    push_integer(L, arena_found(arena, i));
    lua_rawseti(L, -2, i + 1);
  }
}

static int overlap_sphere(lua_State *L) {
  Arena *arena = check_arena(L);
  Vec3 center = check_point(L, 2);
  double radius = amount_at(L, 3, argument(3));
  uint32_t mask = opt_mask(L, 4);
  PUSH_FOUND(L, arena, arena_overlap_sphere(arena, center, radius, mask, &count));
  return 1;
}

static int overlap_bullets(lua_State *L) {
  Arena *arena = check_arena(L);
  Vec3 center = check_point(L, 2);
  double radius = amount_at(L, 3, argument(3));
  PUSH_FOUND(L, arena, arena_overlap_bullets(arena, center, radius, &count));
  return 1;
}

static int cast_ray(lua_State *L) {
  Arena *arena = check_arena(L);
  Ray ray = check_ray(L);
  Vec3 stop;
  PUSH_FOUND(L, arena, arena_cast(arena, ray, &stop, &count));
  return 1 + push_vector(L, stop, VECTOR3);
}

static int raycast(lua_State *L) {
  Handle *handle = check_handle(L);
  Ray ray = check_ray(L);
  for (RayHit hit;; lua_settop(L, 1)) {
    reserve(L, arena_in(handle), ROOM_TO_QUERY);
    if (!arena_raycast(arena_in(handle), ray, &hit)) return push_nil(L);
    uint32_t calls = handle->calls;
    push_ray_hit(L, &hit);
    if (handle->calls == calls) return 1;
  }
}

void add_query_methods(lua_State *L) {
  static const luaL_Reg lists[] = {{"OverlapSphere", overlap_sphere},
                                   {"OverlapBullets", overlap_bullets},
                                   {"Cast", cast_ray},
                                   {NULL, NULL}};
  static const luaL_Reg tables[] = {{"Raycast", raycast}, {NULL, NULL}};
  add_methods(L, lists);
  add_event_methods(L, tables);
}
