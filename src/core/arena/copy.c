// Making one arena from another, or from a save. A copy holds only what lives, and no cache.
#include "step/changes.h"

Census arena_census(const Arena *arena) {
  const Bullets *bullets = &arena->bullets;
  const Targets *targets = &arena->targets;
  int bullet_flags = 0, target_flags = 0;
  for (uint32_t i = 0; i < bullets->used; i++) {
    const Leg *leg = &bullets->legs[i];
    bool may_curve = !leg_has(leg, BULLET_GONE) && kind_curves(&arena->kinds.items[leg->kind]);
    bullet_flags |= leg->flags | (may_curve ? BULLET_CURVED : 0);
  }
  for (uint32_t i = 0; i < targets->used; i++) target_flags |= targets->items[i].flags;
  Census census;
  uint32_t *rows = census.rows;
  rows[STORE_BULLETS] = bullets->live;
  rows[STORE_CURVES] =
      bullet_flags & (BULLET_CURVED | BULLET_STOPPED | BULLET_LOCKED) ? bullets->live : 0;
  rows[STORE_TIMERS] = bullet_flags & BULLET_TIMED ? bullets->live : 0;
  rows[STORE_LOCKS] = bullet_flags & BULLET_LOCKED ? bullets->live : 0;
  rows[STORE_FORMERS] = bullet_flags & BULLET_JUMPED ? bullets->live : 0;
  rows[STORE_TARGETS] = targets_live(targets);
  rows[STORE_POSES] = target_flags & (TARGET_JUMPED | TARGET_MOVED) ? targets_live(targets) : 0;
  rows[STORE_GLIDES] = target_flags & (TARGET_MOVED | TARGET_GLIDING) ? targets_live(targets) : 0;
  rows[STORE_TARGET_IDS] = targets->targets.live;
  rows[STORE_OBSTACLE_IDS] = targets->obstacles.live;
  rows[STORE_KINDS] = arena->kinds.count;
  rows[STORE_WALLS] = arena->walls.count;
  return census;
}

// Works out what follows from the bullets.
static void take_in_bullets(Arena *arena) {
  Bullets *bullets = &arena->bullets;
  for (uint32_t i = 0; i < bullets->used; i++) {
    const Leg *leg = &bullets->legs[i];
    bullets->due[i] = UNPLANNED;
    bullets->clearances[i] = -INFINITY;
    bullets->plans[i] = (Plan){0, CAUSE_CAUGHT_UP, 0, 0};
    bullets->listening += arena->kinds.items[leg->kind].options.handlers != 0;
    if (leg_has(leg, BULLET_LATE))
      arena->stepper.late_from = lesser(arena->stepper.late_from, leg->start);
  }
}

static void copy_targets(Targets *to, const Targets *from, const Directory *directory) {
  for (uint32_t i = 0; i < directory->used; i++) {
    uint32_t slot = directory->slots[i];
    if (slot == NONE) continue;
    const Target *target = &from->items[slot];
    uint32_t place = targets_insert(to, target);
    if (target_has(target, TARGET_JUMPED)) to->poses_before[place] = from->poses_before[slot];
    if (target_has(target, TARGET_MOVED | TARGET_GLIDING)) to->glides[place] = from->glides[slot];
  }
}

void arena_copy(Arena *copy, const Arena *original) {
  copy->clock = original->clock;
  copy->space = original->space;
  copy->next_id = original->next_id;
  copy->next_wall_key = original->next_wall_key;
  copy->hears_arrivals = original->hears_arrivals;
  copy->verdict = original->verdict;
  for (uint32_t i = 0; i < original->kinds.count; i++)
    kinds_add(&copy->kinds, &original->kinds.items[i]);
  for (; copy->walls.count < original->walls.count; copy->walls.count++)
    copy->walls.items[copy->walls.count] = original->walls.items[copy->walls.count];
  copy->targets.serials = original->targets.serials;
  copy_targets(&copy->targets, &original->targets, &original->targets.obstacles);
  copy_targets(&copy->targets, &original->targets, &original->targets.targets);
  const Bullets *bullets = &original->bullets;
  for (uint32_t i = 0; i < bullets->used; i++)
    if (!leg_has(&bullets->legs[i], BULLET_GONE))
      bullets_copy(&copy->bullets, copy->bullets.used++, bullets, i);
  copy->bullets.live = bullets->live;
  take_in_bullets(copy);
  link_locks(copy);
}

LoadResult arena_finish_loading(Arena *arena) {
  Targets *targets = &arena->targets;
  for (uint32_t slot = 0; slot < targets->used; slot++) {
    Shape *shape = &targets->items[slot].shape;
    *shape = shape_of(shape->compound, shape->half, shape->radius);
    targets_publish(targets, slot);
  }
  take_in_bullets(arena);
  if (arena_state_fault(arena)) return LOAD_DAMAGED;
  link_locks(arena);
  return LOAD_OK;
}

void arena_swap(Arena *a, Arena *b) {
  Arena held = *a;
  *a = *b;
  *b = held;
  b->release_context = a->release_context;
  a->release_context = held.release_context;
}

// The sections of a HoldingCursor.
enum { HELD_BY_VERDICT, HELD_BY_WALLS, HELD_BY_OBSTACLES, HELD_BY_TARGETS, HELD_BY_BULLETS };

static bool next_of_targets(Targets *targets, const Directory *directory, HoldingCursor *cursor,
                            Holding *holding) {
  for (; cursor->index < directory->used; cursor->index++, cursor->part = 0) {
    if (directory->slots[cursor->index] == NONE) continue;
    Target *target = &targets->items[directory->slots[cursor->index]];
    while (cursor->part < TARGET_REFS) {
      uint32_t part = cursor->part++;
      *holding = (Holding){&target->refs[part], part == REF_PATH ? &target->motion.path : NULL,
                           part == REF_PARTS ? &target->shape.compound : NULL,
                           part == REF_DATA && target->id < 0 ? -target->id : 0};
      if (*holding->ref) return true;
    }
  }
  return false;
}

static bool next_in_section(Arena *arena, HoldingCursor *cursor, Holding *holding) {
  *holding = (Holding){&arena->verdict.kept_data, NULL, NULL, 0};
  switch (cursor->section) {
  case HELD_BY_VERDICT: return cursor->index++ == 0 && *holding->ref;
  case HELD_BY_WALLS:
    if (cursor->index == arena->walls.count) return false;
    holding->ref = &arena->walls.items[cursor->index].name;
    holding->wall_key = arena->walls.items[cursor->index++].key;
    return true;
  case HELD_BY_OBSTACLES:
    return next_of_targets(&arena->targets, &arena->targets.obstacles, cursor, holding);
  case HELD_BY_TARGETS:
    return next_of_targets(&arena->targets, &arena->targets.targets, cursor, holding);
  default:
    while (cursor->index < arena->bullets.used)
      if (*(holding->ref = &arena->bullets.tallies[cursor->index++].data)) return true;
    return false;
  }
}

bool arena_next_holding(Arena *arena, HoldingCursor *cursor, Holding *holding) {
  for (; cursor->section <= HELD_BY_BULLETS; *cursor = (HoldingCursor){cursor->section + 1, 0, 0})
    if (next_in_section(arena, cursor, holding)) return true;
  return false;
}
