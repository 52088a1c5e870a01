#include "pack.h"

#include "bullets.h"
#include "lanes.h"

typedef float FloatLanes __attribute__((vector_size(4 * LANES)));

INLINE void pack_bullet(const Arena *arena, uint32_t index, const Path *path, double time,
                        Packed *out) {
  const Leg *leg = &arena->legs[index];
  Vec3 p = path_position(path, time - leg->start), v = path_velocity(path, time - leg->start);
  FloatLanes first = __builtin_convertvector(((Lanes){p.x, p.y, p.z, v.x}), FloatLanes);
  FloatLanes second = __builtin_convertvector(
      ((Lanes){v.y, v.z, leg->kind + 1, time - arena->born[index]}), FloatLanes);
  memcpy(out, &first, sizeof first);
  memcpy((char *)out + sizeof first, &second, sizeof second);
}

INLINE void pack_all(const Arena *arena) {
  const Arena local = *arena; // so that the compiler knows that no write changes it
  Packed *out = local.packed;
  for (uint32_t i = 0; i < local.used[BULLETS]; i++) {
    const Leg *leg = &local.legs[i];
    if (!(leg->flags & (GONE | FALLING | WAITING))) {
      pack_bullet(&local, i, &(Path){.origin = leg->origin, .velocity = leg->velocity}, local.time,
                  out++);
    } else if (!(leg->flags & GONE)) {
      Path path = flight_path(bullet_at(&local, i));
      pack_bullet(&local, i, &path, bullet_time(&local, i), out++);
    }
  }
}

AVX2 static void pack_all_avx2(const Arena *arena) { pack_all(arena); }

void pack_bullets(Arena *arena) {
  arena_tidy(arena);
  if (HAS_AVX2())
    pack_all_avx2(arena);
  else
    pack_all(arena);
}
