// Rectangles on two of the axes, kept in floats and tested eight at a time. Rounding to floats
// keeps numbers in order, so it never parts two rectangles that overlap.
#ifndef RICOCHET_RECT_H
#define RICOCHET_RECT_H

#include "../platform/wide_lanes.h"
#include "box.h"

typedef struct {
  float min[2], max[2];
} Rect;

typedef struct {
  float min[2][8], max[2][8];
} RectBlock;

INLINE Rect rect_of(Double2 min, Double2 max) {
  return (Rect){{(float)double2_lane(min, 0), (float)double2_lane(min, 1)},
                {(float)double2_lane(max, 0), (float)double2_lane(max, 1)}};
}

INLINE Rect rect_empty(void) { return rect_of(double2_all(INFINITY), double2_all(-INFINITY)); }

// Of a ball that goes straight from one point to the other.
INLINE Rect rect_swept(Double2 from, Double2 to, double radius) {
  return rect_of(double2_sub(double2_min(from, to), double2_all(radius)),
                 double2_add(double2_max(from, to), double2_all(radius)));
}

INLINE void rects_set(RectBlock *blocks, uint32_t place, Rect rect) {
  UNROLLED for (int i = 0; i < 2; i++) {
    blocks[place / 8].min[i][place % 8] = rect.min[i];
    blocks[place / 8].max[i][place % 8] = rect.max[i];
  }
}

INLINE void rects_grow(RectBlock *blocks, uint32_t place, Rect rect) {
  UNROLLED for (int i = 0; i < 2; i++) {
    float min = blocks[place / 8].min[i][place % 8], max = blocks[place / 8].max[i][place % 8];
    rect.min[i] = min < rect.min[i] ? min : rect.min[i];
    rect.max[i] = max > rect.max[i] ? max : rect.max[i];
  }
  rects_set(blocks, place, rect);
}

// A bit for each of the 64 places from `first` on that is before `end`.
INLINE uint64_t places_from(uint32_t first, uint32_t end) {
  return end - first < 64 ? (UINT64_C(1) << (end - first)) - 1 : UINT64_MAX;
}

// Those of them whose rectangles overlap a finite one. `first` is a multiple of eight.
INLINE uint64_t rects_overlapping(const RectBlock *blocks, uint32_t first, uint32_t end,
                                  const Rect *rect) {
  uint64_t apart = 0;
  for (uint32_t next = end - first < 64 ? (end + 7) / 8 : first / 8 + 8; next-- > first / 8;) {
    Float8 overlaps[4];
    UNROLLED for (int i = 0; i < 2; i++) {
      overlaps[i] = float8_sub(float8_all(rect->max[i]), float8_load(blocks[next].min[i]));
      overlaps[2 + i] = float8_sub(float8_load(blocks[next].max[i]), float8_all(rect->min[i]));
    }
    apart = apart << 8 | float8_any_negative(overlaps, 4);
  }
  return ~apart & places_from(first, end);
}

#endif
