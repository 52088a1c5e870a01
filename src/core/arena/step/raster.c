#include "raster.h"

#include "nearby.h"
#include "plans.h"

// In place of a mark, for a bullet that goes too far for one cell to tell.
#define TOO_FAR UINT32_MAX

enum { MOST_CELLS = 1 << 18, MOST_MARKS_A_CELL = 8, RASTER_BATCH = 512 };

INLINE double disc_radius(const Raster *raster, const Proxy *proxy) {
  return (proxy->radius + vec3_length(proxy->velocity) * raster->half_seconds + raster->reach) *
         (1 + BOUND_SLACK);
}

INLINE double square_speed_within(const Raster *raster, double radius) {
  double speed = (raster->reach - radius) / raster->half_seconds;
  return speed * fabs(speed);
}

// Returns how many discs there are.
static uint32_t lay_raster(Arena *arena, uint32_t cells) {
  Raster *raster = &arena->stepper.raster;
  const Targets *targets = &arena->targets;
  double until = arena->stepper.segment_end;
  raster->middle = (arena->clock.time + until) / 2;
  raster->half_seconds = until - raster->middle + 2 * tie_span(until);
  raster->reach = survey_bullets(arena, until).reach;
  raster->safe_square_speed = square_speed_within(raster, arena->kinds.greatest_radius);
  Box bounds = box_empty();
  uint32_t count = 0;
  for (uint32_t i = 0; i < targets->list_counts[LIST_WATCHED]; i++) {
    uint32_t slot = targets->lists[LIST_WATCHED][i];
    if (targets->items[slot].group == NO_GROUP) continue;
    const Proxy *proxy = &arena->index.proxies[slot];
    bounds = box_union(bounds, box_around(proxy_center(proxy, raster->middle),
                                          vec3_all(disc_radius(raster, proxy))));
    raster->discs[count++].slot = slot;
  }
  if (count == 0) bounds = (Box){VEC3_ZERO, VEC3_ZERO};
  // The outermost cells hold all that is beyond them, so the targets must keep out of those.
  double cell = 1 / grid_over(bounds, raster->reach, cells).cells_per_unit;
  raster->grid = grid_over(box_grown(bounds, vec3_all(1.5 * cell)), raster->reach, cells);
  memset(raster->cells, 0, grid_cell_count(&raster->grid) * sizeof *raster->cells);
  return count;
}

// Returns how many marks it takes. It is painted only if there is room for that many.
static uint64_t paint_discs(Arena *arena, uint32_t count) {
  Raster *raster = &arena->stepper.raster;
  const Grid grid = raster->grid;
  Mark *marks = raster->marks;
  uint64_t used = 1;
  bool is_in_plane = arena->space.flat >> (3 - grid.axes[0] - grid.axes[1]) & 1;
  for (uint32_t i = 0; i < count; i++) {
    Disc *disc = &raster->discs[i];
    const Proxy *proxy = &arena->index.proxies[disc->slot];
    Vec3 center = proxy_center(proxy, raster->middle);
    double radius = disc_radius(raster, proxy);
    UNROLLED for (int side = 0; side < 2; side++) {
      disc->center[side] = vec3_component(center, grid.axes[side]);
      disc->half_way[side] =
          vec3_component(proxy->velocity, grid.axes[side]) * raster->half_seconds;
    }
    disc->square_radius = radius * radius;
    disc->radius = proxy->radius + radius * BOUND_SLACK;
    disc->core = is_in_plane ? greater(proxy->core, 0) : 0;
    CellRange range = grid_range(&grid, box_around(center, vec3_all(radius)));
    uint32_t width = range.last[0] - range.first[0] + 1, rows = range.last[1] - range.first[1] + 1,
             mark = (uint32_t)used;
    used += (uint64_t)width * rows;
    if (used > arena->storage.capacity[STORE_MARKS]) continue;
    uint32_t *row = raster->cells + (size_t)range.first[1] * grid.counts[0] + range.first[0];
    for (; rows > 0; rows--, row += grid.counts[0])
      for (uint32_t *cell = row; cell < row + width; cell++) {
        marks[mark] = (Mark){i, *cell};
        *cell = mark++;
      }
  }
  return used;
}

// A bullet, the middle of its way, and the next mark in that cell.
typedef struct {
  Double2 middle;
  uint32_t bullet, mark;
} Marked;

// For a bullet that is neither gone nor late. `curve` is NULL if it flies straight.
INLINE void look_up(const Raster *raster, const Leg *leg, const Curve *curve, const Kind *kinds,
                    Marked *marked) {
  const int *axes = raster->grid.axes;
  Double2 velocity = vector_along(axes, &leg->velocity), mean_velocity = velocity;
  double after = raster->middle - leg->start, square_speed = double2_square(velocity);
  if (curve) {
    double half = raster->half_seconds;
    Double2 jerk = double2_of(curve->jerk[axes[0]], curve->jerk[axes[1]]),
            acceleration = vector_along(axes, &curve->acceleration);
    mean_velocity = double2_add_scaled(
        velocity, double2_add_scaled(acceleration, jerk, after * (1.0 / 3)), after / 2);
    velocity =
        double2_add_scaled(velocity, double2_add_scaled(acceleration, jerk, after / 2), after);
    Double2 bend = double2_add_scaled(double2_abs(double2_add_scaled(acceleration, jerk, after)),
                                      double2_abs(jerk), half);
    square_speed = double2_square(double2_add_scaled(double2_abs(velocity), bend, half / 2));
  }
  marked->middle = double2_add_scaled(vector_along(axes, &leg->origin), mean_velocity, after);
  marked->mark = raster->cells[grid_cell(&raster->grid, marked->middle)];
  if (UNLIKELY(square_speed > raster->safe_square_speed) &&
      square_speed > square_speed_within(raster, kinds[leg->kind].options.radius))
    marked->mark = TOO_FAR;
}

INLINE Double2 disc_offset(const Disc *disc, Double2 point) {
  return double2_sub(point, double2_of(disc->center[0], disc->center[1]));
}

INLINE bool is_on_disc(const Disc *disc, Double2 offset) {
  return double2_square(offset) <= disc->square_radius;
}

// Lists the bullets from `first` to `end` whose cells are marked. Which they are is unpredictable,
// so each is written and only some are counted.
static NOINLINE uint32_t list_marked(const Arena *arena, uint32_t first, uint32_t end,
                                     Marked *marked) {
  const Raster raster = arena->stepper.raster;
  const Leg *leg = &arena->bullets.legs[first];
  const Kind *kinds = arena->kinds.items;
  size_t count = 0;
  for (uint32_t i = first; i < end; i++, leg++) {
    PREFETCH_BEYOND(leg, 24);
    Marked *next = &marked[count];

    if (!UNLIKELY(leg_has(leg, BULLET_GONE | BULLET_LATE | BULLET_CURVED)))
      look_up(&raster, leg, NULL, kinds, next);
    else if (leg_has(leg, BULLET_GONE | BULLET_LATE))
      next->mark = leg_has(leg, BULLET_GONE) ? 0 : TOO_FAR;
    else
      look_up(&raster, leg, &arena->bullets.curves[i], kinds, next);
    next->bullet = i;
    count += next->mark != 0;
  }
  return (uint32_t)count;
}

typedef struct {
  Double2 offset; // of the middle of its way from the disc
  uint32_t bullet, disc;
} Candidate;

// As may_meet, on the raster's two axes alone.
INLINE bool may_enter(const Arena *arena, const Raster *raster, const Candidate *pair) {
  const Leg *leg = &arena->bullets.legs[pair->bullet];
  const Disc *disc = &raster->discs[pair->disc];
  if (UNLIKELY(leg_has(leg, BULLET_CURVED)))
    return may_meet(arena, pair->bullet, disc->slot, arena->stepper.segment_end);
  Double2 way = double2_sub(double2_mul(vector_along(raster->grid.axes, &leg->velocity),
                                        double2_all(raster->half_seconds)),
                            double2_of(disc->half_way[0], disc->half_way[1]));
  Double2 nearest =
      double2_min(double2_max(double2_all(-double2_dot(pair->offset, way) / double2_square(way)),
                              double2_all(-1)),
                  double2_all(1));
  double reach = disc->radius + arena->kinds.items[leg->kind].options.radius;
  bool touches =
      double2_square(double2_add(pair->offset, double2_mul(way, nearest))) <= reach * reach;
  bool begins_outside = double2_square(double2_sub(pair->offset, way)) >= disc->core * disc->core;
  return touches & begins_outside;
}

// Takes one mark of each bullet, and keeps the bullets that have more.
static uint32_t screen_marked(Arena *arena, Groups groups, Marked *marked, uint32_t count) {
  const Raster *raster = &arena->stepper.raster;
  double until = arena->stepper.segment_end;
  Candidate pairs[RASTER_BATCH], *end = pairs, *near = pairs;
  Marked *kept = marked;
  for (const Marked *m = marked; m < marked + count; m++) {
    if (UNLIKELY(m->mark == TOO_FAR)) {
      if (arena->bullets.due[m->bullet] != UNPLANNED)
        plan_for_groups(arena, m->bullet, groups, until);
      continue;
    }
    Mark mark = raster->marks[m->mark];
    const Disc *disc = &raster->discs[mark.disc];
    Double2 offset = disc_offset(disc, m->middle);
    *end = (Candidate){offset, m->bullet, mark.disc};
    end += is_on_disc(disc, offset);
    *kept = (Marked){m->middle, m->bullet, mark.next};
    kept += mark.next != 0;
  }
  // NOLINTBEGIN(clang-analyzer-core.*): it cannot see that `end` and `near` pass only written pairs
  for (const Candidate *pair = pairs; pair < end; pair++) {
    bool is_near = may_enter(arena, raster, pair);
    near->bullet = pair->bullet;
    near->disc = pair->disc;
    near += is_near;
  }
  for (const Candidate *pair = pairs; pair < near; pair++)
    bullets_prefetch(&arena->bullets, &arena->kinds, pair->bullet);
  for (const Candidate *pair = pairs; pair < near; pair++)
    if (arena->bullets.due[pair->bullet] != UNPLANNED)
      plan_for_target(arena, pair->bullet, raster->discs[pair->disc].slot, until);
  // NOLINTEND(clang-analyzer-core.*)
  return (uint32_t)(kept - marked);
}

bool raster_screen(Arena *arena, Groups groups) {
  uint32_t bullets = arena->bullets.live, watched = arena->targets.list_counts[LIST_WATCHED];
  if (bullets <= FEW_BULLETS || bullets < watched) return false;
  uint32_t cells = (uint32_t)lesser(clamp(bullets, 32.0 * watched, 256.0 * watched), MOST_CELLS);
  bool has_cells = arena_want(arena, STORE_RASTER, cells);
  if (!arena_want(arena, STORE_DISCS, watched) || !has_cells) return false;
  uint64_t marks = paint_discs(arena, lay_raster(arena, cells));
  if (marks > MOST_MARKS_A_CELL * (uint64_t)cells ||
      !arena_want(arena, STORE_MARKS, (uint32_t)marks))
    return false;

  for (uint32_t first = arena->bullets.first_live, used = arena->bullets.used; first < used;
       first += RASTER_BATCH) {
    Marked marked[RASTER_BATCH];
    uint32_t count = list_marked(arena, first,
                                 used - first < RASTER_BATCH ? used : first + RASTER_BATCH, marked);
    while (count > 0) count = screen_marked(arena, groups, marked, count);
  }
  arena->stepper.raster.is_painted = arena->stepper.segment_end == arena->clock.step_end;
  return true;
}

bool raster_search(Planner *p, Groups groups) {
  const Arena *arena = p->arena;
  const Raster *raster = &arena->stepper.raster;
  const Leg *leg = p->bullet.leg;
  if (!raster->is_painted || leg_has(leg, BULLET_LATE)) return false;
  Marked marked;
  look_up(raster, leg, leg_has(leg, BULLET_CURVED) ? p->bullet.curve : NULL, arena->kinds.items,
          &marked);
  if (marked.mark == TOO_FAR) return false;
  for (uint32_t mark = marked.mark; mark; mark = raster->marks[mark].next) {
    const Disc *disc = &raster->discs[raster->marks[mark].disc];
    if (is_on_disc(disc, disc_offset(disc, marked.middle)) &&
        target_is_in(&arena->targets.items[disc->slot], groups))
      planner_search_target(p, disc->slot, arena->clock.step_end);
  }
  return true;
}
