#include "raster.h"

#include "lookout.h"
#include "nearby.h"
#include "plans.h"

// A cell holds up to two marks of 16 bits, each a place in the watched list plus one, or else this.
#define CROWDED UINT32_MAX

enum { MOST_MARKS = UINT16_MAX - 1, RASTER_BATCH = 256 };

uint32_t raster_cells_wanted(const Arena *arena) {
  uint32_t bullets = arena->bullets.live, watched = arena->targets.list_counts[LIST_WATCHED];
  if (bullets <= FEW_BULLETS || watched <= MOST_LOOKOUTS || watched > MOST_MARKS ||
      bullets < 4 * watched)
    return 0;
  uint32_t cells = bullets / 2 < 256 * watched ? bullets / 2 : 256 * watched;
  return cells < 65536 ? cells : 65536;
}

// Marks the cells in which the middle of a bullet's chord must be for it to meet each target.
static Grid paint_raster(Arena *arena, uint32_t cells, double reach) {
  const Targets *targets = &arena->targets;
  const uint32_t *watched = targets->lists[LIST_WATCHED],
                 count = targets->list_counts[LIST_WATCHED];
  double from = arena->clock.time, until = arena->stepper.segment_end;
  Box bounds = box_empty();
  for (uint32_t i = 0; i < count; i++)
    if (targets->items[watched[i]].group != NO_GROUP)
      bounds = box_union(bounds, proxy_bounds(&arena->index.proxies[watched[i]], from, until));
  if (bounds.min.x > bounds.max.x) bounds = (Box){VEC3_ZERO, VEC3_ZERO};
  // The outermost cells hold all that is beyond them, so the targets must keep out of those.
  bounds = box_grown(bounds, vec3_all(reach));
  double cell = 1 / grid_over(bounds, reach, cells).cells_per_unit;
  Grid grid = grid_over(box_grown(bounds, vec3_all(1.5 * cell)), reach, cells);

  uint32_t *raster = arena->stepper.raster;
  memset(raster, 0, grid_cell_count(&grid) * sizeof *raster);
  for (uint32_t i = 0; i < count; i++) {
    if (targets->items[watched[i]].group == NO_GROUP) continue;
    CellRange range =
        grid_range(&grid, box_grown(proxy_bounds(&arena->index.proxies[watched[i]], from, until),
                                    vec3_all(reach)));
    for (uint32_t row = range.first[1]; row <= range.last[1]; row++) {
      uint32_t *at = raster + (size_t)row * grid.counts[0] + range.first[0];
      for (const uint32_t *last = at + (range.last[0] - range.first[0]); at <= last; at++)
        *at = (*at << 16 | (i + 1)) | (0U - (*at > UINT16_MAX));
    }
  }
  return grid;
}

typedef struct {
  uint32_t bullet, marks;
} Marked;

// Lists the bullets from `first` to `end` whose cells are marked. Which they are is unpredictable,
// so each is written and only some are counted.
INLINE uint32_t list_marked(const Arena *arena, Grid grid, double reach, uint32_t first,
                            uint32_t end, Marked *marked) {
  const Leg *legs = arena->bullets.legs;
  const Kind *kinds = arena->kinds.items;
  const uint32_t *raster = arena->stepper.raster;
  double until = arena->stepper.segment_end, middle = (arena->clock.time + until) / 2,
         half = until - middle + 2 * tie_span(until);
  uint32_t count = 0;
  for (uint32_t i = first; i < end; i++) {
    const Leg *leg = &legs[i];
    Vec3 center = vec3_add_scaled(leg->origin, leg->velocity, middle - leg->start),
         extents = vec3_mul(leg->velocity, half);
    double room = reach - kinds[leg->kind].options.radius;
    if (UNLIKELY(leg_has(leg, BULLET_GONE | BULLET_CURVED | BULLET_LATE))) {
      if (leg_has(leg, BULLET_GONE)) continue;
      Box box = bullet_bounds(arena, i, until);
      center = vec3_mul(vec3_add(box.min, box.max), 0.5);
      extents = vec3_sub(box.max, center);
      room = leg_has(leg, BULLET_LATE) ? -1 : reach;
    }
    uint32_t marks = raster[grid_cell(&grid, center)];
    if (UNLIKELY(greater(fabs(vec3_component(extents, grid.axes[0])),
                         fabs(vec3_component(extents, grid.axes[1]))) > room))
      marks = CROWDED;
    marked[count] = (Marked){i, marks};
    count += marks != 0;
  }
  return count;
}

// With the axes as constants, the third is not worked out at all.
static NOINLINE uint32_t list_marked_on_axes(const Arena *arena, Grid grid, double reach,
                                             uint32_t first, uint32_t end, Marked *marked) {
  UNROLLED for (int thin = 0; thin < 3; thin++) {
    if (grid.axes[0] + grid.axes[1] != 3 - thin) continue;
    grid.axes[0] = thin == 0;
    grid.axes[1] = thin == 2 ? 1 : 2;
    return list_marked(arena, grid, reach, first, end, marked);
  }
  return 0;
}

void raster_screen(Arena *arena, Groups groups, uint32_t cells) {
  const uint32_t *watched = arena->targets.lists[LIST_WATCHED];
  double until = arena->stepper.segment_end, reach = survey_bullets(arena, until).reach;
  Grid grid = paint_raster(arena, cells, reach * (1 + 1e-6));
  for (uint32_t first = arena->bullets.first_live, used = arena->bullets.used; first < used;
       first += RASTER_BATCH) {
    Marked marked[RASTER_BATCH], pairs[2 * RASTER_BATCH];
    uint32_t count =
        list_marked_on_axes(arena, grid, reach, first,
                            used - first < RASTER_BATCH ? used : first + RASTER_BATCH, marked);
    uint32_t pair_count = 0, near_count = 0;
    for (const Marked *m = marked; m < marked + count; m++) {
      if (UNLIKELY(m->marks == CROWDED)) {
        if (arena->bullets.due[m->bullet] != UNPLANNED)
          plan_for_groups(arena, m->bullet, groups, until);
        continue;
      }
      pairs[pair_count] = (Marked){m->bullet, m->marks & UINT16_MAX};
      pairs[pair_count + 1] = (Marked){m->bullet, m->marks >> 16};
      pair_count += 1U + (m->marks > UINT16_MAX);
    }
    for (uint32_t i = 0; i < pair_count; i++) {
      Marked pair = pairs[i];
      pairs[near_count] = pair;
      near_count += may_meet(arena, pair.bullet, watched[pair.marks - 1], until);
    }
    for (uint32_t i = 0; i < near_count; i++)
      plan_for_target(arena, pairs[i].bullet, watched[pairs[i].marks - 1], until);
  }
}
