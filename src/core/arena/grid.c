#include "grid.h"

#include "flight.h"
#include "targets.h"

uint32_t grid_cell_budget(const Arena *arena) {
  double bullets = arena->bullet_count, targets = arena->target_count;
  if (targets == 0 || bullets < 32 + targets / 2) return 0;
  return (uint32_t)lesser(lesser(bullets + 16 * targets, 256 * targets), 1 << 18);
}

// Where a sample of the bullets fly. Returns a reach that serves all of them but the fastest.
static double survey_bullets(const Arena *arena, Box *bounds) {
  double furthest = 0, second = 0, half = (arena->time - arena->step_start) / 2;
  *bounds = (Box){vec3_all(INFINITY), vec3_all(-INFINITY)};
  for (uint64_t i = 0; i < 32; i++) {
    // Steps of the golden ratio fall in with no pattern of firing.
    uint32_t index = (uint32_t)((i * 2654435769U & UINT32_MAX) * arena->used[BULLETS] >> 32);
    if (arena->legs[index].flags & GONE) continue;
    Path path = flight_path(bullet_at(arena, index));
    double after = arena->step_start - arena->legs[index].start + half;
    Vec3 at = path_position(&path, after);
    double reach =
        (vec3_length(path_velocity(&path, after)) + vec3_extent(path.gravity) * half) * half +
        path.radius;
    second = greater(second, lesser(reach, furthest));
    furthest = greater(furthest, reach);
    *bounds = box_union(*bounds, (Box){at, at});
  }
  return 1.05 * second;
}

// Halves the longest cells until the budget is spent or finer ones would not help. Returns the
// count.
static uint32_t divide(Grid *grid, Vec3 period, uint32_t budget, double finest) {
  double sizes[3] = {period.x, period.y, period.z};
  uint32_t bits[3] = {0, 0, 0}, shift = 0;
  for (uint32_t cells = 2; cells <= budget; cells *= 2) {
    int longest = sizes[0] >= greater(sizes[1], sizes[2]) ? 0 : sizes[1] >= sizes[2] ? 1 : 2;
    if (sizes[longest] <= 2 * finest) break;
    sizes[longest] /= 2;
    bits[longest]++;
  }
  for (int axis = 0; axis < 3; shift += bits[axis++])
    grid->axes[axis] = (GridAxis){bits[axis] ? 1 / sizes[axis] : 0, (1U << bits[axis]) - 1, shift};
  return 1U << shift;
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
static uint64_t list_target(Arena *arena, uint32_t index, Box bounds) {
  const Grid grid = arena->grid;
  uint64_t first[3], lines[3];
  for (int i = 0; i < 3; i++) {
    first[i] = grid_line(&grid.axes[i], vec3_component(bounds.min, i));
    uint64_t span = grid_line(&grid.axes[i], vec3_component(bounds.max, i)) - first[i];
    lines[i] = 1 + (span < grid.axes[i].mask ? span : grid.axes[i].mask); // once round at most
  }
  uint8_t *counts = arena->cell_counts;
  Cell *cells = arena->cells;
  for (uint64_t z = first[2]; z < first[2] + lines[2]; z++)
    for (uint64_t y = first[1]; y < first[1] + lines[1]; y++) {
      uint32_t row = grid_offset(&grid.axes[1], y) | grid_offset(&grid.axes[2], z);
      for (uint64_t x = first[0]; x < first[0] + lines[0]; x++) {
        uint64_t cell = row | (x & grid.axes[0].mask);
        uint8_t count = counts[cell];
        cells[cell].targets[count % CELL_SLOTS] = index; // a crowded cell's list is never read
        counts[cell] = (uint8_t)(count + (count < CROWDED));
      }
    }
  return lines[0] * lines[1] * lines[2];
}

void grid_lay(Arena *arena) {
  Grid *grid = &arena->grid;
  uint32_t budget = grid_cell_budget(arena);
  double dt = arena->time - arena->step_start;
  if (budget == 0 || dt == 0) return;
  Box bullets, targets = tree_bounds(&arena->target_tree);
  grid->reach = survey_bullets(arena, &bullets);
  // Rounding errors, of coordinates and of the clock.
  double margin =
      1e-12 * box_scale(targets) + grid->reach * (1e-6 + 1e-14 * arena->time / dt) + TINY;

  // The grid repeats about where the bullets end, but a lone far target must not stretch it.
  Vec3 period = vec3_min(vec3_sub(targets.max, targets.min), vec3_all(512 * grid->reach));
  period = flat_vector(arena, vec3_max(period, vec3_mul(vec3_sub(bullets.max, bullets.min), 1.06)));
  grid->last_cell = divide(grid, period, budget, grid->reach + margin) - 1;
  memset(arena->cell_counts, 0, grid->last_cell);
  arena->cell_counts[grid->last_cell] = CROWDED;

  uint64_t listings = 0;
  for (uint32_t i = 0; i < arena->used[TARGETS]; i++) {
    const Target *target = &arena->targets[i];
    if (target->gone) continue;
    arena->blips[i] = blip_of(arena, target, margin);
    listings += list_target(
        arena, i, box_grown(shape_bounds(&target->shape, target->poses), grid->reach + margin));
    if (listings > 32 * (uint64_t)arena->bullet_count) return;
  }
  grid->laid = true;
}
