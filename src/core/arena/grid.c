#include "grid.h"

#include "targets.h"

enum { SAMPLES = 32, CROWDED = CELL_SLOTS + 1 };

uint32_t grid_cell_budget(const Arena *arena) {
  double bullets = arena->bullet_count, targets = arena->target_count;
  if (targets == 0 || bullets < 32 + targets / 2) return 0;
  return (uint32_t)lesser(lesser(4 * bullets, 256 * targets), 1 << 18);
}

// A ball that holds all of a bullet's flight in this step, if its leg lasts that long.
typedef struct {
  Vec3 center, half_way; // half_way is the tangent's half, there
  double girth;          // the bullet's radius, and how far the arc strays from that tangent
} Span;

INLINE Span span_of(const Arena *arena, uint32_t index) {
  Bullet bullet = bullet_at(arena, index);
  Path path = flight_path(bullet);
  double half = (arena->time - arena->step_start) / 2,
         after = arena->step_start - bullet.leg->start + half;
  Span span = {path_position(&path, after), vec3_mul(path_velocity(&path, after), half),
               path.radius};
  if (path.falling) span.girth += vec3_extent(path.gravity) * half * half;
  return span;
}

// Where a sample of the bullets fly. Returns the reach that serves all of them but the fastest.
static double survey_bullets(const Arena *arena, Box *bounds) {
  double furthest = 0, second = 0;
  *bounds = (Box){vec3_all(INFINITY), vec3_all(-INFINITY)};
  for (uint64_t i = 0; i < SAMPLES; i++) {
    uint32_t index = (uint32_t)((i * 2654435769U & UINT32_MAX) * arena->used[BULLETS] >> 32);
    if (arena->legs[index].flags & GONE) continue;
    Span span = span_of(arena, index);
    double reach = vec3_length(span.half_way) + span.girth;
    second = greater(second, lesser(reach, furthest));
    furthest = greater(furthest, reach);
    *bounds = box_union(*bounds, (Box){span.center, span.center});
  }
  return 1.1 * second;
}

// Splits the axis with the longest cells until the budget is spent or finer cells would not help.
static uint32_t divide(Grid *grid, Box bounds, uint32_t budget) {
  Vec3 size = vec3_max(vec3_sub(bounds.max, bounds.min), vec3_all(1e-30));
  double counts[3] = {1, 1, 1};
  for (;;) {
    Vec3 cell = vec3_unscale(size, (Vec3){counts[0], counts[1], counts[2]});
    double longest = vec3_greatest(cell);
    if (2 * counts[0] * counts[1] * counts[2] > budget || longest <= grid->reach + 1e-30) break;
    counts[cell.x == longest ? 0 : cell.y == longest ? 1 : 2] *= 2;
  }
  Vec3 cells = {counts[0], counts[1], counts[2]};
  grid->corner = bounds.min;
  grid->cells_per_unit = vec3_unscale(cells, size);
  grid->last_cell = vec3_sub(cells, vec3_all(1));
  grid->y_stride = (uint32_t)cells.x;
  grid->z_stride = (uint32_t)(cells.x * cells.y);
  return (uint32_t)(cells.x * cells.y * cells.z);
}

typedef struct {
  uint32_t x, y, z;
} CellPlace;

INLINE CellPlace place_of(const Grid *grid, Vec3 point) {
  Vec3 p = vec3_scale(vec3_sub(point, grid->corner), grid->cells_per_unit);
  p = vec3_min(vec3_max(p, VEC3_ZERO), grid->last_cell);
  return (CellPlace){(uint32_t)p.x, (uint32_t)p.y, (uint32_t)p.z};
}

INLINE uint32_t cell_at(const Grid *grid, CellPlace place) {
  return place.x + place.y * grid->y_stride + place.z * grid->z_stride;
}

static Blip blip_of(const Arena *arena, const Target *target, double margin) {
  const Shape *shape = &target->shape;
  const Pose *before = target_pose(target, arena->step - 1);
  Vec3 center = target->poses[0].position;
  double moved = before ? vec3_distance(center, before->position) : INFINITY;
  return (Blip){center, shape->radius + vec3_length(shape->half) + margin,
                shape->radius + vec3_least(shape->half) - moved - margin};
}

// Returns the number of cells that it is listed in.
static uint32_t list_target(Arena *arena, const Grid *grid, uint32_t index) {
  const Target *target = &arena->targets[index];
  Box bounds = shape_bounds(&target->shape, &target->poses[0]);
  double margin =
      1e-9 * (box_scale(bounds) +
              grid->reach * (1 + 1e-6 * arena->time / (arena->time - arena->step_start)));
  arena->blips[index] = blip_of(arena, target, margin);
  bounds = box_grown(bounds, grid->reach + margin);
  CellPlace low = place_of(grid, bounds.min), high = place_of(grid, bounds.max), row = low;
  uint32_t width = high.x - low.x + 1;
  for (row.z = low.z; row.z <= high.z; row.z++)
    for (row.y = low.y; row.y <= high.y; row.y++) {
      uint8_t *counts = &arena->cell_counts[cell_at(grid, row)];
      Cell *cells = &arena->cells[cell_at(grid, row)];
      for (uint32_t x = 0; x < width; x++) {
        uint8_t count = counts[x];
        cells[x].targets[count % CELL_SLOTS] = index; // a crowded cell's list is never read
        counts[x] = (uint8_t)(count + (count < CROWDED));
      }
    }
  return width * (high.y - low.y + 1) * (high.z - low.z + 1);
}

bool grid_lay(Arena *arena, Grid *grid) {
  uint32_t budget = grid_cell_budget(arena);
  if (budget == 0 || arena->time == arena->step_start) return false;
  Box bullets;
  grid->reach = survey_bullets(arena, &bullets);
  if (bullets.min.x > bullets.max.x) return false;
  // It spans where there are both bullets and targets, and a little more to leave its rim empty.
  Box targets = tree_node(&arena->target_tree, arena->target_tree.root)->box;
  targets = box_grown(targets, grid->reach + vec3_extent(vec3_sub(targets.max, targets.min)) / 32);
  Vec3 unsampled = vec3_div(vec3_sub(bullets.max, bullets.min), 12);
  Box bounds = {vec3_max(vec3_sub(bullets.min, unsampled), targets.min),
                vec3_min(vec3_add(bullets.max, unsampled), targets.max)};
  if (vec3_least(vec3_sub(bounds.max, bounds.min)) < 0) bounds = targets;
  memset(arena->cell_counts, 0, divide(grid, bounds, budget));

  uint64_t listings = 0;
  for (uint32_t i = 0; i < arena->used[TARGETS]; i++) {
    if (!arena->targets[i].gone) listings += list_target(arena, grid, i);
    if (listings > 32 * (uint64_t)arena->bullet_count) return false;
  }
  return true;
}

// False if the bullet passes clear of the target, or if it flies straight from deep inside it.
INLINE bool may_hit(const Blip *blip, const Span *span, bool falling) {
  Vec3 to_center = vec3_sub(blip->center, span->center);
  double along = vec3_dot(to_center, span->half_way) / (vec3_square(span->half_way) + DBL_MIN);
  along = lesser(greater(along, -1), 1);
  double miss = vec3_square(vec3_add_scaled(to_center, span->half_way, -along));
  double outer = blip->outer + span->girth, inner = blip->inner + span->girth;
  bool was_inside = vec3_square(vec3_add(to_center, span->half_way)) < inner * fabs(inner);
  return (miss <= outer * outer) & (falling | !was_inside);
}

// Two passes, each free of branches that depend on where a bullet happens to be.
uint32_t grid_screen(const Arena *arena, const Grid *grid, uint32_t begin, uint32_t end,
                     Suspect *list) {
  uint32_t near = 0, count = 0;
  for (uint32_t i = begin; i < end; i++) {
    Span span = span_of(arena, i);
    double room = grid->reach - span.girth;
    uint32_t cell = cell_at(grid, place_of(grid, span.center));
    bool unruly = (arena->due[i] <= arena->time) | (vec3_square(span.half_way) > room * fabs(room));
    list[near] = (Suspect){i, cell | (0 - (uint32_t)unruly)};
    near += unruly | (arena->cell_counts[cell] > 0);
  }
  for (uint32_t i = 0; i < near; i++) {
    Suspect suspect = list[i];
    uint16_t flags = arena->legs[suspect.bullet].flags;
    if (suspect.cell != NONE && arena->cell_counts[suspect.cell] == CROWDED) suspect.cell = NONE;
    Nearby nearby = grid_nearby(arena, suspect.cell);
    Span span = span_of(arena, suspect.bullet);
    bool kept = suspect.cell == NONE;
    for (uint32_t k = 0; k < nearby.count; k++)
      kept |= may_hit(&arena->blips[nearby.targets[k]], &span, flags & FALLING);
    list[count] = suspect;
    count += kept & !(flags & GONE);
  }
  return count;
}
