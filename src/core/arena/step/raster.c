#include "raster.h"

#include "nearby.h"
#include "plans.h"

// A cell holds up to two marks of 16 bits, each a place in the watched list plus one, or else this.
#define CROWDED UINT32_MAX

enum { MOST_MARKS = UINT16_MAX - 1, MOST_CELLS = 1 << 18, RASTER_BATCH = 256 };

// Where the middle of a bullet's way must be for it to meet a target.
INLINE Box marked_bounds(const Raster *raster, const Proxy *proxy) {
  return box_grown(proxy_bounds(proxy, raster->middle - raster->half_seconds,
                                raster->middle + raster->half_seconds),
                   vec3_all(raster->reach));
}

static void lay_raster(Arena *arena, uint32_t cells) {
  Raster *raster = &arena->stepper.raster;
  const Targets *targets = &arena->targets;
  const uint32_t *watched = targets->lists[LIST_WATCHED];
  double until = arena->stepper.segment_end;
  raster->middle = (arena->clock.time + until) / 2;
  raster->half_seconds = until - raster->middle + 2 * tie_span(until);
  raster->reach = survey_bullets(arena, until).reach;
  Box bounds = box_empty();
  for (uint32_t i = 0; i < targets->list_counts[LIST_WATCHED]; i++)
    if (targets->items[watched[i]].group != NO_GROUP)
      bounds = box_union(bounds, marked_bounds(raster, &arena->index.proxies[watched[i]]));
  if (bounds.min.x > bounds.max.x) bounds = (Box){VEC3_ZERO, VEC3_ZERO};
  // The outermost cells hold all that is beyond them, so the targets must keep out of those.
  double cell = 1 / grid_over(bounds, raster->reach, cells).cells_per_unit;
  raster->grid = grid_over(box_grown(bounds, vec3_all(1.5 * cell)), raster->reach, cells);
  memset(raster->cells, 0, grid_cell_count(&raster->grid) * sizeof *raster->cells);
}

static void paint_target(Raster *raster, uint32_t place, const Proxy *proxy) {
  const Grid *grid = &raster->grid;
  Vec3 center = proxy_center(proxy, raster->middle);
  double radius =
      (proxy->radius + vec3_length(proxy->velocity) * raster->half_seconds + raster->reach) *
      (1 + 1e-6);
  raster->discs[place] =
      (Disc){{vec3_component(center, grid->axes[0]), vec3_component(center, grid->axes[1])},
             radius * radius};
  CellRange range = grid_range(grid, box_around(center, vec3_all(radius)));
  uint32_t *row = raster->cells + (size_t)range.first[1] * grid->counts[0] + range.first[0];
  uint32_t width = range.last[0] - range.first[0] + 1, stride = grid->counts[0];
  for (uint32_t rows = range.last[1] - range.first[1] + 1; rows > 0; rows--, row += stride)
    for (uint32_t *at = row; at < row + width; at++)
      *at = (*at << 16 | (place + 1)) | (0U - (*at > UINT16_MAX));
}

// A bullet's cell, and the middle of its way.
typedef struct {
  Double2 middle;
  uint32_t bullet, marks;
} Marked;

// For a bullet that is neither gone nor late.
INLINE void look_up(const Raster *raster, const Leg *leg, const Curve *curve, double radius,
                    Marked *marked) {
  const int *axes = raster->grid.axes;
  Double2 velocity = vector_along(axes, &leg->velocity), mean_velocity = velocity;
  double after = raster->middle - leg->start, half = raster->half_seconds,
         square_speed = double2_square(velocity);
  if (leg_has(leg, BULLET_CURVED)) {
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
  marked->marks = raster->cells[grid_cell(&raster->grid, marked->middle)];
  double room = raster->reach - radius;
  if (UNLIKELY(square_speed * (half * half) > room * fabs(room))) marked->marks = CROWDED;
}

INLINE bool is_on_disc(const Raster *raster, uint32_t mark, Double2 point) {
  const Disc *disc = &raster->discs[mark - 1];
  return double2_square(double2_sub(point, double2_of(disc->center[0], disc->center[1]))) <=
         disc->square_radius;
}

// Lists the bullets from `first` to `end` whose cells are marked. Which they are is unpredictable,
// so each is written and only some are counted.
static NOINLINE uint32_t list_marked(const Arena *arena, uint32_t first, uint32_t end,
                                     Marked *marked) {
  const Raster raster = arena->stepper.raster;
  const Leg *legs = arena->bullets.legs;
  const Kind *kinds = arena->kinds.items;
  Marked *next = marked;
  const Curve *curves = arena->bullets.curves;
  for (uint32_t i = first; i < end; i++) {
    const Leg *leg = &legs[i];
    if (UNLIKELY(leg_has(leg, BULLET_GONE | BULLET_LATE)))
      next->marks = leg_has(leg, BULLET_GONE) ? 0 : CROWDED;
    else
      look_up(&raster, leg, leg_has(leg, BULLET_CURVED) ? &curves[i] : NULL,
              kinds[leg->kind].options.radius, next);
    next->bullet = i;
    next += next->marks != 0;
  }
  return (uint32_t)(next - marked);
}

typedef struct {
  uint32_t bullet, mark;
} Candidate;

static void screen_marked(Arena *arena, Groups groups, const Marked *marked, uint32_t count) {
  const Raster *raster = &arena->stepper.raster;
  const uint32_t *watched = arena->targets.lists[LIST_WATCHED];
  double until = arena->stepper.segment_end;
  Candidate pairs[2 * RASTER_BATCH], *end = pairs, *near = pairs;
  for (const Marked *m = marked; m < marked + count; m++) {
    if (UNLIKELY(m->marks == CROWDED)) {
      if (arena->bullets.due[m->bullet] != UNPLANNED)
        plan_for_groups(arena, m->bullet, groups, until);
      continue;
    }
    uint32_t first = m->marks & UINT16_MAX, second = m->marks >> 16;
    *end = (Candidate){m->bullet, first};
    end += is_on_disc(raster, first, m->middle);
    *end = (Candidate){m->bullet, second};
    end += is_on_disc(raster, second + (second == 0), m->middle) & (second != 0);
  }
  // NOLINTBEGIN(clang-analyzer-core.*): it cannot see that `end` and `near` pass only written pairs
  for (const Candidate *pair = pairs; pair < end; pair++) {
    *near = *pair;
    near += may_meet(arena, pair->bullet, watched[pair->mark - 1], until);
  }
  for (const Candidate *pair = pairs; pair < near; pair++)
    bullets_prefetch(&arena->bullets, pair->bullet);
  for (const Candidate *pair = pairs; pair < near; pair++)
    plan_for_target(arena, pair->bullet, watched[pair->mark - 1], until);
  // NOLINTEND(clang-analyzer-core.*)
}

bool raster_screen(Arena *arena, Groups groups) {
  const Targets *targets = &arena->targets;
  uint32_t bullets = arena->bullets.live, count = targets->list_counts[LIST_WATCHED];
  if (bullets <= FEW_BULLETS || count > MOST_MARKS || bullets < count) return false;
  uint32_t cells = (uint32_t)lesser(clamp(bullets, 32.0 * count, 256.0 * count), MOST_CELLS);
  bool has_cells = arena_want(arena, STORE_RASTER, cells);
  if (!arena_want(arena, STORE_DISCS, count) || !has_cells) return false;

  Raster *raster = &arena->stepper.raster;
  lay_raster(arena, cells);
  raster->discs[0] = (Disc){{0, 0}, 0};
  for (uint32_t place = 0; place < count; place++) {
    uint32_t slot = targets->lists[LIST_WATCHED][place];
    if (targets->items[slot].group != NO_GROUP)
      paint_target(raster, place, &arena->index.proxies[slot]);
  }
  for (uint32_t first = arena->bullets.first_live, used = arena->bullets.used; first < used;
       first += RASTER_BATCH) {
    Marked marked[RASTER_BATCH];
    screen_marked(arena, groups, marked,
                  list_marked(arena, first,
                              used - first < RASTER_BATCH ? used : first + RASTER_BATCH, marked));
  }
  raster->is_painted = arena->stepper.segment_end == arena->clock.step_end;
  return true;
}

bool raster_search(Planner *p, Groups groups) {
  const Arena *arena = p->arena;
  const Raster *raster = &arena->stepper.raster;
  if (!raster->is_painted || leg_has(p->bullet.leg, BULLET_LATE)) return false;
  Marked marked;
  look_up(raster, p->bullet.leg, p->bullet.curve, p->ball.radius, &marked);
  if (marked.marks == CROWDED) return false;
  for (; marked.marks; marked.marks >>= 16) {
    uint32_t mark = marked.marks & UINT16_MAX, slot = arena->targets.lists[LIST_WATCHED][mark - 1];
    if (is_on_disc(raster, mark, marked.middle) &&
        target_is_in(&arena->targets.items[slot], groups))
      planner_search_target(p, slot, arena->clock.step_end);
  }
  return true;
}
