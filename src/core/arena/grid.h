// A grid of the targets, laid afresh for one step, that clears most bullets with one look-up. It
// only saves time: whatever it cannot rule out goes on to the same sweep as without it.
#ifndef RICOCHET_GRID_H
#define RICOCHET_GRID_H

#include "sweep.h"

// The cells at its edges reach out to infinity.
typedef struct {
  Vec3 corner, cells_per_unit, last_cell;
  uint32_t y_stride, z_stride;
  double reach; // a cell lists the targets this near to it
} Grid;

// A bullet that needs flying.
typedef struct {
  uint32_t bullet;
  uint32_t cell; // NONE if its targets must come from the tree
} Suspect;

// 0 if there are too few bullets for a grid to pay.
INTERNAL uint32_t grid_cell_budget(const Arena *arena);

// Needs room in GRID. False if this step is better off without one.
INTERNAL bool grid_lay(Arena *arena, Grid *grid);

// Lists the bullets from `begin` to before `end` that may meet a wall or a target. Returns how
// many.
INTERNAL uint32_t grid_screen(const Arena *arena, const Grid *grid, uint32_t begin, uint32_t end,
                              Suspect *list);

INLINE Nearby grid_nearby(const Arena *arena, uint32_t cell) {
  if (cell == NONE) return (Nearby){NULL, 0};
  return (Nearby){arena->cells[cell].targets, arena->cell_counts[cell]};
}

#endif
