#include "pack.h"

#include "bullets.h"

INLINE Packed packed(Vec3 p, Vec3 v, uint32_t kind, double age) {
  return (Packed){{(float)p.x, (float)p.y, (float)p.z},
                  {(float)v.x, (float)v.y, (float)v.z},
                  (float)(kind + 1),
                  (float)age};
}

void pack_bullets(Arena *arena) {
  arena_tidy(arena);
  Packed *out = arena->packed;
  for (uint32_t i = 0; i < arena->used[BULLETS]; i++) {
    const Leg *leg = &arena->legs[i];
    if (leg->flags & GONE) continue;
    Path path = flight_path(bullet_at(arena, i));
    double time = bullet_time(arena, i), after = time - leg->start;
    *out++ = packed(path_position(&path, after), path_velocity(&path, after), leg->kind,
                    time - arena->born[i]);
  }
}
