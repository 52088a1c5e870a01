// A grid of the targets, laid afresh for each step that has enough bullets to pay for it. It only
// saves time: a sweep finds the same hits in the tree.
#ifndef RICOCHET_GRID_H
#define RICOCHET_GRID_H

#include "state.h"

// The count of a cell with too many targets to list.
enum { CROWDED = CELL_SLOTS + 1 };

// Adding this leaves a double's nearest whole number in its low bits.
#define ROUNDER 0x1.8p52

// 0 if there are too few bullets.
INTERNAL uint32_t grid_cell_budget(const Arena *arena);

// Sets `arena->grid.laid`, unless this step is better off without. Needs room in GRID.
INTERNAL void grid_lay(Arena *arena);

INLINE uint64_t grid_line(const GridAxis *axis, double coordinate) {
  double rounded = coordinate * axis->cells_per_unit + ROUNDER;
  uint64_t bits;
  memcpy(&bits, &rounded, sizeof bits);
  return bits;
}

INLINE uint32_t grid_offset(const GridAxis *axis, uint64_t line) {
  return (uint32_t)((line & axis->mask) << axis->shift);
}

// The cell that lists every target within `arena->grid.reach` of a point.
INLINE uint32_t grid_cell(const Grid *grid, Vec3 p) {
  const GridAxis *x = &grid->axes[0], *y = &grid->axes[1], *z = &grid->axes[2];
  return grid_offset(x, grid_line(x, p.x)) | grid_offset(y, grid_line(y, p.y)) |
         grid_offset(z, grid_line(z, p.z));
}

#endif
