#include "screen.h"

#include "nearby.h"
#include "plans.h"

// A cell of the raster holds nothing, a place in the watched list plus one, or this.
enum { CROWDED = UINT16_MAX };

// A search of the trees costs about as much as this many tests against a proxy.
enum { TESTS_A_SEARCH = 16 };

enum { SCREEN_BATCH = 256 };

INLINE bool is_planned(const Arena *arena, uint32_t index) {
  return arena->bullets.due[index] != UNPLANNED &&
         !leg_has(&arena->bullets.legs[index], BULLET_GONE);
}

static Box proxy_bounds(const Proxy *proxy, double from, double until) {
  return box_grown(box_between(proxy_center(proxy, from), proxy_center(proxy, until)),
                   vec3_all(proxy->radius));
}

INLINE bool may_meet(const Arena *arena, uint32_t index, uint32_t slot, double until) {
  const Leg *leg = &arena->bullets.legs[index];
  if (leg_has(leg, BULLET_LATE)) return true;
  Trajectory t = bullets_trajectory(&arena->bullets, index);
  double from = arena->clock.time,
         seconds =
             greater(lesser(until, arena->bullets.due[index]) - from, 0) + 2 * tie_span(until);
  double first = from - leg->start;
  Vec3 origin = trajectory_position(&t, first), sag = trajectory_sag(&t, first, first + seconds);
  Vec3 way = t.curved ? vec3_sub(trajectory_position(&t, first + seconds), origin)
                      : vec3_mul(t.velocity, seconds);
  double reach = arena->kinds.items[leg->kind].options.radius + sag.x + sag.y + sag.z +
                 8 * contact_skin(vec3_extent(t.origin));
  return passes_proxy(&arena->index.proxies[slot], from, seconds, origin, way, reach);
}

typedef struct {
  uint32_t slot;
  double until;
} Newcomer;

static void test_bullet(Arena *arena, uint32_t index, void *context) {
  const Newcomer *newcomer = (const Newcomer *)context;
  if (arena->bullets.due[index] != UNPLANNED &&
      may_meet(arena, index, newcomer->slot, newcomer->until))
    plan_for_target(arena, index, newcomer->slot, newcomer->until);
}

static void search_for_all(Arena *arena, Mobility first, Mobility last, double until) {
  for (uint32_t i = 0; i < arena->bullets.used; i++)
    if (is_planned(arena, i)) plan_for_trees(arena, i, first, last, until);
}

void screen_to_horizon(Arena *arena) {
  Targets *targets = &arena->targets;
  if (index_has_any(&arena->index, STILL) || index_has_any(&arena->index, MOVING))
    search_for_all(arena, STILL, MOVING, INFINITY);
  uint32_t *watched = targets->lists[LIST_WATCHED], kept = 0;
  for (uint32_t i = 0; i < targets->list_counts[LIST_WATCHED]; i++) {
    if (target_is_in(&targets->items[watched[i]], GLIDING))
      watched[kept++] = watched[i];
    else
      targets_delist(targets, LIST_WATCHED, watched[i]);
  }
  targets->list_counts[LIST_WATCHED] = kept;
  arena->stepper.watches_others = false;
}

// Among many bullets, it is cheaper to look a step ahead each step than to the horizon for each
// change.
static void watch(Arena *arena, uint32_t slot) {
  targets_enlist(&arena->targets, LIST_WATCHED, slot);
  arena->stepper.watches_others = true;
  arena->index.horizon = lesser(
      arena->index.horizon, greater(arena->clock.time + MOVING_WINDOW, arena->stepper.segment_end));
}

static void screen_change(Arena *arena, uint32_t slot, bool segment_is_new) {
  bool glides = target_is_in(&arena->targets.items[slot], GLIDING),
       has_many = arena->bullets.live > FEW_BULLETS;
  if (!glides && has_many) watch(arena, slot);
  if (segment_is_new && (glides || has_many)) return;
  Newcomer newcomer = {slot,
                       glides || has_many ? arena->stepper.segment_end : arena->index.horizon};
  if (has_many)
    nearby_visit(arena,
                 proxy_bounds(&arena->index.proxies[slot], arena->clock.time, newcomer.until),
                 test_bullet, &newcomer);
  else
    for (uint32_t i = 0; i < arena->bullets.used; i++)
      if (!leg_has(&arena->bullets.legs[i], BULLET_GONE)) test_bullet(arena, i, &newcomer);
}

void screen_changes(Arena *arena, bool segment_is_new) {
  const Targets *targets = &arena->targets;
  const uint32_t *changed = targets->lists[LIST_CHANGED],
                 count = targets->list_counts[LIST_CHANGED];
  uint32_t others = 0;
  for (uint32_t i = 0; i < count; i++)
    others += !segment_is_new || !target_is_in(&targets->items[changed[i]], GLIDING);
  if (others == 0) return;
  agendas_forget(&arena->stepper.agendas);
  if (others >
      TESTS_A_SEARCH + (arena->bullets.live > FEW_BULLETS ? arena->bullets.live / 64 : 0)) {
    screen_to_horizon(arena);
    if (!segment_is_new && index_has_any(&arena->index, GLIDING))
      search_for_all(arena, GLIDING, GLIDING, INFINITY);
    return;
  }
  for (uint32_t i = 0; i < count; i++)
    if (!target_has(&targets->items[changed[i]], TARGET_GONE))
      screen_change(arena, changed[i], segment_is_new);
}

uint32_t screen_raster_cells(const Arena *arena) {
  uint32_t bullets = arena->bullets.live, watched = arena->targets.list_counts[LIST_WATCHED];
  if (bullets <= FEW_BULLETS || watched == 0 || watched >= CROWDED || bullets < 4 * watched)
    return 0;
  return (uint32_t)lesser(lesser(2.0 * bullets, 256.0 * watched), 65536);
}

// Marks the cells in which the middle of a bullet's chord must be for it to meet each target.
static Grid paint_raster(Arena *arena, uint32_t cells, double reach) {
  const Targets *targets = &arena->targets;
  const uint32_t *watched = targets->lists[LIST_WATCHED],
                 count = targets->list_counts[LIST_WATCHED];
  double from = arena->clock.time, until = arena->stepper.segment_end;
  Box bounds = box_empty();
  for (uint32_t i = 0; i < count; i++)
    if (targets->items[watched[i]].tree != NO_TREE)
      bounds = box_union(bounds, proxy_bounds(&arena->index.proxies[watched[i]], from, until));
  if (bounds.min.x > bounds.max.x) bounds = (Box){VEC3_ZERO, VEC3_ZERO};
  // The outermost cells hold all that is beyond them, so the targets must keep out of those.
  bounds = box_grown(bounds, vec3_all(reach));
  double cell = 1 / grid_over(bounds, reach, cells).cells_per_unit;
  Grid grid = grid_over(box_grown(bounds, vec3_all(1.5 * cell)), reach, cells);

  uint16_t *raster = arena->stepper.raster;
  memset(raster, 0, grid_cell_count(&grid) * sizeof *raster);
  for (uint32_t i = 0; i < count; i++) {
    if (targets->items[watched[i]].tree == NO_TREE) continue;
    CellRange range =
        grid_range(&grid, box_grown(proxy_bounds(&arena->index.proxies[watched[i]], from, until),
                                    vec3_all(reach)));
    for (uint32_t row = range.first[1]; row <= range.last[1]; row++)
      for (uint16_t *cells_of_row = raster + (size_t)row * grid.counts[0],
                    *at = cells_of_row + range.first[0];
           at <= cells_of_row + range.last[0]; at++)
        *at = *at ? CROWDED : (uint16_t)(i + 1);
  }
  return grid;
}

void screen_watched(Arena *arena) {
  const uint32_t *watched = arena->targets.lists[LIST_WATCHED];
  Mobility first = arena->stepper.watches_others ? STILL : GLIDING;
  double until = arena->stepper.segment_end;
  uint32_t cells = screen_raster_cells(arena);
  if (arena->targets.list_counts[LIST_WATCHED] == 0) return;
  if (cells == 0 || cells > arena->storage.capacity[STORE_RASTER]) {
    search_for_all(arena, first, GLIDING, until);
    return;
  }
  double reach = survey_bullets(arena, until).reach;
  Grid grid = paint_raster(arena, cells, reach);
  for (uint32_t i = 0; i < arena->bullets.used; i++) {
    if (!is_planned(arena, i)) continue;
    Box box = bullet_bounds(arena, i, until);
    uint32_t mark = vec3_greatest(box_size(box)) <= 2 * reach
                        ? arena->stepper.raster[grid_cell(&grid, vec3_lerp(box.min, box.max, 0.5))]
                        : CROWDED;
    if (mark == CROWDED)
      plan_for_trees(arena, i, first, GLIDING, until);
    else if (mark && may_meet(arena, i, watched[mark - 1], until))
      plan_for_target(arena, i, watched[mark - 1], until);
  }
}
