// A grid over the two widest axes of a box. Points beyond the box fall in its outermost cells.
#ifndef RICOCHET_GRID_H
#define RICOCHET_GRID_H

#include "box.h"
#include "tolerance.h"

typedef struct {
  int axes[2];
  double origin[2], cells_per_unit;
  double last_lines[2];
  uint32_t counts[2];
} Grid;

// Both ends are included.
typedef struct {
  uint32_t first[2], last[2];
} CellRange;

// With at most `most_cells` cells, none narrower than `finest`.
INLINE Grid grid_over(Box box, double finest, uint32_t most_cells) {
  Vec3 size = box_size(box);
  Grid grid = {{0, 0}, {0, 0}, 0, {0, 0}, {1, 1}};
  axes_across(box_thinnest_axis(box), grid.axes);
  double width = vec3_component(size, grid.axes[0]), height = vec3_component(size, grid.axes[1]);
  double cell = greater(greater(finest, TINY_LENGTH),
                        greater(sqrt(width * height / most_cells), (width + height) / most_cells));
  while ((floor(width / cell) + 1) * (floor(height / cell) + 1) > most_cells) cell *= 1.1;
  grid.cells_per_unit = 1 / cell;
  for (int i = 0; i < 2; i++) {
    grid.origin[i] = vec3_component(box.min, grid.axes[i]);
    grid.counts[i] = (uint32_t)((i ? height : width) / cell) + 1;
    grid.last_lines[i] = grid.counts[i] - 1;
  }
  return grid;
}

INLINE uint32_t grid_cell_count(const Grid *grid) { return grid->counts[0] * grid->counts[1]; }

INLINE uint32_t grid_line(const Grid *grid, int side, double coordinate) {
  double line = (coordinate - grid->origin[side]) * grid->cells_per_unit;
  return (uint32_t)(int32_t)lesser(greater(line, 0), grid->last_lines[side]);
}

// Of a point on the grid's axes.
INLINE uint32_t grid_cell(const Grid *grid, Double2 point) {
  Double2 lines = double2_mul(double2_sub(point, double2_of(grid->origin[0], grid->origin[1])),
                              double2_all(grid->cells_per_unit));
  uint64_t both = double2_indices(lines, double2_of(grid->last_lines[0], grid->last_lines[1]));
  return (uint32_t)(both >> 32) * grid->counts[0] + (uint32_t)both;
}

INLINE CellRange grid_range(const Grid *grid, Box box) {
  CellRange range;
  for (int i = 0; i < 2; i++) {
    range.first[i] = grid_line(grid, i, vec3_component(box.min, grid->axes[i]));
    range.last[i] = grid_line(grid, i, vec3_component(box.max, grid->axes[i]));
  }
  return range;
}

#endif
