#include "nearby.h"

// Laying the grid costs about as much as this many scans of all the bullets.
enum { SCANS_BEFORE_GRID = 3 };

enum { SAMPLES = 32 };

Survey survey_bullets(const Arena *arena, double until) {
  const Bullets *bullets = &arena->bullets;
  Box outer = box_empty(), inner = box_empty();
  double furthest = 0, second = 0, speeds = 0, count = 0;
  for (uint64_t i = 0; i < SAMPLES; i++) {
    // Steps of the golden ratio fall in with no pattern of firing.
    uint32_t index =
        bullets->first_live +
        (uint32_t)((i * 2654435769U & UINT32_MAX) * (bullets->used - bullets->first_live) >> 32);
    if (leg_has(&bullets->legs[index], BULLET_GONE)) continue;
    Box box = bullet_bounds(arena, index, until);
    double radius = arena->kinds.items[bullets->legs[index].kind].options.radius;
    double reach = vec3_distance(box_size(box), vec3_all(2 * radius)) / 2 + radius;
    second = greater(second, lesser(reach, furthest));
    furthest = greater(furthest, reach);
    inner = box_union(inner, (Box){vec3_max(box.min, outer.min), vec3_min(box.max, outer.max)});
    outer = box_union(outer, box);
    speeds += vec3_length(bullets->legs[index].velocity);
    count++;
  }
  if (!(vec3_least(box_size(inner)) >= 0)) inner = (Box){VEC3_ZERO, VEC3_ZERO};
  return (Survey){box_grown(inner, vec3_mul(box_size(inner), 0.08)),
                  1.05 * lesser(furthest, 1.5 * second), speeds / greater(count, 1)};
}

void nearby_insert(Arena *arena, uint32_t index) {
  BulletGrid *grid = &arena->stepper.bullet_grid;
  if (grid->used == arena->storage.capacity[STORE_BULLET_GRID]) {
    grid->is_laid = false;
    return;
  }
  Box box = bullet_bounds(arena, index, arena->stepper.segment_end);
  bool fits = vec3_greatest(box_size(box)) <= 2 * grid->reach;
  Vec3 middle = vec3_lerp(box.min, box.max, 0.5);
  uint32_t *head =
      &grid->heads[fits ? grid_cell(&grid->grid, vector_along(grid->grid.axes, &middle))
                        : grid_cell_count(&grid->grid)];
  grid->entries[grid->used] = (GridEntry){index, *head};
  *head = grid->used++;
}

static void lay_grid(Arena *arena) {
  BulletGrid *grid = &arena->stepper.bullet_grid;
  const Bullets *bullets = &arena->bullets;
  Survey survey = survey_bullets(arena, arena->stepper.segment_end);
  grid->reach = survey.reach + 64 * contact_skin(box_scale(survey.bounds)) +
                BOUND_SLACK * vec3_greatest(box_size(survey.bounds));
  grid->grid = grid_over(survey.bounds, grid->reach, bullets->live / 4);
  memset(grid->heads, 0xFF, (grid_cell_count(&grid->grid) + 1) * sizeof *grid->heads);
  grid->used = 0;
  grid->is_laid = true;
  for (uint32_t i = 0; i < bullets->used; i++)
    if (!leg_has(&bullets->legs[i], BULLET_GONE)) nearby_insert(arena, i);
}

static void visit_cell(Arena *arena, uint32_t cell, BulletVisitor *visit, void *context) {
  const BulletGrid *grid = &arena->stepper.bullet_grid;
  for (uint32_t entry = grid->heads[cell]; entry != NONE; entry = grid->entries[entry].next) {
    uint32_t index = grid->entries[entry].bullet;
    if (!leg_has(&arena->bullets.legs[index], BULLET_GONE)) visit(arena, index, context);
  }
}

// Rules out the straight bullets that are nowhere near, which are most.
void nearby_scan(Arena *arena, Box box, double until, BulletVisitor *visit, void *context) {
  const Bullets *bullets = &arena->bullets;
  const int axes[] = {arena->index.list.axes[0], arena->index.list.axes[1]};
  double now = arena->clock.time, slack = 2 * tie_span(greater(until, now));
  Double2 margin = double2_all(arena->kinds.greatest_radius + float_noise(box_scale(box))),
          low = double2_sub(vector_along(axes, &box.min), margin),
          high = double2_add(vector_along(axes, &box.max), margin);
  const Leg *legs = bullets->legs;
  const double *due = bullets->due;
  for (size_t i = bullets->first_live, end = bullets->used; i < end; i++) {
    const Leg *leg = &legs[i];
    double last = greater(lesser(due[i], until), now) + slack;
    Double2 origin = vector_along(axes, &leg->origin),
            velocity = vector_along(axes, &leg->velocity),
            from = double2_add_scaled(origin, velocity, now - slack - leg->start),
            to = double2_add_scaled(origin, velocity, last - leg->start);
    bool is_apart = double2_any_above(double2_max(double2_sub(double2_min(from, to), high),
                                                  double2_sub(low, double2_max(from, to))),
                                      double2_all(0));
    if (UNLIKELY(!is_apart || leg_has(leg, BULLET_CURVED | BULLET_LATE)) &&
        !leg_has(leg, BULLET_GONE))
      visit(arena, (uint32_t)i, context);
  }
}

void nearby_visit(Arena *arena, Box box, BulletVisitor *visit, void *context) {
  BulletGrid *grid = &arena->stepper.bullet_grid;
  const Bullets *bullets = &arena->bullets;
  if (!grid->is_laid && bullets->live > FEW_BULLETS && ++grid->scans > SCANS_BEFORE_GRID &&
      arena_want(arena, STORE_BULLET_GRID, bullets->live + bullets->live / 2))
    lay_grid(arena);
  if (!grid->is_laid) {
    nearby_scan(arena, box, arena->stepper.segment_end, visit, context);
    return;
  }
  // A visitor may list its bullet again, or fill the grid. Neither disturbs the lists that are
  // there.
  CellRange range = grid_range(&grid->grid, box_grown(box, vec3_all(grid->reach)));
  for (uint32_t row = range.first[1]; row <= range.last[1]; row++)
    for (uint32_t column = range.first[0]; column <= range.last[0]; column++)
      visit_cell(arena, row * grid->grid.counts[0] + column, visit, context);
  visit_cell(arena, grid_cell_count(&grid->grid), visit, context);
}
