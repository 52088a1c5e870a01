#include "checksum.h"

#include "bullets.h"
#include "targets.h"

// Ids and counts are exact as doubles, so everything is hashed as one.
static void absorb(uint64_t *hash, const double *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    double number = numbers[i] + 0; // -0 is 0
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    *hash = (*hash ^ bits ^ bits >> 32) * 0x9E3779B97F4A7C15U;
    *hash ^= *hash >> 29;
  }
}

#define ABSORB(hash, ...)                                                                          \
  absorb(hash, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))
#define XYZ(v) (v).x, (v).y, (v).z

static void absorb_pose(uint64_t *hash, const Pose *pose) {
  ABSORB(hash, pose != NULL);
  if (pose) ABSORB(hash, XYZ(pose->position), XYZ(pose->rotation.v), pose->rotation.w);
}

static void absorb_target(uint64_t *hash, const Arena *arena, uint32_t index) {
  const Target *target = &arena->targets[index];
  ABSORB(hash, (double)arena->target_ids[index], XYZ(target->shape.half), target->shape.radius,
         target->layers);
  absorb_pose(hash, &target->poses[0]);
  absorb_pose(hash, target_pose(target, arena->step));
}

static void absorb_bullet(uint64_t *hash, const Arena *arena, uint32_t index) {
  const Leg *leg = &arena->legs[index];
  const Ledger *ledger = &arena->ledgers[index];
  ABSORB(hash, (double)arena->bullet_ids[index], XYZ(leg->origin), XYZ(leg->velocity), leg->start,
         leg->kind, leg->flags, leg->stalls, arena->born[index], (double)ledger->lock,
         ledger->bounces_left, ledger->pierce_left);
  if (!(leg->flags & (WAITING | JUMPED))) return;
  const Trip *trip = &arena->trips[ledger->trip];
  ABSORB(hash, trip->time, (double)trip->target, XYZ(trip->was), trip->past, trip->stage,
         trip->events);
}

uint64_t arena_checksum(const Arena *arena) {
  uint64_t hash = 1;
  ABSORB(&hash, arena->time, (double)arena->next_id, XYZ(arena->free_axes),
         XYZ(arena->flat_position), arena->event_state, arena->used[KINDS], arena->used[PLANES],
         arena->used[OBSTACLES], arena->target_count, arena->bullet_count);
  for (uint32_t i = 0; i < arena->used[KINDS]; i++) {
    const Kind *kind = &arena->kinds[i];
    ABSORB(&hash, XYZ(kind->gravity), kind->radius, kind->bounciness, kind->lifetime,
           kind->turn_rate, kind->max_bounces, kind->pierce, kind->mask);
  }
  for (uint32_t i = 0; i < arena->used[PLANES]; i++)
    ABSORB(&hash, XYZ(arena->planes[i].normal), arena->planes[i].offset);
  for (uint32_t i = 0; i < arena->used[OBSTACLES]; i++) {
    absorb_pose(&hash, &arena->obstacles[i].pose);
    ABSORB(&hash, XYZ(arena->obstacles[i].size));
  }
  for (uint32_t i = 0; i < arena->used[TARGETS]; i++)
    if (!arena->targets[i].gone) absorb_target(&hash, arena, i);
  for (uint32_t i = 0; i < arena->used[BULLETS]; i++)
    if (!(arena->legs[i].flags & GONE)) absorb_bullet(&hash, arena, i);
  return hash;
}
